"""The public message of a contest."""

from itertools import chain, repeat

from discord import ButtonStyle

from bot.rules.game import read_game
from bot.rules.variants import VARIANTS
from bot.services.contests.contests import Scoreboard
from bot.storage.contests import Roll
from bot.storage.games import Source
from bot.storage.lanes import BOWLING
from bot.ui import ids
from bot.ui.board.cards import picture_of
from bot.ui.language import current, later, speaking, tr, tr_n
from bot.ui.ranking import table_line
from bot.ui.screens import Button, Rows, Screen, fullest
from bot.ui.words import (
    and_more,
    assists,
    bold_name,
    duration,
    from_now,
    graded_title,
    players,
    shown_name,
    stopped,
)

_CAVEATS = {
    Source.CHOSEN: later("The challenger chose this deal."),
    Source.REPLAYED: later("The challenger had played this deal before."),
}


def contest_screen(scoreboard: Scoreboard, asker: int | None = None) -> Screen:
    """The contest's message, in the challenger's language.

    With `asker`, it is that player's private copy instead: in their language, and with no buttons.
    """
    with speaking(current() if asker else scoreboard.contest.language):
        if not scoreboard.contest.terms.rung:
            return _deal_screen(scoreboard, asker)
        most = max(len(scoreboard.solved.names), len(scoreboard.missed.names))
        return fullest(lambda names: _puzzle_screen(scoreboard, names, asker), most)


def _puzzle_screen(scoreboard: Scoreboard, most_names: int, asker: int | None) -> Screen:
    """The picture is always the puzzle's start, so the message never shows a move."""
    contest, challenger, terms = scoreboard.contest, scoreboard.challenger, scoreboard.contest.terms
    heading = later("⚔️ {name} set this rung {rung} puzzle.")
    if challenger and challenger.result.cleared:
        heading = later("⚔️ {name} solved this rung {rung} puzzle. Can you?")
    elif challenger:
        heading = later("⚔️ {name} missed this rung {rung} puzzle. Can you solve it?")
    lines = [tr(heading, name=bold_name(challenger.name if challenger else ""), rung=terms.rung)]
    for mark, roll in (("✅", scoreboard.solved), ("❌", scoreboard.missed)):
        lines += [f"{mark} {_names(roll, most_names)}"] if roll.players else []
    small_print = tr("This challenge has closed.")
    if not scoreboard.closed:
        invitation = later("You get one private, unrated try. Closes {time}.")
        small_print = tr(invitation, time=from_now(contest.closes_at))
    game = read_game(VARIANTS[terms.game], terms.start or "")
    rung = tr("Rung {number}", number=terms.rung)
    picture = picture_of(game, None, version=(contest.id,), heading=rung)
    return Screen("\n".join([*lines, f"-# {small_print}"]), _buttons(scoreboard, asker), picture)


def _names(roll: Roll, most: int) -> str:
    names = ", ".join(map(shown_name, shown := roll.names[:most], chain(roll.namesakes, repeat(1))))
    return f"{names} {and_more(left_out)}" if (left_out := roll.players - len(shown)) else names


def _deal_screen(scoreboard: Scoreboard, asker: int | None) -> Screen:
    contest, challenger, terms = scoreboard.contest, scoreboard.challenger, scoreboard.contest.terms
    name = bold_name(challenger.name if challenger else "")
    bowling = terms.game == BOWLING
    game = tr("Bowling Solitaire") if bowling else graded_title(VARIANTS[terms.game], terms.grade)
    lines = [tr("⚔️ {name} challenges you to **{game}**!", name=name, game=game)]
    if challenger and bowling:
        lines.append(tr("To beat: a score of {score}", score=challenger.result.cleared))
    elif challenger:
        cleared, helped, seconds = challenger.result
        result = tr_n("To beat: {count} card cleared", "To beat: {count} cards cleared", cleared)
        lines.append(f"{result} · {assists(helped)} · {duration(seconds)}")
    if scoreboard.closed:
        lines.append(tr("This challenge has closed."))
    else:
        closes = from_now(contest.closes_at)
        invitation = later("Press Play to try the same cards. You get one attempt. Closes {time}.")
        lines.append(tr(later("Closes {time}.") if asker else invitation, time=closes))
    notes = [
        stopped(players(scoreboard.table.players)),
        tr("A higher score ranks higher. Ties go to the faster player.")
        if bowling
        else tr("More cards cleared rank higher. Ties go to fewer assists, then less time."),
        tr("Deal `{deal}`. Just for fun: no points.", deal=terms.deal),
        tr(_CAVEATS[terms.source]) if terms.source in _CAVEATS else "",
        tr("The challenger used One-press pairs, so you may too: see `/elevens settings`.")
        if terms.one_press and not scoreboard.closed
        else "",
    ]
    lines += [
        "",
        *(table_line(line, asker, scored=bowling) for line in scoreboard.table.lines),
        f"-# {' '.join(filter(None, notes))}",
    ]
    return Screen("\n".join(lines), _buttons(scoreboard, asker))


def _buttons(scoreboard: Scoreboard, asker: int | None) -> Rows:
    play = Button(tr("Play"), ids.EnterContest(scoreboard.contest.id), ButtonStyle.success)
    refresh = Button(tr("Refresh"), ids.RefreshContest(scoreboard.contest.id))
    return [] if asker or scoreboard.closed else [[play, refresh]]
