"""The program, on a clock that is wrong by the seconds in the file that CLOCK_FILE names, whenever that changes."""

import os
import threading
import time
from pathlib import Path

import time_machine

from league.project.cli import main


def follow(clock, file, wrong_by):
    while not time.sleep(0.05):
        if (seconds := int(file.read_text())) != wrong_by:
            clock.shift(seconds - wrong_by)
            wrong_by = seconds


if __name__ == "__main__":
    file = Path(os.environ["CLOCK_FILE"])
    wrong_by = int(file.read_text())
    clock = time_machine.travel(time.time() + wrong_by).start()
    threading.Thread(target=follow, args=(clock, file, wrong_by), daemon=True).start()
    main()
