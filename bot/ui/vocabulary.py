"""The words that `pick` reads in a player's language. A catalogue lists them, with commas."""

from functools import cache

from bot.rules.spelling import Vocabulary
from bot.ui.language import current, later, tr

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
    "": later("[typed] words to ignore: and, of, the, a, with, take, park, ball"),
}


def vocabulary() -> Vocabulary:
    return _vocabulary(current())


@cache
def _vocabulary(_language: str) -> Vocabulary:
    lists = {english: tr(message) for english, message in _WORDS.items() if tr(message) != message}
    return Vocabulary({word: english for english in lists for word in lists[english].split(",")})
