"""The manual, served as Help from the files in docs/."""
