"""Which cards a typed text names."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from itertools import product
from typing import NamedTuple

from bot.rules.cards import ACE, RANK_LABELS, RANK_NAMES, TEN, Card, Cards, Suit
from bot.rules.errors import TooLong

LONGEST_TEXT = 200
"""The most characters in any typed text. A move in full words takes under 100."""

_RANKS = {"t": TEN, "one": ACE, "deuce": 2} | {
    spelling: rank
    for rank, label in RANK_LABELS.items()
    for spelling in (label.lower(), str(rank), RANK_NAMES[rank])
}
_SUITS = {
    spelling: suit
    for suit, signs in zip(Suit, "♧♤♡♢", strict=True)
    for spelling in (suit.word, suit.word[:-1], suit.lower(), suit.sign, signs)
}
_FILLERS = """and of the an with plus take pick park play clear remove pair match move hint please
              ball pin pins throw bowl card cards to in into reserve keycap regional indicator
              then n nd next also after that followed by"""
_FILLER = re.compile(rf"(?<![a-z])(?:{'|'.join(_FILLERS.split())})(?![a-z])|[^\w♣♠♥♦♧♤♡♢]|_")
_BETWEEN_CARDS = re.compile(r"[,;+&、]|\b(?:and|n|nd|then|with|plus)\b")
_BEFORE_A_SUIT_FIRST = re.compile(r" (?=[♣♠♥♦]\w)")
_EQUALS = r"(?:=|\b(?:is|makes?|equals?)\b)"
_SUM = re.compile(rf"{_EQUALS} *(?:\d+|ten|eleven|fourteen)(?:\W*$|\b(?=.+{_EQUALS}))")
_PICTURED = re.compile(
    r"^(?:playing card|keycap|regional indicator symbol letter|.* latin capital letter) (.*)"
    r"|\b(heart|diamond)\b"
)
"""Finds the rank or suit in an emoji's Unicode name, such as "heart" in "heavy black heart"."""
_VOICING = "\u3099\u309a"
"""The Japanese voicing marks. Unlike accents they are kept, since they tell ダイヤ from タイヤ."""
_LETTERS = str.maketrans(
    {"ı": "i", "œ": "oe"} | {chr(kana): chr(kana + 96) for kana in range(ord("ぁ"), ord("ゖ") + 1)}
)
_ACCENT = re.compile("[\u0300-\u036f]")
_UNSPACED = re.compile("[\u3040-\u9fff]")


def _any_of(spellings: Iterable[str]) -> str:
    # No letter may follow a whole word, or "kings" would be read as the king of spades.
    longest_first = sorted(spellings, key=len, reverse=True)
    return "|".join(f"{s}(?![a-z])" if len(s) > 2 else s for s in longest_first)


_TOKEN = re.compile(_any_of([*_RANKS, *_SUITS]))
_ARTICLE = re.compile(
    rf"(?<![^\W_])a +(?=\d|[ajqkt]\b|[ajqkt][cshd]\b|{_any_of(RANK_NAMES.values())})"
)


class Named(NamedTuple):
    rank: int
    suit: Suit | None

    def among(self, cards: Iterable[Card]) -> list[Card]:
        return [c for c in cards if c.rank == self.rank and self.suit in (None, c.suit)]


def distinct_choices(options: list[list[Card]]) -> list[Cards]:
    """Each way to take one card for each name, with no card taken twice."""
    return [cards for cards in product(*options) if len(set(cards)) == len(cards)]


def tidy(text: str) -> str:
    """The text in lower case and plain Unicode forms, without accents or invisible characters.

    Hiragana become katakana. Raises TooLong for a text longer than `LONGEST_TEXT`.
    """
    if len(text) > LONGEST_TEXT:
        raise TooLong(LONGEST_TEXT)
    text = unicodedata.normalize("NFKD", text).casefold().translate(_LETTERS)
    kept = (c for c in text if c in _VOICING or unicodedata.category(c) not in ("Cf", "Mn", "Me"))
    return unicodedata.normalize("NFC", "".join(kept)).strip()


