"""Reading a button as a player does."""

import re


def card_on(button):
    """Such as `TD`; None for any other button."""
    found = re.search("(10|[A2-9JQK])([♣♠♥♦])", button["label"])
    return found and found[1].replace("10", "T") + "CSHD"["♣♠♥♦".index(found[2])]
