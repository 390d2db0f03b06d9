"""The public message of a contest."""

from discord import ButtonStyle

from bot.rules.variants import VARIANTS
from bot.services.contests.contests import Scoreboard
from bot.storage.games import Source
from bot.storage.lanes import BOWLING
from bot.ui import ids
from bot.ui.language import current, later, speaking, tr, tr_n
from bot.ui.ranking import table_line
from bot.ui.screens import Button, Screen
from bot.ui.words import assists, bold_name, duration, graded_title, players, stopped

_CAVEATS = {
    Source.CHOSEN: later("The challenger chose this deal."),
    Source.REPLAYED: later("The challenger had played this deal before."),
}


def contest_screen(scoreboard: Scoreboard, asker: int | None = None) -> Screen:
    """In the challenger's language, unless it is an asker's private copy."""
    with speaking(current() if asker else scoreboard.contest.language):
        return _screen(scoreboard, asker)


def _screen(scoreboard: Scoreboard, asker: int | None) -> Screen:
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
        closes = f"<t:{int(contest.closes_at)}:R>"
        invitation = later("Press Play to try the same cards. You get one attempt. Closes {time}.")
        lines.append(tr(later("Closes {time}.") if asker else invitation, time=closes))
    notes = [
        stopped(players(scoreboard.table.players)),
        tr("The highest score ranks first, then least time.")
        if bowling
        else tr("Most cards rank first, then fewest assists and least time."),
        tr("Deal `{deal}`. Just for fun: no points.", deal=terms.deal),
        tr(_CAVEATS[terms.source]) if terms.source in _CAVEATS else "",
    ]
    lines += [
        "",
        *(table_line(line, asker, scored=bowling) for line in scoreboard.table.lines),
        f"-# {' '.join(notes).strip()}",
    ]
    buttons = [
        Button(tr("Play"), ids.EnterContest(contest.id), ButtonStyle.success),
        Button(tr("Refresh"), ids.RefreshContest(contest.id)),
    ]
    return Screen("\n".join(lines), [] if asker or scoreboard.closed else [buttons])
