"""The board of an attempt at the daily."""

from dataclasses import replace

from discord import ButtonStyle

from bot.services.modes.daily import Entry
from bot.services.modes.scoring import WORTH, points_of
from bot.services.play import Turn
from bot.ui import ids
from bot.ui.board.controls import control, looking_back
from bot.ui.board.modes.manner import Manner
from bot.ui.board.rulebook import opening
from bot.ui.board.status import how_it_ended, no_second_attempt, ranked_ending
from bot.ui.language import tr
from bot.ui.screens import Button
from bot.ui.words import graded_title, points, worth


def _caption(turn: Turn) -> str:
    saved, entry = turn.saved, turn.entry_as(Entry)
    game = graded_title(saved.game.variant, saved.grade)
    name = tr("Daily #{number}: {game}", number=entry.number, game=game)
    if entry.removed:
        return f"{name} · {tr('removed from the standings by an admin')}"
    return f"{name} · {tr('closed, so unranked') if entry.late else worth(WORTH[saved.grade])}"


def _ending(turn: Turn) -> str:
    if (entry := turn.entry_as(Entry)).removed:
        return f"{how_it_ended(turn)} {tr('An admin has removed this result from the standings.')}"
    saved, text = turn.saved, ranked_ending(turn, entry)
    if saved.outcome != "stuck" or entry.closed or entry.late:
        return text
    best = points_of(replace(saved, outcome="won", assists=saved.assists + 1))
    return f"{text}\n{tr('Another try can still earn {points}.', points=points(best))}"


def _afterwards(turn: Turn) -> list[Button]:
    entry = turn.entry_as(Entry)
    controls = looking_back(turn, reviewable=entry.reviewable)
    if entry.standing:
        controls.append(control(turn.saved, tr("Share"), ids.Share, ButtonStyle.primary))
    return [*controls, Button(tr("Standings"), ids.LeagueStandings(entry.league_id, entry.number))]


MANNER = Manner(
    _caption,
    no_second_attempt,
    _afterwards,
    _ending,
    opening=lambda turn: opening(turn.saved.game.position, pairs_first=True),
)
