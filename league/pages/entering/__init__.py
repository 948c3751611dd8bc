"""Enter results: the one page on which final chips are typed, or corrected."""
