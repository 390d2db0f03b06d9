"""The board message: a status line, the picture, the card grid and the controls."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.rules.cards import Card, Suit
from bot.rules.game import Game
from bot.rules.solver import Verdict
from bot.rules.variants import WITH_RESERVE
from bot.services.daily import Entry
from bot.services.play import Turn
from bot.storage.games import SavedGame
from bot.ui.post import STANDINGS
from bot.ui.refusals import mistake_sentence
from bot.ui.scenes import USUAL_LOOK, describe, in_rows, look_of, scene_of
from bot.ui.screens import Button, Picture, Screen, button_id
from bot.ui.words import assists, duration, joined, pair_words
from renderer import Ending, Look, draw_board

_SUIT_STYLES = {
    Suit.CLUBS: ButtonStyle.success,
    Suit.SPADES: ButtonStyle.secondary,
    Suit.HEARTS: ButtonStyle.danger,
    Suit.DIAMONDS: ButtonStyle.primary,
}


def picture_of(
    game: Game, ending: Ending | None, look: Look = USUAL_LOOK, caption: str = ""
) -> Picture:
    return Picture(
        lambda: draw_board(scene_of(game, ending, look)), lambda: describe(game), caption
    )


def card_button(
    game: Game, card: Card, id_: str, *, selected: bool = False, disabled: bool = False
) -> Button:
    if game.variant.suits_matter:
        style = _SUIT_STYLES[card.suit]
    else:
        style = ButtonStyle.primary if selected else ButtonStyle.secondary
    return Button(f"✓ {card}" if selected else str(card), id_, style, disabled)


def grid(game: Game, button_for: Callable[[Card], Button]) -> tuple[tuple[Button, ...], ...]:
    cells = [
        button_for(pile[-1]) if pile else Button("·", button_id("empty", cell), disabled=True)
        for cell, pile in enumerate(game.position.board)
    ]
    return in_rows(game.variant, cells)


def board_screen(turn: Turn, verdict: Verdict | None, entry: Entry | None) -> Screen:
    saved = turn.saved
    if not saved.outcome:
        return _screen(saved, entry, _status(turn), _controls(saved))
    status = _ending(saved, verdict)
    controls = [_undo(saved)] if saved.outcome == "stuck" else []
    if entry is None:
        controls += _next_games(saved)
    elif entry.late:
        status += " The challenge had closed, so this ending is unranked."
        controls.append(_control(saved, "Rules", "rules"))
    else:
        controls += [_control(saved, "Share", "share", ButtonStyle.primary), STANDINGS]
    return _screen(saved, entry, status, controls)


def give_up_screen(saved: SavedGame, entry: Entry | None) -> Screen:
    # Short of where "Give up" was, so that a double tap does not land on the yes.
    controls = [
        _control(saved, "Yes, give up", "resign", style=ButtonStyle.danger),
        _control(saved, "Keep playing", "keep"),
    ]
    cost = "You get no second attempt today." if entry else "It counts as a loss."
    return _screen(saved, entry, f"**Give up this game?** {cost}", controls)


def _screen(saved: SavedGame, entry: Entry | None, status: str, controls: list[Button]) -> Screen:
    game = saved.game

    def button_for(card: Card) -> Button:
        selected = card in saved.selection
        id_ = button_id("deselect" if selected else "select", saved.id, card.code)
        return card_button(game, card, id_, selected=selected, disabled=bool(saved.outcome))

    cards = grid(game, button_for) if saved.outcome in (None, "stuck") else ()
    if entry:
        caption = f"Daily #{entry.number}{' · closed, so unranked' if entry.late else ''}"
    else:
        caption = f"{game.variant.title} · deal {saved.deal}"
    picture = picture_of(game, saved.outcome, look_of(saved.preferences), caption)
    screen = Screen(status, [*cards, controls], picture)
    return screen.in_words() if saved.preferences.text_only else screen


def _control(
    saved: SavedGame, label: str, action: str, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    return Button(label, button_id(action, saved.id, saved.revision), style)


def _undo(saved: SavedGame) -> Button:
    return _control(saved, "Undo", "undo")._replace(disabled=not saved.game.moves)


def _controls(saved: SavedGame) -> list[Button]:
    return [
        _undo(saved),
        _control(saved, "Hint", "hint"),
        _control(saved, "Rules", "rules"),
        _control(saved, "Give up", "giveup"),
    ]


def _next_games(saved: SavedGame) -> list[Button]:
    controls = [
        _control(saved, "New game", "new", ButtonStyle.primary),
        _control(saved, "Replay deal", "replay"),
    ]
    if saved.outcome != "won":
        controls.append(_control(saved, "Winnable deal", "winnable"))
        if saved.game.variant.key in WITH_RESERVE:
            controls.append(_control(saved, "With reserve", "reserve"))
    return controls


def _status(turn: Turn) -> str:
    saved = turn.saved
    if turn.taken_back:
        return f"Took back {joined(turn.taken_back)}."
    parts = [mistake_sentence(turn.mistake)] if turn.mistake else []
    if saved.selection:
        parts.append(f"**{joined(saved.selection)}** selected.")
    if saved.hint:
        parts.append(f"Hint: {'park' if len(saved.hint) == 1 else 'take'} {joined(saved.hint)}.")
    return " ".join(parts) or _last_move(saved.game)


def _last_move(game: Game) -> str:
    if not game.moves:
        return f"Pick two cards {pair_words(game.variant).rule}."
    move, position = game.moves[-1], game.position
    if len(move) == 1 and position.reserve:
        return f"Parked {joined(move)}."
    left = game.history[-2].reserve + move if len(move) == 1 else move
    return f"Cleared {joined(left)}. {position.variant.goal - position.cleared} to go."


def _ending(saved: SavedGame, verdict: Verdict | None) -> str:
    position = saved.game.position
    if saved.outcome == "won":
        time = duration((saved.ended_at or 0) - saved.started_at)
        return f"🎉 **You won** in {time}, with {assists(saved.assists)}!"
    headline = "No moves left" if saved.outcome == "stuck" else "You gave up"
    text = f"**{headline}**, with {position.cleared} of {position.variant.goal} cleared."
    return f"{text} {_verdict(saved.game, verdict)}" if verdict else text


def _verdict(game: Game, verdict: Verdict) -> str:
    if verdict.slip:
        move = joined(game.moves[verdict.slip - 1])
        return f"This deal could have been won: it slipped at move {verdict.slip} ({move})."
    if verdict.still_winnable:
        return "It could still have been won from here."
    if verdict.best.won:
        return "This deal could have been won; where it slipped is unknown."
    if not verdict.best.exact:
        return "Whether this deal could be won is unknown: too many lines to search."
    if verdict.best.cleared > game.position.cleared:
        return f"This deal could not be won; the best play clears {verdict.best.cleared}."
    return "This deal could not be won, and nobody could have cleared more."
