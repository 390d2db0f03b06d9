"""The board of a short puzzle. `MANNER` is for an unrated try, and other puzzle modes adapt it."""

from discord import ButtonStyle

from bot.rules.position import Move
from bot.services.play import Turn
from bot.ui import ids
from bot.ui.board.cards import picture_of
from bot.ui.board.controls import control
from bot.ui.board.miss import miss_picture, miss_words
from bot.ui.board.modes.manner import Manner
from bot.ui.board.rulebook import puzzle_rules
from bot.ui.board.scenes import NO_MARKS, Marks, look_of
from bot.ui.board.status import news
from bot.ui.language import tr
from bot.ui.screens import Button, Picture
from bot.ui.words import in_order
from renderer import Ending


def rung_name(turn: Turn) -> str:
    return tr("Rung {number}", number=turn.saved.rung)


def how_it_ended(turn: Turn) -> str:
    game = turn.saved.game
    if turn.saved.outcome == "won":
        return tr("✅ **Solved!** The rest of the cards clear in any order.")
    if turn.saved.outcome != "stuck":
        return tr("❌ **Missed:** you gave up.")
    return miss_words(game)


def solution_words(line: tuple[Move, ...]) -> str:
    moves = tr("**Solution**, from the start: {moves}.", moves=in_order(line))
    return f"{moves}\n{tr('After that, no order of moves can lose.')}"


def solution_picture(turn: Turn, line: tuple[Move, ...]) -> Picture:
    start, look = turn.saved.game.rewound(0), look_of(turn.saved.preferences)
    return picture_of(start, None, look, marks=Marks(numbered=line), heading=rung_name(turn))


def picture_of_a_miss(turn: Turn) -> Picture | None:
    saved = turn.saved
    if saved.outcome != "stuck":
        return None
    return miss_picture(saved.game, look_of(saved.preferences), (saved.id, saved.revision))


def looking_back(turn: Turn) -> list[Button]:
    """The buttons for studying a missed puzzle. A solved puzzle has none."""
    saved = turn.saved
    good_moves = len(saved.game.moves) - (saved.outcome == "stuck")
    buttons = [
        Button(tr("Try again"), ids.TryFrom(saved.id, saved.try_number, 0)),
        Button(tr("Show solution"), ids.ShowSolution(saved.id, saved.try_number, good_moves)),
    ]
    return [] if saved.outcome == "won" else buttons


def _afterwards(turn: Turn) -> list[Button]:
    return [Button(tr("Next"), ids.OpenLadder(), ButtonStyle.success), *looking_back(turn)]


def _opening(turn: Turn) -> str:
    task = tr("Find an order that clears every card. One wrong move loses.")
    return task if turn.mode.counts else f"{task} {tr('This try does not count.')}"


def _giving_up(turn: Turn) -> str:
    if turn.mode.counts:
        return tr("**Give up this puzzle?** It counts as a miss.")
    return tr("**Give up this puzzle?**")


def _banner(turn: Turn) -> Ending | None:
    return turn.saved.outcome and ("solved" if turn.saved.outcome == "won" else "missed")


MANNER = Manner(
    caption=lambda turn: f"{rung_name(turn)} · {tr('unrated')}",
    giving_up=_giving_up,
    afterwards=_afterwards,
    ending=how_it_ended,
    opening=_opening,
    controls=lambda turn: [
        control(turn.saved, tr("Rules"), ids.Rules),
        control(turn.saved, tr("Give up"), ids.GiveUp),
    ],
    rules=lambda turn: puzzle_rules(turn.saved.game.variant, turn.mode),
    news=news,
    marks=lambda _: NO_MARKS,
    picture=picture_of_a_miss,
    banner=_banner,
    heading=rung_name,
)
