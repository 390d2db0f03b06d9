"""The board of a short puzzle. `MANNER` is for an unrated try, and other puzzle modes adapt it."""

from discord import ButtonStyle

from bot.rules.lines import winning_move
from bot.rules.position import Move
from bot.services.play import Turn
from bot.ui import ids
from bot.ui.board.controls import control
from bot.ui.board.knots import Reason, reason_in_a_puzzle
from bot.ui.board.modes.manner import Manner
from bot.ui.board.rulebook import puzzle_rules
from bot.ui.board.scenes import NO_MARKS, Marks
from bot.ui.board.status import news
from bot.ui.language import later, tr
from bot.ui.screens import Button
from bot.ui.words import joined, move_name
from renderer import Ending


def rung_name(turn: Turn) -> str:
    return tr("Rung {number}", number=turn.saved.rung)


def how_it_ended(turn: Turn) -> str:
    game = turn.saved.game
    if turn.saved.outcome == "won":
        return tr("✅ **Solved!** The rest of the cards clear in any order.")
    if turn.saved.outcome != "stuck":
        return tr("❌ **Missed:** you gave up.")
    made, reason = game.moves[-1], reason_in_a_puzzle(game)
    right = winning_move(game.history[-2], made)
    return "\n".join([_wrong(made, reason), reason.words, _right(right, reason)])


def _wrong(made: Move, reason: Reason) -> str:
    card = reason.robbed
    if len(made) == 1:
        sentence = later("❌ **Missed**, by parking {made}.")
        if card:
            sentence = later("❌ **Missed**, by parking {made} in the slot that the {card} needed.")
        return tr(sentence, made=made[0], card=card)
    if card is None:
        return tr("❌ **Missed**, with {made}.", made=joined(made))
    used = next(each for each in made if each.rank != card.rank)
    sentence = later("❌ **Missed**, with {made}, which used the {used} that the {card} needed.")
    return tr(sentence, made=joined(made), used=used, card=card)


def _right(right: Move, reason: Reason) -> str:
    """Name the right move. If the losing line plays that move later, say it had to come first."""
    sentence = later("Instead, **{right}** was right.")
    if right in reason.line:
        sentence = later("Instead, **{right}** had to come first.")
    return tr(sentence, right=move_name(right))


def looking_back(turn: Turn) -> list[Button]:
    """The buttons for studying a missed puzzle. A solved puzzle has none."""
    saved, lost = turn.saved, turn.saved.outcome == "stuck"
    point = (saved.id, saved.try_number, len(saved.game.moves) - lost)
    buttons = [
        Button(tr("Try again"), ids.TryFrom(saved.id, saved.try_number, 0)),
        Button(tr("Show solution"), ids.ShowSolution(*point)),
    ]
    if lost and not reason_in_a_puzzle(saved.game).plain:
        buttons.insert(0, Button(tr("Show why"), ids.ShowWhy(*point), ButtonStyle.primary))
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


def _marks(turn: Turn) -> Marks:
    if turn.saved.outcome != "stuck":
        return NO_MARKS
    reason = reason_in_a_puzzle(turn.saved.game)
    return Marks(lit=reason.cards, numbered=reason.line)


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
    marks=_marks,
    banner=_banner,
    heading=rung_name,
)
