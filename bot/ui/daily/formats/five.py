"""The wording of a daily that is a set of five short puzzles."""

from bot.services.daily.attempts import Share
from bot.services.daily.posting import Post
from bot.storage.attempts import Attempt
from bot.ui.daily.formats.wording import Wording
from bot.ui.language import later, listed, tr
from bot.ui.words import duration, players, squares
from renderer import Bar

_RANKING = later("On equal points, less time on the solved puzzles ranks higher.")


def _solvers(post: Post) -> str:
    return tr(
        "Of {players}, the five puzzles were solved by {counts}.",
        players=players(post.previous_players),
        counts=listed(post.solvers),
    )


def _shared(share: Share) -> tuple[list[str], list[str]]:
    return [squares(share.attempt.marks)], [duration(share.attempt.result.seconds)]


def _bars(attempts: list[Attempt]) -> list[Bar]:
    if not (marks := "".join(each.marks for each in attempts)):
        return []
    solved = tr("solved {solved} of {all}", solved=marks.count("+"), all=len(marks))
    return [Bar(tr("The Five"), solved, marks.count("+") / len(marks))]


WORDING = Wording(
    game=lambda _: tr("The Five"),
    poster_title=lambda _: tr("The Five"),
    motto=later("One try at each"),
    invitation=later(
        "Five short puzzles, from easy to hard: the same for everyone, in private, with one "
        "try each. It takes about three minutes. Closes at {time}."
    ),
    points_rule=later(
        "Each puzzle solved earns 2 points. If you solve none, a move in each of the five earns 1."
    ),
    ranking_rule=_RANKING,
    tie_rule=_RANKING,
    secrets=lambda _: [],
    looking_back=_solvers,
    shared=_shared,
    bars=_bars,
)
