"""The club: players, seasons, nights, and who sat where.

Private: programs use the commands, the HTTP API and the file formats, and do not import this.
"""

VERSION = "1.1.0"
