"""Explaining why a position is lost: which cards to highlight, and what to say.

A knot is a group of cards that can never be cleared, because they cover what one another need.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from bot.rules.cards import ACE, RANK_LABELS, TEN, Card, Cards
from bot.rules.deadlocks import Deadlock, Wait, deadlock_in, visible_cause, with_reserve
from bot.rules.game import Game
from bot.rules.knots import knot_in
from bot.rules.lines import winning_move
from bot.rules.misses import Explanation, explanation
from bot.rules.position import Move
from bot.ui.language import later, listed, tr, tr_n
from bot.ui.words import in_order, joined, rank_name


class Reason(NamedTuple):
    cards: Cards
    words: str
    plain: bool = True
    """Whether the words name the cards that block each other. If not, "Show why" is offered."""
    line: tuple[Move, ...] = ()
    """The moves that lead to the blocked position. The words and the picture number them."""
    robbed: Card | None = None
    """A card that needed what the losing move used up: a partner, or a slot in the reserve."""


# Cached, because one screen asks several times, and each press that selects a card asks again.
_deadlock_in, _knot_in = lru_cache(64)(deadlock_in), lru_cache(256)(knot_in)
_explanation = lru_cache(64)(explanation)


def plain_reason(game: Game) -> Reason | None:
    deadlock = _deadlock_in(game)
    if not (deadlock and not deadlock.line) and (waits := visible_cause(game.position)):
        return explained(game, Explanation((), waits))
    return _reason_of(game, deadlock) if deadlock else None


def reason_in_play(game: Game) -> Reason | None:
    """Why a game in play is already lost, if it has a knot within one family, such as 4s and 7s.

    Only such knots are looked for, because they are quick to find and easy to see.
    """
    knot = game.variant.open_piles and game.moves and _knot_in(game, most_families=1)
    return _reason_of(game, found) if knot and (found := _deadlock_in(game, knot)) else None


def reason_in_a_puzzle(game: Game) -> Reason:
    """Why the last move lost a short puzzle.

    Some stored puzzles have misses with no short explanation. For those, the words give only the
    size and the ranks of the knot.
    """
    if found := _explanation(game.position):
        robbed = _robbed(game, found.waits) if game.moves else None
        # The sentence about the robbed card comes first.
        waits = sorted(found.waits, key=lambda wait: wait.card != robbed)
        reason = explained(game, found._replace(waits=tuple(waits)))._replace(robbed=robbed)
        unlit = robbed and robbed not in (*reason.cards, *chain(*reason.line))
        return reason._replace(cards=(*reason.cards, robbed)) if robbed and unlit else reason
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


def _robbed(game: Game, waits: tuple[Wait, ...]) -> Card | None:
    """The card that needed the partner, or the slot in the reserve, that the losing move used up.

    If 4♣ + 7♠ lost and 4♥ + 7♠ wins, that is the 4♥. Failing such a card, it is a blocked card of
    the same rank as one that was played.
    """
    made = game.moves[-1]
    right, ranks = winning_move(game.history[-2], made), [card.rank for card in made]
    instead = [card for card in right if card not in made and card.rank in ranks]
    candidates = [*(instead if len(instead) == 1 else ()), *(wait.card for wait in waits)]
    return next((card for card in candidates if card.rank in ranks), None)


def explained(game: Game, found: Explanation) -> Reason:
    line, waits, forced = found
    sentences = _cause(waits, game.variant.set_cards)
    lines = [" ".join(sentences)]
    if sentences[1:] and not line:
        lines.insert(0, tr("These cards now block each other:"))
    if line:
        lead = later("Whatever you play next, you get stuck. For example, after {moves}:")
        if forced:
            lead = later("All that you can play next is {moves}. After that:")
        lines.insert(0, tr(lead, moves=in_order(line)))
    cards = dict.fromkeys(card for wait in waits for card in (wait.card, *wait.needs))
    return Reason(with_reserve(game.position, (*cards,)), "\n".join(lines), line=line)


def _reason_of(game: Game, deadlock: Deadlock) -> Reason:
    sentences = _cause(deadlock.waits, game.variant.set_cards)
    if deadlock.line:
        moves = listed(map(joined, deadlock.line))
        sentences.insert(0, tr("No order helps. Suppose you take {moves}.", moves=moves))
    return Reason(deadlock.cards, " ".join(sentences))


def _cause(waits: tuple[Wait, ...], set_cards: frozenset[Card]) -> list[str]:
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
            "The reserve has no room for the {cards} until it gets a {rank}, "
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
        covers = listed((card for card in first.covers if card != first.card), "or")
        sentence = later(
            "The {cards} has no partner, since every {rank} lies under it or the {covers}."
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
