"""The club as a whole: its front pages, history and backups."""
