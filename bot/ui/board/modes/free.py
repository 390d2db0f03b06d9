"""The board of the free game, which is the unranked game that a player deals for themselves."""

from discord import ButtonStyle

from bot.rules.variants import WITH_RESERVE
from bot.services.play import Turn
from bot.storage.games import Source
from bot.ui import ids
from bot.ui.board.controls import control, looking_back
from bot.ui.board.modes.manner import Manner
from bot.ui.board.rulebook import opening
from bot.ui.language import tr
from bot.ui.screens import Button
from bot.ui.words import graded_title


def _caption(turn: Turn) -> str:
    game = graded_title(turn.saved.game.variant, turn.saved.grade)
    return tr("{game} · deal {deal}", game=game, deal=turn.saved.deal)


def _giving_up(turn: Turn) -> str:
    if turn.saved.begun:
        return tr("**Give up this game?** It counts as a loss.")
    return tr("**Give up this game?** With no move made, it does not count.")


def _afterwards(turn: Turn) -> list[Button]:
    """The buttons of a finished game. If the deal could not be won, "Winnable deal" comes first."""
    saved, verdict = turn.saved, turn.verdict
    doomed = verdict and verdict.best.exact and not verdict.best.won
    style = ButtonStyle.secondary if doomed else ButtonStyle.primary
    controls = [*looking_back(turn), control(saved, tr("New game"), ids.NewGame, style)]
    if doomed:
        controls = [each for each in controls if not isinstance(each.id, ids.Restart)]
        controls.insert(0, control(saved, tr("Winnable deal"), ids.Winnable, ButtonStyle.primary))
        if saved.game.variant.key in WITH_RESERVE:
            controls.append(control(saved, tr("With reserve"), ids.WithReserve))
    elif saved.outcome != "stuck":
        controls.append(control(saved, tr("Replay deal"), ids.Replay))
    if saved.begun:
        style = ButtonStyle.success if saved.outcome == "won" else ButtonStyle.secondary
        controls.append(control(saved, tr("Challenge"), ids.Challenge, style))
    return controls


def _opening(turn: Turn) -> str:
    text = opening(turn.saved.game.position)
    if turn.saved.source is not Source.PUZZLE:
        return text
    return f"{text}\n-# {tr('This puzzle has all 52 cards. `/ladder play` has short ones.')}"


MANNER = Manner(_caption, _giving_up, _afterwards, opening=_opening)
