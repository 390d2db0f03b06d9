"""The wording of a daily that is one whole deal."""

from statistics import fmean

from bot.rules.grades import Grade
from bot.services.daily.attempts import Share
from bot.services.daily.formats import WHOLE_DEAL
from bot.services.daily.posting import DailyPost
from bot.services.daily.summaries import DealSummary, Summary
from bot.storage.attempts import Attempt, Result
from bot.storage.challenges import Challenge
from bot.storage.standings import Line
from bot.ui.board.rulebook import DAILY_POINTS, DAILY_RANKING
from bot.ui.daily.formats.roll import Roll, names_of
from bot.ui.daily.formats.wording import Wording
from bot.ui.language import later, number, tr, tr_n
from bot.ui.ranking import table_line
from bot.ui.screens import Screen
from bot.ui.words import (
    GRADES,
    assists,
    days_in_a_row,
    dotted,
    duration,
    graded_title,
    points,
    title,
    worth,
)
from renderer import Bar

_SQUARES, _ROWS = 10, 6


def _invitation(post: DailyPost) -> list[str]:
    what = tr(
        "One deal for everyone, and one private attempt each. It can be won without guessing."
    )
    return [" ".join([what, *days_in_a_row(post.days_in_a_row)])]


def _game(challenge: Challenge) -> str:
    return graded_title(challenge.variant, challenge.grade)


def _has_won(day: Summary, line: Line) -> bool:
    return isinstance(line.score, Result) and line.score.cleared >= day.challenge.variant.goal


_ROLL = Roll(table_line, _has_won, lambda lines: [tr("Solved: {names}", names=names_of(lines))])


def _looking_back(post: DailyPost, heading: str) -> list[str]:
    assert isinstance(post.last, DealSummary)
    return _ROLL.looking_back(post, heading, _solve_rate(post.last))


def _table(post: DailyPost, heading: str) -> list[str]:
    """The week's leaders, and then the day's players.

    The leaders are left out of a closed post, and on a week's first day, when they would only
    repeat the day's table.
    """
    assert isinstance(post.today, DealSummary)
    leaders, lines = post.today.leaders, _ROLL.today(post, heading)
    if leaders and post.last and not (post.closed or "week" in post.champions):
        lines.insert(0, dotted([f"**{tr('This week')}**", names_of(leaders)]))
    return lines


def _solve_rate(day: DealSummary) -> str:
    wins = day.wins
    solved, first, second = sum(wins.values()), wins.get(1, 0), wins.get(2, 0)
    tries = [
        (later("{players} on the first try"), first),
        (later("{players} on the second"), second),
        (later("{players} on a later try"), solved - first - second),
    ]
    rate = tr_n(
        "{count} of {players} solved it",
        "{count} of {players} solved it",
        solved,
        players=day.table.players,
    )
    return dotted(
        [_game(day.challenge), rate, *(tr(words, players=count) for words, count in tries if count)]
    )


def _row(cleared: int, goal: int) -> str:
    filled = cleared * _SQUARES // goal
    square = "🟩" if cleared >= goal else "🟨"
    return f"{square * filled}{'⬛' * (_SQUARES - filled)} {cleared}/{goal}"


def _shared(share: Share) -> Screen:
    attempt, result = share.attempt, share.attempt.result
    facts = [points(attempt.points)]
    if WHOLE_DEAL.won(attempt) and attempt.try_number > 1:
        facts.append(tr("try {number}", number=attempt.try_number))
    if result.cleared:
        facts += [duration(result.seconds), assists(result.assists)]
    if share.gave_up:
        facts.append(tr("gave up"))
    if share.streak:
        facts.append(tr("🔥 streak of {days}", days=share.streak))
    reached = (share.reached or [result.cleared])[-_ROWS:]
    rows = [_row(cleared, attempt.challenge.variant.goal) for cleared in reached]
    return Screen("\n".join([*rows, " · ".join(facts)]))


def _bars(attempts: list[Attempt]) -> list[Bar]:
    return [
        _bar(grade, played)
        for grade in (None, *Grade)
        if (played := [each for each in attempts if each.challenge.grade is grade])
    ]


def _bar(grade: Grade | None, played: list[Attempt]) -> Bar:
    label, wins = tr(GRADES[grade]) if grade else tr("ungraded"), [*filter(WHOLE_DEAL.won, played)]
    if wins:
        tries = round(fmean(attempt.try_number for attempt in wins), 1)
        label = tr("{grade} · tries a win: {tries}", grade=label, tries=number(tries))
    won = tr("won {wins} of {games}", wins=len(wins), games=len(played))
    return Bar(label, won, len(wins) / len(played))


WORDING = Wording(
    game=_game,
    poster_title=lambda challenge: title(challenge.variant),
    motto=later("One deal, one attempt"),
    stakes=lambda challenge: [worth(WHOLE_DEAL.worth(challenge))],
    invitation=_invitation,
    looking_back=_looking_back,
    table=_table,
    points_rule=DAILY_POINTS,
    ranking_rule=DAILY_RANKING,
    tie_rule=later("On equal points, fewer assists rank higher, and then less time."),
    secrets=lambda challenge: [tr("deal `{deal}`", deal=challenge.deal)],
    shared=_shared,
    bars=_bars,
)
