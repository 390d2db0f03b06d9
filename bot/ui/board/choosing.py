"""Asking which board a typed command means, and pointing to a player's other boards."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace

from discord import ButtonStyle

from bot.rules.cards import read_cards
from bot.rules.errors import Refusal
from bot.services.boards import Board, InPlay, Meant
from bot.services.descriptions import Cost, Description, describe
from bot.services.errors import Refused, Why
from bot.services.modes import Kind
from bot.services.modes.leagues import league_by_id
from bot.ui import ids
from bot.ui.language import later, tr
from bot.ui.leagues import SIGNS
from bot.ui.refusals import refusal_screen
from bot.ui.reply import Reply
from bot.ui.screens import Button, Screen
from bot.ui.words import from_now, graded_title, move_name

_MOST_ANSWERS, _MOST_POINTERS = 4, 2
_NO_BOARD = {
    "elevens": Why.NO_GAME,
    "ladder": Why.NO_PUZZLE,
    "daily": Why.NO_ATTEMPT,
    "bowling": Why.NO_LANE,
}
_AT_A_PARTY = later("You are seated at a party table, which is played by its buttons alone.")


_NAMES = {
    Kind.OWN: later("Your own game: {game}"),
    Kind.CONTEST: later("Challenge: {game}"),
    Kind.PRACTICE: later("Practice: {game}"),
}


_COSTS = {
    Cost.NOTHING: later("Giving up **{game}** ends it, but counts as no loss."),
    Cost.LOSS: later("Giving up **{game}** counts as a loss."),
    Cost.MISS: later("Giving up **{game}** counts as a miss."),
    Cost.ATTEMPT: later("Giving up **{game}** ends your only attempt."),
}
LEAVING_A_PARTY = later(
    "Once you have pressed a card, leaving the party table counts as a loss "
    "if the others finish the game."
)
_LEAVING = {
    Cost.NOTHING: later("Leaving the party table costs nothing, since its game has not begun."),
    Cost.LOSS: LEAVING_A_PARTY,
}


def _in_another_server(about: Description, here: int) -> bool:
    """Whether this is a ranked attempt at the daily of a server other than `here`."""
    league = about.league_id
    return bool(
        here and league and league != here and league_by_id(league).moderated and about.counts
    )


def _name(about: Description, here: int) -> str:
    kind, variant, grade, rung, daily = about.name
    game = graded_title(variant, grade) if variant else tr("Bowling Solitaire")
    if about.league_id and daily:
        signs = SIGNS[type(league_by_id(about.league_id))]
        name = signs.name_of(daily, tr("The Five") if rung else game)
    else:
        game = tr("Rung {number}", number=rung) if rung else game
        name = tr(_NAMES[kind], game=game) if kind in _NAMES else game
    if _in_another_server(about, here):
        return f"{name} · {tr('in another server')}"
    return f"{name} · {tr('unrated')}" if rung and not about.counts else name


def _question(
    heading: str, answers: Sequence[tuple[Description, ids.ButtonId]], here: int, note: str = ""
) -> Screen:
    """A question with a line and a button for each answer, and a button that changes nothing.

    If there are too many answers for one message, it has the first few and the last.
    """
    answers = [*answers[:-1][: _MOST_ANSWERS - 1], *answers[-1:]]
    names, lines, rows = [_name(about, here) for about, _ in answers], [heading], []
    for index, (about, id_) in enumerate(answers):
        name = names[index]
        if namesakes := names[:index].count(name):
            name += f" ({namesakes + 1})"
        line = _effect(about, id_, name)
        if names.count(names[index]) > 1:
            line += f" {tr('You last played it {time}.', time=from_now(about.played_at))}"
        lines.append(f"- {line}")
        ends = isinstance(id_, ids.Resign | ids.ResignLane | ids.PartyLeave)
        label = tr("Leave the party table") if about.name.kind is Kind.PARTY else name
        rows.append([Button(label, id_, ButtonStyle.danger if ends else ButtonStyle.primary)])
    dismiss = Button(tr("Change nothing"), ids.Dismiss())
    return Screen("\n".join([*lines, note]).strip(), [*rows, [dismiss]])


def _effect(about: Description, answer: ids.ButtonId, game: str) -> str:
    match answer:
        case ids.MakeThrow(cards="end"):
            return tr("In **{game}**, this ends the ball.", game=game)
        case ids.MakeMove(cards=cards) | ids.MakeThrow(cards=cards):
            move = tr(
                "In **{game}**, the move is {move}.", game=game, move=move_name(read_cards(cards))
            )
            return f"{move} {tr('A wrong move counts as a miss.')}" if about.one_try else move
        case ids.Undo():
            return tr("In **{game}**, this takes back a move. Undos count as assists.", game=game)
        case ids.Hint():
            return tr("In **{game}**, this shows a hint. Hints count as assists.", game=game)
        case ids.PartyLeave():
            return tr(_LEAVING[about.cost])
    return tr(_COSTS[about.cost], game=game)


def which_board(
    answers: Sequence[tuple[Board, ids.ButtonId]], note: str = "", in_play: InPlay | None = None
) -> Screen:
    if in_play and in_play.party:
        note = tr(_AT_A_PARTY)
    described = [(describe(board), id_) for board, id_ in answers]
    heading = tr("Which game do you mean? Nothing has changed yet.")
    return _question(heading, described, in_play.league_id if in_play else 0, note)


def which_to_assist(in_play: InPlay, meant: Meant, kind: type[ids.Control]) -> Screen:
    answers = [(each, kind(describe(each).id, describe(each).revision)) for each in meant.boards]
    return which_board(answers, in_play=in_play)


def which_to_resign(in_play: InPlay, meant: Meant) -> Screen:
    things = [*map(describe, [*filter(None, [in_play.party]), *meant.boards])]
    heading = tr("Which game do you want to give up? Nothing has changed yet.")
    return _question(heading, [(about, _resigning(about)) for about in things], in_play.league_id)


def _resigning(about: Description) -> ids.ButtonId:
    if about.name.kind is Kind.PARTY:
        return ids.PartyLeave(about.id, about.revision)
    if about.command == "bowling":
        return ids.ResignLane(about.id)
    return ids.Resign(about.id, about.revision)


@asynccontextmanager
async def naming_the_board(reply: Reply, in_play: InPlay, tried: Board) -> AsyncIterator[None]:
    """If the block refuses a typed move, name the board that it tried, and the others."""
    try:
        yield
    except Refusal as refusal:
        others = [describe(board) for board in in_play.others if board is not tried]
        if in_play.own and in_play.own is not tried and describe(in_play.own).going:
            others.append(describe(in_play.own))
        if not (others or in_play.party):
            raise
        here, screen = in_play.league_id, refusal_screen(refusal)
        lines = [tr("I tried that in **{game}**.", game=_name(describe(tried), here))]
        lines += [
            tr(
                "For **{game}**, type `/{command} pick`.",
                game=_name(each, here),
                command=each.command,
            )
            for each in others
            if each.command != in_play.command
        ][:_MOST_POINTERS]
        lines += [tr(_AT_A_PARTY)] if in_play.party else []
        await reply.send(replace(screen, text="\n".join([screen.text, *lines])))


def pointing_elsewhere(screen: Screen, in_play: InPlay, shown: Board | None) -> Screen:
    """The screen, with a line for each other board that the player may have meant."""
    others = [describe(board) for board in in_play.within_reach if board is not shown]
    # No command brings back a board that is unrated or closed, and leaving it loses nothing.
    ranked = [about for about in others if about.counts and not about.closed]
    lines = [_pointer(about, in_play.league_id) for about in ranked[:_MOST_POINTERS]]
    if in_play.party:
        lines.append(f"{tr(_AT_A_PARTY)} {tr('`/elevens party` brings it back.')}")
    return replace(screen, text="\n-# ".join([screen.text, *lines]))


def no_board(in_play: InPlay) -> Screen:
    screen = refusal_screen(Refused(_NO_BOARD[in_play.command]))
    if in_play.party:
        screen = Screen(f"{tr(_AT_A_PARTY)} {tr('`/elevens party` brings it back.')}")
    return pointing_elsewhere(screen, in_play._replace(party=None), None)


def _pointer(about: Description, here: int) -> str:
    """A line that says how to get back to this board."""
    sentence = later("Also in play: {game}. `/{command} play` brings it back.")
    if about.name.kind is Kind.CONTEST:
        sentence = later("Also in play: {game}. Press Play on its message to go on.")
    elif _in_another_server(about, here):
        sentence = later("Also in play: {game}. Type `/{command} play` there to bring it back.")
    elif here and about.league_id not in (None, here):
        sentence = later(
            "Also in play: {game}. Type `/{command} play` in a DM with me to bring it back."
        )
    return tr(sentence, game=_name(about, here), command=about.command)
