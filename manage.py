#!/usr/bin/env python
from league.project.cli import main

if __name__ == "__main__":
    main()
