"""A review's pages: the move that mattered most, then the others, and last the chart."""

from dataclasses import replace

from discord import ButtonStyle

from bot.rules.chances import Judgement
from bot.rules.game import Game
from bot.rules.position import legal_moves
from bot.rules.review import Moment, Review
from bot.services.reviews import Reviewed
from bot.ui import ids
from bot.ui.board.cards import picture_of
from bot.ui.board.chart import chart_screen
from bot.ui.board.knots import plain_reason
from bot.ui.board.modes import caption
from bot.ui.board.scenes import Marks, look_of
from bot.ui.language import later, tr, tr_n
from bot.ui.screens import Button, Screen
from bot.ui.words import joined


def review_screen(reviewed: Reviewed, page: int = 0) -> Screen:
    moments, saved = _pages(reviewed.review), reviewed.turn.saved
    page = max(0, min(page, len(moments)))
    screen = _moment(reviewed, moments[page]) if page < len(moments) else _overview(reviewed)
    if moments:
        last = page == len(moments)
        steps = [
            Button(tr("Previous page"), ids.ReviewPage(saved.id, page - 1), disabled=not page),
            Button(f"{page + 1} / {len(moments) + 1}", ids.Empty(0), disabled=True),
            Button(tr("Next page"), ids.ReviewPage(saved.id, page + 1), ButtonStyle.primary, last),
        ]
        screen = replace(screen, rows=[*screen.rows, steps])
    return screen.in_words() if saved.preferences.text_only else screen


def _pages(review: Review) -> list[Moment]:
    """The moves that get a page: the most important first, and the rest in the order of play.

    The most important is the mistake that lost the last try, or else the costliest mistake, or else
    the move that lost by bad luck, or else the good move that was hardest to find.
    """

    def weight(moment: Moment) -> tuple[float, ...]:
        judgement = moment.judgement
        cost = judgement.cost if judgement.better else 0
        return bool(judgement.better), moment == turn, cost, moment.try_index, -judgement.standing

    turn = review.turning_point
    moments = sorted({*review.moments, turn} if turn else review.moments)
    first = max(moments, key=weight, default=None)
    return sorted(moments, key=lambda moment: moment != first)


def _ways_on(reviewed: Reviewed, try_index: int, moves: int) -> list[Button]:
    """ "Show solution" and "Try from here" after that many moves, if a win was still possible."""
    if moves >= reviewed.review.reach[try_index]:
        return []
    point = (reviewed.turn.saved.id, reviewed.first_try + try_index, moves)
    return [
        Button(tr("Show solution"), ids.ShowSolution(*point)),
        Button(tr("Try from here"), ids.TryFrom(*point)),
    ]


def _with(screen: Screen, reviewed: Reviewed, buttons: list[Button]) -> Screen:
    saved = reviewed.turn.saved
    if buttons and saved.free and saved.outcome == "stuck" and not saved.hint:
        cost = tr("Undo could still win this game, so a solution or a try counts as one assist.")
        screen = replace(screen, text=f"{screen.text}\n-# {cost}")
    return replace(screen, rows=[buttons] if buttons else [])


def _overview(reviewed: Reviewed) -> Screen:
    """The chart. Its buttons start from the last winnable position, or the deal after a win."""
    review = reviewed.review
    moves = 0 if review.tries[-1].position.won else max(0, review.reach[-1] - 1)
    return _with(chart_screen(reviewed), reviewed, _ways_on(reviewed, len(review.tries) - 1, moves))


def _moment(reviewed: Reviewed, moment: Moment) -> Screen:
    (try_index, index, judgement), saved = moment, reviewed.turn.saved
    whole, number = reviewed.review.tries[try_index], reviewed.first_try + try_index
    game, made, better = whole.rewound(index), whole.moves[index], judgement.better
    parts = [tr("**Try {number}, move {move}.**", number=number, move=index + 1)]
    wrong = tuple(card for card in made if better and card not in better)
    marks = Marks(ticked=better or made, crossed=wrong)
    buttons = _ways_on(reviewed, try_index, index)
    if not game.variant.open_piles:
        reach = reviewed.review.reach[try_index]
        parts += [_chance_words(joined(made), judgement), _luck(judgement, reach - index)]
    else:
        parts.append(_exact_words(game, joined(made), judgement))
        if better and (reason := plain_reason(whole.rewound(index + 1))):
            parts.append(f"\n**{tr('What it left:')}** {reason.words}")
            marks = marks._replace(lit=(*reason.cards, *made, *better))
        elif better:
            why = ids.ShowWhy(saved.id, number, index, ids.LAST_STEP)
            buttons.insert(0, Button(tr("Show why"), why))
    picture = picture_of(game, None, look_of(saved.preferences), caption(reviewed.turn), (), marks)
    return _with(Screen(" ".join(filter(None, parts)), picture=picture), reviewed, buttons)


def _exact_words(game: Game, made: str, judgement: Judgement) -> str:
    moves = len(legal_moves(game.position))
    share = tr_n(
        "Of {moves} moves, {count} kept the win.",
        "Of {moves} moves, {count} kept the win.",
        round(judgement.standing * moves),
        moves=moves,
    )
    if judgement.better:
        sentence = tr(
            "You played {made}, which lost the game. **{better}** wins.",
            made=made,
            better=joined(judgement.better),
        )
    else:
        sentence = tr(
            "Well found: **{made}**. {worse} would have lost.",
            made=made,
            worse=joined(judgement.worse),
        )
    return f"{sentence} {share}"


def _chance_words(made: str, judgement: Judgement) -> str:
    if not (judgement.better or judgement.worse):
        return tr("By what you could see, no move was clearly better than your {made}.", made=made)
    sentence = later(
        "Well chosen: **{made}** wins {chance} times in 100, but {other} only {other_chance}."
    )
    if judgement.better:
        sentence = later(
            "Your {made} wins {chance} times in 100, but **{other}** wins {other_chance}."
        )
    return tr(
        sentence,
        made=made,
        chance=round(100 * judgement.chance),
        other=joined(judgement.better or judgement.worse),
        other_chance=round(100 * judgement.other_chance),
    )


def _luck(judgement: Judgement, still_winnable: int) -> str:
    """A sentence for a good move that lost anyway, or for a mistake that made no difference.

    `still_winnable` counts the winnable positions from the one before the move. So 1 means that
    this move lost the game, and less than 1 that the game was already lost.
    """
    if not judgement.better:
        return tr("It lost all the same: that was bad luck.") if still_winnable == 1 else ""
    if still_winnable < 1:
        return tr("As luck had it, neither would have won.")
    return tr("By good luck, the game could still be won.") if still_winnable > 1 else ""
