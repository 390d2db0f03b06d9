"""Reading a button as a player does."""

import re


def cards_on(button):
    """Such as `TD`. There are two on a button that makes a whole pair, and none on a control."""
    found = re.findall("(10|[A2-9JQK])([♣♠♥♦])", button["label"])
    return [rank.replace("10", "T") + "CSHD"["♣♠♥♦".index(sign)] for rank, sign in found]


def card_on(button):
    return next(iter(cards_on(button)), None)
