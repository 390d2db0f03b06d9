"""The words on a board: what just happened, and how it ended."""

from bot.rules.game import Game
from bot.rules.solver import Verdict
from bot.services.modes.contest import ContestEntry
from bot.services.modes.daily import Entry, Standing
from bot.services.play import Turn
from bot.ui.board.knots import reason_in_play
from bot.ui.board.scenes import NO_MARKS, Marks
from bot.ui.language import later, tr, tr_n
from bot.ui.refusals import mistake_sentence
from bot.ui.words import dotted, duration, joined, points

_BEHIND = later("This board was out of date, so that press changed nothing.")


def contest_caption(game: str, *, late: bool) -> str:
    name = tr("Challenge: {game}", game=game)
    return f"{name} · {tr('closed, so unranked')}" if late else name


def no_second_attempt(_: Turn) -> str:
    return tr("**Give up this game?** You get no second attempt.")


def news(turn: Turn) -> str:
    """What the last press did, in words. It is empty on a board that has just been dealt."""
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
    if turn.tip == "hints peek":
        parts.append(f"\n-# {tr('A hint sees the hidden cards, so it knows more than you can.')}")
    return " ".join(parts) or (last_move(saved.game) if saved.game.moves else "")


def news_and_knot(turn: Turn) -> str:
    if reason := reason_in_play(turn.saved.game):
        return f"{news(turn)}\n{tr('⚠️ **This try is lost.**')} {reason.words}"
    return news(turn)


def pointers(turn: Turn) -> Marks:
    """The cards to highlight: those of a hint, or those of a knot that the last move made."""
    saved, game = turn.saved, turn.saved.game
    if saved.hint and not saved.outcome:
        return Marks(ticked=saved.hint, lit=saved.hint)
    if (reason := reason_in_play(game)) and not reason_in_play(game.undone()):
        return Marks(lit=reason.cards)
    return NO_MARKS


def _going_back(turn: Turn) -> str:
    saved = turn.saved
    if not turn.rewound:
        done = tr("Took back {cards}.", cards=joined(turn.taken_back))
    elif turn.taken_back:
        done = tr(
            "Back at move {number}, where the win is in reach. Last time, {cards} lost it.",
            number=len(saved.game.moves) + 1,
            cards=joined(turn.taken_back),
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
    to_go = position.goal - position.cleared
    return tr("Cleared {cards}. {left} to go.", cards=joined(left), left=to_go)


def how_it_ended(turn: Turn) -> str:
    parts = [tr(_BEHIND), _outcome(turn)] if turn.behind else [_outcome(turn)]
    if turn.verdict:
        parts.append(_verdict(turn.saved.game, turn.verdict))
    if turn.tip == "one press":
        tip = tr("To play faster, let one press take both a card and its only partner.")
        parts.append(f"\n-# {tip}")
    return " ".join(parts)


def ranked_ending(turn: Turn, entry: Entry | ContestEntry) -> str:
    text = how_it_ended(turn)
    if entry.late:
        late = later("The challenge had closed, so this ending is unranked.")
        if isinstance(entry, Entry):
            late = later("The daily had closed, so this ending is unranked.")
        return f"{text} {tr(late)}"
    return f"{text}\n{standing_line(entry.standing, entry.closed)}" if entry.standing else text


def standing_line(standing: Standing, closed: bool) -> str:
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
    if standing.spare:
        facts.append(tr("🛟 a spare day in hand"))
    if standing.personal_best == "first":
        facts.append(tr("⭐ your first win of this kind"))
    elif standing.personal_best == "fastest":
        facts.append(tr("⭐ your fastest win of this kind"))
    return dotted(facts)


def _outcome(turn: Turn) -> str:
    saved = turn.saved
    time = duration((saved.ended_at or 0) - saved.started_at)
    cleared, goal = saved.game.position.cleared, saved.game.position.goal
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
    if verdict.slip and verdict.luck:
        return tr(
            "This deal could have been won by someone who knew the hidden cards. Move {number} "
            "({cards}) lost it, but was sound by what you could see: that was bad luck.",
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
