"""The words on a board: what just happened, how it ended, and its caption."""

from bot.rules.game import Game
from bot.rules.solver import Verdict
from bot.services.daily.entries import Standing
from bot.services.daily.week import WORTH
from bot.services.modes import CONTEST, DAILY
from bot.services.play import Turn
from bot.ui.board.rulebook import opening
from bot.ui.language import later, tr, tr_n
from bot.ui.refusals import mistake_sentence
from bot.ui.words import duration, graded_title, joined, points, worth

_BEHIND = later("This board was behind, so that press changed nothing.")


def caption(turn: Turn) -> str:
    game = graded_title(turn.saved.game.variant, turn.saved.grade)
    if turn.entry is None:
        return tr("{game} · deal {deal}", game=game, deal=turn.saved.deal)
    if turn.mode is CONTEST:
        return contest_caption(game, late=turn.entry.late)
    name = tr("Daily #{number}: {game}", number=turn.entry.number, game=game)
    if turn.entry.removed:
        return f"{name} · {tr('removed from the standings by an admin')}"
    stakes = tr("closed, so unranked") if turn.entry.late else worth(WORTH[turn.saved.grade])
    return f"{name} · {stakes}"


def contest_caption(game: str, *, late: bool) -> str:
    name = tr("Challenge: {game}", game=game)
    return f"{name} · {tr('closed, so unranked')}" if late else name


def status(turn: Turn) -> str:
    saved = turn.saved
    if turn.taken_back or turn.rewound:
        return _going_back(turn)
    parts = [mistake_sentence(turn.mistake)] if turn.mistake else []
    if turn.behind:
        parts.append(tr(_BEHIND))
    if saved.selection:
        parts.append(tr("**{cards}** selected.", cards=joined(saved.selection)))
    if saved.hopeless:
        parts.append(tr("**No win is in reach from here**, but you can clear more."))
    if len(saved.hint) == 1:
        parts.append(tr("Hint: park {card}.", card=saved.hint[0]))
    elif saved.hint:
        parts.append(tr("Hint: take {cards}.", cards=joined(saved.hint)))
    if parts or saved.game.moves:
        return " ".join(parts) or last_move(saved.game)
    return opening(saved.game.position, pairs_first=turn.mode is DAILY)


def _going_back(turn: Turn) -> str:
    saved = turn.saved
    if turn.taken_back:
        done = tr("Took back {cards}.", cards=joined(turn.taken_back))
    elif saved.game.moves:
        done = tr(
            "Back at move {number}, where the win is in reach.", number=len(saved.game.moves) + 1
        )
    else:
        done = tr("Back at the deal.")
    if not saved.grade:
        return done
    return f"{done} {tr('Try {number}.', number=saved.try_number)}"


def last_move(game: Game) -> str:
    move, position = game.moves[-1], game.position
    if len(move) == 1 and position.reserve:
        return tr("Parked {card}.", card=move[0])
    left = game.history[-2].reserve + move if len(move) == 1 else move
    to_go = position.variant.goal - position.cleared
    return tr("Cleared {cards}. {left} to go.", cards=joined(left), left=to_go)


def ending(turn: Turn) -> str:
    parts = [tr(_BEHIND), _outcome(turn)] if turn.behind else [_outcome(turn)]
    if turn.verdict:
        parts.append(_verdict(turn.saved.game, turn.verdict))
    if turn.entry and turn.entry.removed:
        parts.append(tr("An admin has removed this result from the standings."))
    elif turn.entry and turn.entry.late:
        parts.append(tr("The challenge had closed, so this ending is unranked."))
    if turn.entry and turn.entry.standing:
        return f"{' '.join(parts)}\n{_standing(turn.entry.standing, turn.entry.closed)}"
    return " ".join(parts)


def _standing(standing: Standing, closed: bool) -> str:
    place = (
        later("Place **{place}** of {players}")
        if closed
        else later("Place **{place}** of {players} so far")
    )
    facts = [tr(place, place=standing.place, players=standing.players)]
    if standing.points is not None:
        facts.append(f"**{points(standing.points)}**")
    if standing.streak:
        facts.append(tr("🔥 streak of {days}", days=standing.streak))
    if standing.personal_best == "first":
        facts.append(tr("⭐ your first win of this kind"))
    elif standing.personal_best == "fastest":
        facts.append(tr("⭐ your fastest win of this kind"))
    return " · ".join(facts)


def _outcome(turn: Turn) -> str:
    saved = turn.saved
    time = duration((saved.ended_at or 0) - saved.started_at)
    cleared, goal = saved.game.position.cleared, saved.game.variant.goal
    match saved.outcome:
        case "won" if saved.assists:
            return tr_n(
                "🎉 **You won** in {time}, with {count} assist!",
                "🎉 **You won** in {time}, with {count} assists!",
                saved.assists,
                time=time,
            )
        case "won":
            return tr("🎉 **You won** in {time}, with no assists!", time=time)
        case "stuck":
            return tr(
                "**No moves left**, with {cards} of {goal} cleared.", cards=cleared, goal=goal
            )
    return tr("**You gave up**, with {cards} of {goal} cleared.", cards=cleared, goal=goal)


def _verdict(game: Game, verdict: Verdict) -> str:
    if verdict.slip and not game.variant.open_piles:
        return tr(
            "This deal could have been won by someone who knew the hidden cards: in hindsight, "
            "it slipped at move {number} ({cards}). Review judges by what you could see.",
            number=verdict.slip,
            cards=joined(game.moves[verdict.slip - 1]),
        )
    if verdict.slip:
        return tr(
            "This deal could have been won: it slipped at move {number} ({cards}).",
            number=verdict.slip,
            cards=joined(game.moves[verdict.slip - 1]),
        )
    if verdict.still_winnable:
        return tr("It could still have been won from here.")
    if verdict.best.won:
        return tr("This deal could have been won; where it slipped is unknown.")
    if not verdict.best.exact:
        return tr("Whether this deal could be won is unknown: too many lines to search.")
    if (most := verdict.best.cleared) > game.position.cleared:
        return tr("This deal could not be won; the best play clears {cards}.", cards=most)
    return tr("This deal could not be won, and nobody could have cleared more.")
