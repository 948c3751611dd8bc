"""The host's front page, and the few pages that a hosted club has beside the usual ones."""
