"""The words that `pick` understands in a player's language.

A catalogue translates each "[typed]" message as a list of words, separated by commas.
"""

from functools import cache

from bot.rules.cards import DECK
from bot.rules.spelling import Vocabulary
from bot.ui.language import current, later, tr
from bot.ui.words import card_name, rank_name

_WORDS = {
    "ace": later("[typed] ace"),
    "two": later("[typed] two"),
    "three": later("[typed] three"),
    "four": later("[typed] four"),
    "five": later("[typed] five"),
    "six": later("[typed] six"),
    "seven": later("[typed] seven"),
    "eight": later("[typed] eight"),
    "nine": later("[typed] nine"),
    "ten": later("[typed] ten"),
    "jack": later("[typed] jack"),
    "queen": later("[typed] queen"),
    "king": later("[typed] king"),
    "clubs": later("[typed] clubs"),
    "spades": later("[typed] spades"),
    "hearts": later("[typed] hearts"),
    "diamonds": later("[typed] diamonds"),
    "and": later("[typed] words between two cards: and, with, plus"),
    "": later("[typed] words to ignore: of, the, a, take, park, ball"),
}


def vocabulary() -> Vocabulary:
    return _vocabulary(current())


@cache
def _vocabulary(_language: str) -> Vocabulary:
    lists = {english: tr(message) for english, message in _WORDS.items() if tr(message) != message}
    words = {word: english for english in lists for word in lists[english].split(",")}
    return Vocabulary(words, suits_first=not card_name(DECK[0]).startswith(rank_name(DECK[0].rank)))
