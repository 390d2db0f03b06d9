"""Positions written as they lie on the table, and the recorded games."""

import json
from pathlib import Path

from bot.rules.cards import DECK, read_cards
from bot.rules.deals import shuffled
from bot.rules.position import Position, lay_out
from bot.rules.variants import OPEN_ELEVENS

RECORDED = Path(__file__).parent / "rules" / "recorded"


def piles(board):
    """`-` is an empty cell, and `JD/4C` a pile with 4C on top."""
    return tuple(read_cards(pile.strip("-").replace("/", " ")) for pile in board.split())


def table(variant, board, reserve="", talon=None):
    """Unless a talon is given, it holds all the other cards."""
    cells, parked = piles(board), read_cards(reserve)
    used = {*parked, *(card for pile in cells for card in pile)}
    rest = tuple(card for card in DECK if card not in used)
    return Position(variant, cells, parked, rest if talon is None else read_cards(talon))


def layout(board, variant=OPEN_ELEVENS, reserve=""):
    """A game of just these cards."""
    cells, parked = piles(board), read_cards(reserve)
    return Position(variant, cells, parked, (), sum(map(len, cells)) + len(parked))


TEN_CARDS = layout("2C/7S/4C 9C/4D AC/5C/7C TC/6C")


def dealt(variant, deal):
    return lay_out(variant, shuffled(deal))


def move(text):
    return tuple(sorted(read_cards(text.replace("+", " "))))


def moves(text):
    return [move(each) for each in text.split()]


def recorded(key, end=None):
    games = map(json.loads, (RECORDED / f"{key}.jsonl").read_text().splitlines())
    return [game for game in games if end in (None, game.get("end"))]


def exposed(recorded_position):
    return [pile[-1].code for pile in piles(recorded_position["board"]) if pile]


def plays(game):
    return [step["play"] for step in game["steps"]]


def written(line):
    return ["+".join(card.code for card in made) for made in line]
