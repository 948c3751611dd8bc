"""Importing results: upload, preview, store."""
