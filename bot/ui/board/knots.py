"""Explaining why a position is lost: which cards to highlight, and what to say.

A knot is a group of cards that can never be cleared, because they cover what one another need.
"""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from bot.rules.cards import ACE, RANK_LABELS, TEN, Card, Cards
from bot.rules.deadlocks import Deadlock, Wait, deadlock_in, visible_cause, with_reserve
from bot.rules.game import Game
from bot.rules.knots import knot_in
from bot.rules.position import Move
from bot.ui.language import later, listed, tr, tr_n
from bot.ui.words import joined, rank_name


class Reason(NamedTuple):
    cards: Cards
    words: str
    # Only the released functions in `bot.released.misses` fill in the other fields.
    plain: bool = True
    line: tuple[Move, ...] = ()
    robbed: Card | None = None


# Cached, because one screen asks several times, and each press that selects a card asks again.
_deadlock_in, _knot_in = lru_cache(64)(deadlock_in), lru_cache(256)(knot_in)


def plain_reason(game: Game) -> Reason | None:
    deadlock = _deadlock_in(game)
    if not (deadlock and not deadlock.line) and (waits := visible_cause(game.position)):
        return blocking(game, waits)
    return _reason_of(game, deadlock) if deadlock else None


def reason_in_play(game: Game) -> Reason | None:
    """Why a game in play is already lost, if it has a knot within one family, such as 4s and 7s.

    Only such knots are looked for, because they are quick to find and easy to see.
    """
    knot = game.variant.open_piles and game.moves and _knot_in(game, most_families=1)
    return _reason_of(game, found) if knot and (found := _deadlock_in(game, knot)) else None


def blocking(game: Game, waits: tuple[Wait, ...]) -> Reason:
    sentences = cause(waits, game.variant.set_cards)
    lead = [tr("These cards now block each other:")] if sentences[1:] else []
    cards = dict.fromkeys(card for wait in waits for card in (wait.card, *wait.needs))
    return Reason(with_reserve(game.position, (*cards,)), "\n".join([*lead, " ".join(sentences)]))


def _reason_of(game: Game, deadlock: Deadlock) -> Reason:
    sentences = cause(deadlock.waits, game.variant.set_cards)
    if deadlock.line:
        moves = listed(map(joined, deadlock.line))
        sentences.insert(0, tr("No order helps. Suppose you take {moves}.", moves=moves))
    return Reason(deadlock.cards, " ".join(sentences))


def cause(waits: tuple[Wait, ...], set_cards: frozenset[Card]) -> list[str]:
    """A sentence for each rank that the blocked cards need.

    Where possible, each sentence is about a card that the one before named as lying on top.
    """
    by_need: dict[Cards, list[Wait]] = defaultdict(list)
    for wait in waits:
        by_need[wait.needs].append(wait)
    groups, sentences, covers = [*by_need.values()], [], set[Card]()
    while groups:
        group = min(groups, key=lambda each: covers.isdisjoint(wait.card for wait in each))
        groups.remove(group)
        sentences.append(_waiting(group, set_cards))
        covers = set(group[0].covers)
    return sentences


def _waiting(waits: list[Wait], set_cards: frozenset[Card]) -> str:
    cards, first = [wait.card for wait in waits], waits[0]
    names, rank, covers = listed(cards), _rank(first), listed(first.covers, "or")
    if first.card in set_cards:
        sentence = later(
            "The {cards} must wait for the reserve to clear. That takes a {rank}, "
            "but every {rank} lies under the {covers}."
        )
    elif set(cards) == set(first.covers) and len(first.needs) == 1:
        sentence = later("The {cards} needs the last {rank}, but lies on top of it.")
    elif set(cards) == set(first.covers):
        return tr_n(
            "The {cards} lies on top of every {rank} that is left, so it can never be paired.",
            "The {cards} lie on top of every {rank} that is left, so they can never be paired.",
            len(cards),
            cards=names,
            rank=rank,
        )
    elif len(first.needs) == 1:
        sentence = later("The {cards} needs the last {rank}, which lies under the {covers}.")
    elif len(cards) == 1 and first.card in first.covers:
        covers = listed(card for card in first.covers if card != first.card)
        sentence = later(
            "The {cards} has no partner, since it and the {covers} cover every {rank} that is left."
        )
        if len(first.needs) == 2:
            sentence = later(
                "The {cards} has no partner: one {rank} lies under it, and the other under the "
                "{covers}."
            )
    else:
        return tr_n(
            "The {cards} has no partner, since every {rank} lies under the {covers}.",
            "The {cards} have no partner, since every {rank} lies under the {covers}.",
            len(cards),
            cards=names,
            rank=rank,
            covers=covers,
        )
    return tr(sentence, cards=names, rank=rank, covers=covers)


def _rank(wait: Wait) -> str:
    rank = wait.needs[0].rank
    return RANK_LABELS[rank] if ACE < rank <= TEN else rank_name(rank)
