"""The file for a hosting panel to run. It is `elevens`, and with no arguments `elevens run`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    from bot.cli import main

    main(["run"])
