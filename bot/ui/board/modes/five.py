"""The board of a puzzle in the Five, the daily set of five short puzzles.

Once the day has closed, the finished boards serve as its review, with Previous and Next buttons.
"""

from dataclasses import replace

from discord import ButtonStyle

from bot.rules.variants import VARIANTS
from bot.services.modes.five import FiveEntry, ReplayEntry
from bot.services.modes.ladder import lesson_of
from bot.services.play import Turn
from bot.storage.servers import THE_WEEK
from bot.storage.tallies import Solvers
from bot.ui import ids
from bot.ui.board.controls import control
from bot.ui.board.modes import puzzle
from bot.ui.board.result import result_card
from bot.ui.board.rulebook import LESSONS
from bot.ui.board.scenes import look_of
from bot.ui.board.status import standing_line
from bot.ui.language import number, tr, tr_n
from bot.ui.leagues import signs_of
from bot.ui.screens import Button, Picture
from bot.ui.words import duration, from_now, squares, title


def which_puzzle(entry: FiveEntry | ReplayEntry) -> str:
    return tr("Puzzle {number} of 5", number=entry.place + 1)


def whereabouts(entry: FiveEntry | ReplayEntry) -> str:
    daily = signs_of(entry.challenge).name_of(entry.challenge.number, tr("The Five"))
    return f"{daily} · {which_puzzle(entry)}"


def _caption(turn: Turn) -> str:
    entry = turn.entry_as(FiveEntry)
    parts = [whereabouts(entry), puzzle.rung_name(turn)]
    if entry.attempt.hidden:
        parts.append(tr("removed from the standings by an admin"))
    elif entry.late:
        parts.append(tr("closed, so unranked"))
    return " · ".join(parts)


def _opening(turn: Turn) -> str:
    """The task, with a lesson where one is needed: many players are new here, and get one try."""
    saved, entry = turn.saved, turn.entry_as(FiveEntry)
    task = f"**{which_puzzle(entry)}** · {puzzle.MANNER.opening(turn)}"
    lesson = lesson_of(saved.game.start, saved.rung, first=not entry.place)
    return f"{task}\n-# {tr(LESSONS[lesson])}" if lesson else task


def _ending(turn: Turn) -> str:
    entry = turn.entry_as(FiveEntry)
    attempt, lines = entry.attempt, []
    if entry.summing_up:
        lines.append(f"**{tr('Solved {solved} of 5', solved=attempt.result.cleared)}**")
    else:
        lines.append(puzzle.how_it_ended(turn))
        if _reviews_a_win(turn):
            lines = [
                tr("✅ **You solved this one.**"),
                puzzle.solution_words(turn.saved.game.moves),
            ]
        lines += [_others(entry.solvers)] if entry.solvers else []
    row = squares(attempt.marks)
    if entry.late:
        row += f" {tr('The daily had closed, so this ending is unranked.')}"
    if not entry.standing:
        return "\n".join([*lines, row])
    lines.append(f"{row} {duration(attempt.result.seconds)}" if attempt.result.cleared else row)
    lines.append(standing_line(entry.standing, entry.closed))
    if not entry.closed:
        lines.append(_next_daily(entry))
    return "\n".join(lines)


def _reviews_a_win(turn: Turn) -> bool:
    entry = turn.entry_as(FiveEntry)
    looking_back = entry.closed and not (entry.summing_up or turn.just_ended)
    return looking_back and turn.saved.outcome == "won"


def _next_daily(entry: FiveEntry) -> str:
    time = from_now(entry.challenge.closes_at)
    if variant := VARIANTS.get(entry.next_game):
        return tr("The next daily is {game}, and opens {time}.", game=title(variant), time=time)
    if entry.next_game == THE_WEEK:
        return tr(
            "The next daily is a game from the week's programme, and opens {time}.", time=time
        )
    return tr("The next Five opens {time}.", time=time)


def _others(solvers: Solvers) -> str:
    return tr_n(
        "{count} of {players} solved this puzzle.",
        "{count} of {players} solved this puzzle.",
        solvers.solved,
        players=number(solvers.ended),
    )


def _shows_the_card(turn: Turn) -> bool:
    """Whether the result card replaces the board. A miss and a review keep theirs."""
    entry = turn.entry_as(FiveEntry)
    just_won = turn.saved.outcome == "won" and not _reviews_a_win(turn)
    return bool(entry.standing) and (entry.summing_up or just_won)


def _picture(turn: Turn) -> Picture | None:
    entry = turn.entry_as(FiveEntry)
    if entry.standing and _shows_the_card(turn):
        look = look_of(turn.saved.preferences)
        return result_card(entry.attempt, entry.standing.streak, _caption(turn), look)
    if _reviews_a_win(turn):
        return puzzle.solution_picture(turn, turn.saved.game.moves)
    return puzzle.picture_of_a_miss(turn)


def _afterwards(turn: Turn) -> list[Button]:
    entry = turn.entry_as(FiveEntry)
    challenge, place = entry.challenge, entry.place
    buttons = puzzle.looking_back(turn) if entry.closed else []
    if entry.closed and place:
        buttons.append(Button(tr("Previous"), ids.KeepPlaying(entry.game_ids[place - 1], 0)))
    if place + 1 < len(challenge.puzzles):
        return [Button(tr("Next"), _next(entry, place + 1), ButtonStyle.success), *buttons]
    if entry.summing_up and (entry.closed or turn.saved.outcome != "won"):
        buttons = [control(turn.saved, tr("Last puzzle"), ids.KeepPlaying)]
    if entry.standing and not _shows_the_card(turn):
        buttons.insert(0, control(turn.saved, tr("My result"), ids.ShowResult))
    if entry.standing:
        buttons.insert(0, control(turn.saved, tr("Share"), ids.Share, ButtonStyle.success))
    table = ids.LeagueStandings(challenge.server_id, challenge.number)
    return [*buttons, Button(tr("Standings"), table), Button(tr("The ladder"), ids.OpenLadder())]


def _next(entry: FiveEntry, place: int) -> ids.ButtonId:
    challenge = entry.attempt.challenge
    if not entry.closed:
        return ids.NextOfFive(challenge.server_id, challenge.number)
    if place < len(entry.game_ids):
        return ids.KeepPlaying(entry.game_ids[place], 0)
    return ids.ReplayPuzzle(challenge.id, place)


MANNER = replace(
    puzzle.MANNER,
    caption=_caption,
    afterwards=_afterwards,
    ending=_ending,
    opening=_opening,
    picture=_picture,
)
