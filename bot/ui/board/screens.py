"""The board message: a status line, the picture, the card grid and the controls."""

from dataclasses import replace

from discord import ButtonStyle

from bot.rules.cards import Card
from bot.rules.variants import WITH_RESERVE
from bot.services.modes import CONTEST
from bot.services.play import Turn
from bot.storage.games import SavedGame
from bot.ui import ids
from bot.ui.board.cards import card_button, grid, picture_of
from bot.ui.board.scenes import look_of
from bot.ui.board.status import caption, ending, status
from bot.ui.language import tr
from bot.ui.screens import Button, Screen, wrapped
from bot.ui.words import bold_name

_MOST_ROWS = 5


def board_screen(turn: Turn) -> Screen:
    if turn.saved.outcome:
        return _screen(turn, ending(turn), _ending_controls(turn))
    return _screen(turn, status(turn), _controls(turn))


def board_for(turn: Turn, name: str, *, private: bool) -> Screen:
    return board_screen(turn) if private else signed(board_screen(turn), turn, name)


def signed(screen: Screen, turn: Turn, name: str) -> Screen:
    """For a board that others can see."""
    move = len(turn.saved.game.moves) + (not turn.saved.outcome)
    line = tr("{name} is playing · move {number}", name=bold_name(name), number=move)
    if turn.saved.outcome:
        line = tr("{name} played · move {number}", name=bold_name(name), number=move)
    return replace(screen, text=f"{screen.text}\n-# {line}")


def give_up_screen(turn: Turn) -> Screen:
    # Short of where "Give up" was, so that a double tap does not land on the yes.
    controls = [
        _control(turn.saved, tr("Yes, give up"), ids.Resign, ButtonStyle.danger),
        _control(turn.saved, tr("Keep playing"), ids.KeepPlaying),
    ]
    question = tr("**Give up this game?** It counts as a loss.")
    if turn.entry:
        question = tr("**Give up this game?** You get no second attempt.")
    elif not turn.saved.begun:
        question = tr("**Give up this game?** With no move made, it does not count.")
    return _screen(turn, question, controls)


def _screen(turn: Turn, text: str, controls: list[Button]) -> Screen:
    saved, game = turn.saved, turn.saved.game
    look = look_of(saved.preferences)

    def button_for(card: Card) -> Button:
        selected = card in saved.selection
        id_ = (ids.Deselect if selected else ids.Select)(saved.id, card)
        return card_button(
            game, card, id_, selected=selected, disabled=bool(saved.outcome), look=look
        )

    cards = grid(game, button_for) if saved.outcome in (None, "stuck") else ()
    picture = picture_of(game, saved.outcome, look, caption(turn), (saved.id, saved.revision))
    rows = wrapped(controls, 5 if len(controls) <= 5 else (len(controls) + 1) // 2)
    if len(cards) + len(rows) <= _MOST_ROWS:  # Otherwise an ending drops its disabled cards.
        rows = [*cards, *rows]
    screen = Screen(text, rows, picture)
    return screen.in_words() if saved.preferences.text_only else screen


def _control(
    saved: SavedGame,
    label: str,
    kind: type[ids.Control],
    style: ButtonStyle = ButtonStyle.secondary,
) -> Button:
    return Button(label, kind(saved.id, saved.revision), style)


def _ways_back(saved: SavedGame) -> list[Button]:
    buttons = [_control(saved, tr("Undo"), ids.Undo)]
    if saved.grade:
        buttons.append(_control(saved, tr("Restart"), ids.Restart))
    return [button._replace(disabled=not saved.game.moves) for button in buttons]


def _go_back(turn: Turn) -> list[Button]:
    """Only a game with a verdict can offer it, which no ranked game has."""
    offered = turn.verdict and turn.verdict.slip
    return [_control(turn.saved, tr("Go back"), ids.GoBack, ButtonStyle.success)] if offered else []


def _controls(turn: Turn) -> list[Button]:
    saved = turn.saved
    return [
        *_ways_back(saved),
        *(_go_back(turn) or [_control(saved, tr("Hint"), ids.Hint)]),
        _control(saved, tr("Rules"), ids.Rules),
        _control(saved, tr("Give up"), ids.GiveUp),
    ]


def _ending_controls(turn: Turn) -> list[Button]:
    saved, entry = turn.saved, turn.entry
    controls = _ways_back(saved) + _go_back(turn) if saved.outcome == "stuck" else []
    if saved.begun and (entry is None or entry.reviewable):
        controls.append(_control(saved, tr("Review"), ids.Review))
    if entry is None:
        return _with_next_games(turn, controls)
    if turn.mode is CONTEST:
        own_game = Button(tr("Play my game"), ids.MyGame(saved.game.variant))
        return [*controls, Button(tr("Standings"), ids.ContestStandings(entry.number)), own_game]
    if entry.standing:
        controls.append(_control(saved, tr("Share"), ids.Share, ButtonStyle.primary))
    return [*controls, Button(tr("Standings"), ids.DayStandings(entry.number))]


def _with_next_games(turn: Turn, controls: list[Button]) -> list[Button]:
    """After a loss that nothing could have averted, a better deal leads."""
    saved, verdict = turn.saved, turn.verdict
    doomed = verdict and verdict.best.exact and not verdict.best.won
    controls = [
        *controls,
        _control(
            saved,
            tr("New game"),
            ids.NewGame,
            ButtonStyle.secondary if doomed else ButtonStyle.primary,
        ),
        _control(saved, tr("Replay deal"), ids.Replay),
    ]
    if saved.outcome != "won" and not saved.grade:
        winnable = _control(saved, tr("Winnable deal"), ids.Winnable)
        controls = (
            [winnable._replace(style=ButtonStyle.primary), *controls]
            if doomed
            else [*controls, winnable]
        )
        if saved.game.variant.key in WITH_RESERVE:
            controls.append(_control(saved, tr("With reserve"), ids.WithReserve))
    if saved.begun:
        style = ButtonStyle.success if saved.outcome == "won" else ButtonStyle.secondary
        controls.append(_control(saved, tr("Challenge"), ids.Challenge, style))
    return controls
