"""Points, ranks and ratings."""
