"""Why a move lost a short puzzle, in words and as a picture. `bot.rules.misses` has the terms."""

from dataclasses import replace
from functools import lru_cache
from itertools import chain

from bot.rules.cards import COURTS, Cards
from bot.rules.deadlocks import Wait
from bot.rules.game import Game
from bot.rules.misses import Miss, miss_in
from bot.ui.board.knots import cause
from bot.ui.board.scenes import Marks, describe, face_of, pile_in_words, scene_of, slots_of
from bot.ui.language import later, listed, tr
from bot.ui.screens import Picture
from bot.ui.words import joined, move_name
from renderer import Look, MissLegend, MissScene, Need, draw_miss

_miss_in = lru_cache(64)(miss_in)  # One screen asks for its words, its picture and its alt text.


def miss_words(game: Game) -> str:
    miss = _miss_in(game)
    bullets = [f"- {sentence}" for sentence in cause(miss.circle, game.variant.set_cards)]
    # Without the empty line, Markdown would make the winning move part of the last bullet.
    return "\n".join([_lesson(miss), _best_play(miss), *bullets, "", _winning_move(miss)])


def _lesson(miss: Miss) -> str:
    robbed = listed(miss.robbed, "or")
    if len(miss.made) == 1:
        sentence = later("❌ **Missed**, by parking {made}. The {robbed} needed that slot first.")
    elif miss.taken in miss.right:
        sentence = later("❌ **Missed**, with {made}. The {card} had to go with the {robbed}.")
    else:
        sentence = later("❌ **Missed**, with {made}. The {card} had to be saved for the {robbed}.")
    return tr(sentence, made=joined(miss.made), card=miss.taken, robbed=robbed)


def _best_play(miss: Miss) -> str:
    """The line above the bullets. If they name no robbed card, it says what became of one."""
    if miss.robbed_waits:
        return tr("Even the best play now ends in this dead end:")
    if stranded := [card for card in miss.robbed if card in chain(*miss.dead_end.board)]:
        sentence = later(
            "Even the best play now ends in this dead end, with the {card} still on the board:"
        )
    elif len(miss.made) == 1:
        sentence = later("Now the {card} must wait, and even the best play ends in this dead end:")
    else:
        sentence = later(
            "Now the {card} must take another partner, "
            "and even the best play ends in this dead end:"
        )
    return tr(sentence, card=(stranded or miss.robbed)[0])


def _winning_move(miss: Miss) -> str:
    """Name the winning move, and say what it does for a robbed card."""
    depths = miss.depths
    card = min(depths, key=depths.__getitem__, default=None)
    if card is None and miss.made[1:]:
        card = miss.taken
        sentence = later("A winning move was **{move}**, which is safe and keeps the {card}.")
    elif card is None:
        sentence = later("A winning move was **{move}**, which is safe and keeps that slot free.")
    elif miss.right == (card,):
        sentence = later("A winning move was **{move}**.")
    elif not depths[card]:
        sentence = later("A winning move was **{move}**, which gives the {card} its partner.")
    elif depths[card] == 1:
        sentence = later("A winning move was **{move}**, which uncovers the {card}.")
    else:
        sentence = later("A winning move was **{move}**, which starts to dig out the {card}.")
    return tr(sentence, move=move_name(miss.right), card=card)


def _circle_piles(miss: Miss) -> list[Cards]:
    """The piles of the dead end, with only the cards that wait or are waited for."""
    cards = {card for wait in miss.circle for card in (wait.card, *wait.needs)}
    piles = (tuple(card for card in pile if card in cards) for pile in miss.dead_end.board)
    return [pile for pile in piles if pile]


def _stretches(miss: Miss) -> list[Cards]:
    """The same piles, with the other cards that lie between the circle's cards."""
    return [
        pile[pile.index(cards[0]) : pile.index(cards[-1]) + 1]
        for cards in _circle_piles(miss)
        for pile in miss.dead_end.board
        if cards[0] in pile
    ]


def miss_picture(game: Game, look: Look, version: tuple[int, ...]) -> Picture:
    return Picture(
        lambda: draw_miss(_scene(game, look)),
        lambda: _described(game),
        subject=(*version, look, "miss"),
        quick=True,
    )


def _scene(game: Game, look: Look) -> MissScene:
    miss = _miss_in(game)
    staying = (*chain(*_circle_piles(miss)), *miss.before.reserve)
    marks = Marks(
        crossed=miss.made, ticked=miss.right, lit=(*staying, *miss.made, *miss.right, *miss.robbed)
    )
    for_a_slot = any(wait.card.rank in COURTS for wait in miss.circle)
    before = scene_of(game.undone(), "missed", look, marks)
    return MissScene(
        replace(before, legend=before.legend._replace(banner=tr("Just before your miss"))),
        frozenset(map(face_of, miss.robbed)),
        tuple(tuple(map(face_of, pile)) for pile in _stretches(miss)),
        tuple(map(_need, miss.circle)),
        MissLegend(
            crossed=_crossed(miss),
            ticked=tr("Winning move"),
            robbed=tr("Right partner") if miss.made[1:] else tr("Needed the slot"),
            dead_end=tr("Later: the dead end"),
        ),
        slots_of(miss.dead_end) if for_a_slot else (),
    )


def _crossed(miss: Miss) -> str:
    """What the cross means. A card that the winning move also takes has a tick instead."""
    if set(miss.made).isdisjoint(miss.right):
        return tr("Your wrong move")
    return tr("Wrong partner") if miss.taken in miss.right else tr("Used too soon")


def _need(wait: Wait) -> Need:
    needs = tuple(map(face_of, wait.needs))
    words = later("waits for {rank}") if wait.card.rank in COURTS else later("needs {rank}")
    return Need(face_of(wait.card), needs, tr(words, rank=needs[0].rank))


def _described(game: Game) -> str:
    piles = ", ".join(map(pile_in_words, _circle_piles(_miss_in(game))))
    dead_end = tr("Later, these cards block the way: {piles}.", piles=piles)
    return "\n".join([f"{tr('Just before your miss')}:", describe(game.undone()), dead_end])
