"""Why a position is lost: the cards to pick out, and the words."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from bot.rules.cards import ACE, RANK_LABELS, TEN, Card, Cards
from bot.rules.deadlocks import Deadlock, Wait, deadlock_in, with_reserve
from bot.rules.game import Game
from bot.rules.knots import knot_in
from bot.ui.language import listed, tr, tr_n
from bot.ui.words import joined, rank_name


class Reason(NamedTuple):
    cards: Cards
    words: str
    plain: bool = True
    """The words name the very cards, so there is nothing more to show."""


# A screen asks several times, and so does each press that selects a card.
_deadlock_in, _knot_in = lru_cache(64)(deadlock_in), lru_cache(256)(knot_in)


def plain_reason(game: Game) -> Reason | None:
    return _reason_of(game, deadlock) if (deadlock := _deadlock_in(game)) else None


def reason_in_play(game: Game) -> Reason | None:
    """A knot of one family, which is quick to find and easy to see."""
    knot = game.variant.open_piles and game.moves and _knot_in(game, most_families=1)
    return _reason_of(game, found) if knot and (found := _deadlock_in(game, knot)) else None


def reason_in_a_puzzle(game: Game) -> Reason:
    """A whole deal's large knots take too long to find."""
    if reason := plain_reason(game):
        return reason
    knot = _knot_in(game)
    assert knot
    words = tr_n(
        "That leaves a knot of {count} card ({families}), which no order of moves can clear.",
        "That leaves a knot of {count} cards ({families}), which no order of moves can clear.",
        len(knot.cards),
        families=listed("+".join(RANK_LABELS[rank] for rank in each) for each in knot.families),
    )
    cards = with_reserve(game.position, knot.cards)
    if parked := [card for card in cards if card not in knot.cards]:
        words += f" {tr('It holds up {cards} in the reserve too.', cards=listed(parked))}"
    return Reason(cards, words, plain=False)


def _reason_of(game: Game, deadlock: Deadlock) -> Reason:
    sentences = _deadlocked(deadlock, game.variant.set_cards)
    if deadlock.line:
        moves = listed(map(joined, deadlock.line))
        sentences.insert(0, tr("No order helps: say that you take {moves} next.", moves=moves))
    return Reason(deadlock.cards, " ".join(sentences))


def _deadlocked(deadlock: Deadlock, set_cards: frozenset[Card]) -> list[str]:
    waits = deadlock.waits
    simple = all(len(wait.needs) == 1 and wait.card not in set_cards for wait in waits)
    match waits:
        case [only] if simple and deadlock.line:
            then = tr("The {card} then lies on the last {rank}.", card=only.card, rank=_rank(only))
            return [then]
        case [only] if simple:
            return [tr("The {card} now lies on the last {rank}.", card=only.card, rank=_rank(only))]
        case [first, second] if simple:
            circle = tr(
                "The {card} needs the {rank} under the {other}, "
                "which needs the {other_rank} under the {card}.",
                card=first.card,
                rank=_rank(first),
                other=second.card,
                other_rank=_rank(second),
            )
            return [circle]
    alike: dict[Cards, list[Wait]] = defaultdict(list)
    for wait in waits:
        alike[wait.needs].append(wait)
    return [_waiting(each, set_cards) for each in alike.values()]


def _waiting(waits: list[Wait], set_cards: frozenset[Card]) -> str:
    cards, first = [wait.card for wait in waits], waits[0]
    blanks = {"cards": listed(cards), "rank": _rank(first), "covers": listed(first.covers, "or")}
    if first.card in set_cards:
        return tr(
            "{cards} must wait until the reserve has a {rank}, "
            "but every {rank} lies under {covers}.",
            **blanks,
        )
    if set(cards) == set(first.covers):
        blanks["covers"] = listed(first.covers)
        return tr("Every {rank} that is left lies under its own partner: {covers}.", **blanks)
    return tr_n(
        "{cards} has no partner in reach: every {rank} lies under {covers}.",
        "{cards} have no partner in reach: every {rank} lies under {covers}.",
        len(cards),
        **blanks,
    )


def _rank(wait: Wait) -> str:
    rank = wait.needs[0].rank
    return RANK_LABELS[rank] if ACE < rank <= TEN else rank_name(rank)
