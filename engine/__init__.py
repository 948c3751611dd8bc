"""The game. Standard library only, but for NumPy in the forecast; knows seats, never people or storage.

Private: programs use the commands, the HTTP API and the file formats, and do not import this.
"""
