"""Points, ranks, ratings and the pages that show them."""
