"""`python -m bot` is `elevens`, and with no arguments `elevens run`."""

from bot.cli import main

if __name__ == "__main__":
    main(["run"])