def _pattern(word: str) -> str:
    """The regular expression that finds one word of a vocabulary in a text.

    A word must not touch other letters, except in Japanese, which has no spaces. A word such as
    "-o" is a suffix, as in `7o` or `Qo`. A word that also spells a rank or suit in English must not
    touch a digit either, so the `c` of `7c` is always clubs.
    """
    if _UNSPACED.search(word):
        return re.escape(word)
    if word.startswith("-"):
        return rf"(?:(?<=\d)|(?<=\b[ajqk])){re.escape(word[1:])}\b"
    touching = r"\w" if word in _RANKS or word in _SUITS else r"[^\W\d_]"
    return f"(?<!{touching}){re.escape(word)}(?!{touching})"


class Vocabulary:
    """A language's own words for cards."""

    def __init__(self, english_for: Mapping[str, str], *, suits_first: bool = False) -> None:
        self.suits_first = suits_first
        """Whether the language says the suit before the rank. If so, a suit between two ranks could
        belong to either of them.
        """
        self._words = words = {tidy(word): english for word, english in english_for.items()}
        longest_first = sorted(words, key=len, reverse=True)
        self._english = [words[word] for word in longest_first]
        self._word = re.compile("|".join(f"({_pattern(w)})" for w in longest_first) or "(?!)")

    def in_english(self, text: str) -> str:
        text = re.sub(r"[^\W\d_]+", lambda word: self._unglued(word[0]), text)
        return self._word.sub(lambda word: f" {self._english[(word.lastindex or 0) - 1]} ", text)

    def _unglued(self, word: str) -> str:
        """Split a word that joins a suit and a rank, such as the German "Herzdame"."""
        for cut in () if word in self._words else range(1, len(word)):
            parts = (word[:cut], word[cut:])
            meant = {self._words.get(part, part) for part in parts}
            if self._words.keys() & parts and meant & _SUITS.keys() and meant & _RANKS.keys():
                return " ".join(parts)
        return word


ENGLISH_ONLY = Vocabulary({})


def _spelt_out(character: str) -> str:
    is_emoji = unicodedata.category(character) == "So"
    found = is_emoji and _PICTURED.search(unicodedata.name(character).lower())
    return f" {found[1] or found[2]} " if found else character


def _cards_in(text: str, suits_first: bool) -> list[Named]:
    """The cards that a text names, reading the parts between commas, "and" and so on separately.

    So in "4, hearts 7" the suit goes with the 7. If some part cannot be read alone, as in "4,
    hearts", the text is read as a whole instead.
    """
    parts = [part for part in _BETWEEN_CARDS.split(text) if _FILLER.sub("", part)]
    runs = [_run_of_cards(part, suits_first) for part in parts]
    return [name for run in runs for name in run] if all(runs) else _run_of_cards(text, suits_first)


def _run_of_cards(text: str, suits_first: bool) -> list[Named]:
    """The cards that a text names, with every suit after its rank or else every suit before it.

    The list is empty if any of the text is unreadable, or if the language puts suits first and the
    two orders give different cards.
    """
    words = _FILLER.sub(" ", text)
    tokens = [] if _TOKEN.sub("", words).strip() else _TOKEN.findall(words)
    after, before = _each_suit_after(tokens), _each_suit_after(tokens[::-1])[::-1]
    return [] if suits_first and after and before and after != before else after or before


def _each_suit_after(tokens: list[str]) -> list[Named]:
    names: list[Named] = []
    for token in tokens:
        if token in _RANKS:
            names.append(Named(_RANKS[token], None))
        elif names and not names[-1].suit:
            names[-1] = names[-1]._replace(suit=_SUITS[token])
        else:
            return []
    return names


def named(
    text: str, is_whole: Callable[[list[Named]], bool], vocabulary: Vocabulary = ENGLISH_ONLY
) -> list[Named]:
    """The cards that a text names: the first reading that `is_whole` accepts, or else a part.

    English is tried before the player's own language, unless the text has an accent. "a" is tried
    as an article before it is tried as an ace: "a 4 and a 7" is two cards, and so is "a ten".
    """
    typed = "".join(map(_spelt_out, _BEFORE_A_SUIT_FIRST.sub(",", tidy(text))))
    languages = [(typed, False), (vocabulary.in_english(typed), vocabulary.suits_first)]
    if _ACCENT.search(unicodedata.normalize("NFD", text)):  # Portuguese "ás" (ace) is not A♠.
        languages.reverse()
    partial: list[Named] = []
    for words, suits_first in languages:
        words = _SUM.sub("", words)
        for names in (_cards_in(each, suits_first) for each in (_ARTICLE.sub("", words), words)):
            if names and is_whole(names):
                return names
        partial = partial or names
    return partial
