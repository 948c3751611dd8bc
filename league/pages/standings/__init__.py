"""The pages that players follow, in the admin and in public."""
