"""The messages of Bowling Solitaire: the lane, the rules and the statistics."""

from discord import ButtonStyle

from bot.rules.bowling.rack import ROWS, last_digit
from bot.rules.bowling.score import frames, next_ball, score
from bot.services.bowling import Bowled, Figures
from bot.storage.games import Source
from bot.storage.lanes import Lane
from bot.storage.preferences import Preferences
from bot.ui import ids
from bot.ui.board.scenes import look_of
from bot.ui.board.sheets import sheet_screen
from bot.ui.board.status import contest_caption, standing_line
from bot.ui.bowling.scenes import describe_lane, lane_scene
from bot.ui.language import later, number, tr, tr_n
from bot.ui.refusals import foul_sentence
from bot.ui.screens import Button, Picture, Screen
from bot.ui.words import bold_name, joined
from renderer import Bar, Sheet, Tile, draw_lane

_PERFECT = 300
_SOURCES = {
    Source.RANDOM: later("Random deals"),
    Source.CHOSEN: later("Deals by number"),
}


def lane_screen(bowled: Bowled, player: str | None = None, *, asking: bool = False) -> Screen:
    """The message of a game of bowling. Give `player` to name them on a message that others see.

    With `asking`, it asks whether the player really wants to give up.
    """
    lane, game = bowled.lane, bowled.lane.game
    ended, look = bool(lane.ended_at), look_of(lane.preferences)
    if ended:
        text, rows = _ending(bowled), [_afterwards(bowled)]
    elif asking:
        text, rows = _giving_up(bowled)
    else:
        text, rows = _status(bowled), _cards(lane)
    if player is not None:
        line = later("{name} bowled") if ended else later("{name} is bowling")
        text += f"\n-# {tr(line, name=bold_name(player))}"
    picture = Picture(
        lambda: draw_lane(lane_scene(game, ended, look)),
        lambda: describe_lane(game, ended),
        _caption(bowled),
        (lane.id, lane.revision, look),
        quick=True,
    )
    screen = Screen(text, rows, picture)
    return screen.in_words() if lane.preferences.text_only else screen


def _caption(bowled: Bowled) -> str:
    game = tr("Bowling Solitaire")
    if bowled.contest_id is None:
        return tr("{game} · deal {deal}", game=game, deal=bowled.lane.game.deal)
    return contest_caption(game, late=bowled.late)


def _ending(bowled: Bowled) -> str:
    game = bowled.lane.game
    sentence = later("**You gave up**, with a score of {score}.")
    if game.is_over:
        sentence = later("🎳 Final score: **{score}**")
    lines = [tr(sentence, score=score(game.rolls))]
    if bowled.standing:
        lines.append(standing_line(bowled.standing, bowled.closed))
    elif bowled.late:
        lines.append(tr("The challenge had closed, so this ending is unranked."))
    return "\n".join(lines)


def _giving_up(bowled: Bowled) -> tuple[str, list[list[Button]]]:
    question = later("**Give up this game?** An unfinished game is not in your statistics.")
    if bowled.contest_id:
        question = later("**Give up this game?** You get no second attempt.")
    answers = [
        Button(tr("Yes, give up"), ids.ResignLane(bowled.lane.id), ButtonStyle.danger),
        Button(tr("Keep playing"), ids.KeepBowling(bowled.lane.id)),
    ]
    return tr(question), [answers]


def _status(bowled: Bowled) -> str:
    game, held = bowled.lane.game, bowled.lane.selection
    frame, ball = next_ball(game.rolls)
    parts = [_news(bowled), tr("Frame {frame}, ball {ball}.", frame=frame, ball=ball)]
    if held:
        parts.append(
            tr(
                "**{cards}** selected: that needs a ball card ending in **{digit}**.",
                cards=joined(held),
                digit=last_digit(held),
            )
        )
    if not any(game.rack.throws()):
        parts.append(tr("**No throw remains:** press End ball."))
    elif not (held or bowled.lane.begun):
        parts.append(
            tr("Press 1 to 3 touching pins, then a ball card with the last digit of their sum.")
        )
    return " ".join(filter(None, parts))


def _news(bowled: Bowled) -> str:
    rolls = bowled.lane.game.rolls
    if bowled.foul:
        return f"⚠️ {foul_sentence(bowled.foul)}"
    if not bowled.ended_a_ball:
        return tr("Felled {cards}.", cards=joined(bowled.thrown.pins)) if bowled.thrown else ""
    match frames(rolls)[-1].marks[-1]:
        case "X":
            return tr("🎳 **Strike!**")
        case "/":
            return tr("🎳 **Spare!**")
    return tr_n("That ball felled {count} pin.", "That ball felled {count} pins.", rolls[-1])


def _blank(number: int) -> Button:
    return Button("·", ids.Empty(number), disabled=True)


def _cards(lane: Lane) -> list[list[Button]]:
    game, reach = lane.game, lane.game.rack.in_reach

    def pin(place: int) -> Button:
        if (card := game.rack.pins[place]) is None:
            return _blank(place)
        if card in lane.selection:
            return Button(f"✓ {card}", ids.ReleasePin(lane.id, card), ButtonStyle.success)
        style = ButtonStyle.primary if place in reach else ButtonStyle.secondary
        return Button(str(card), ids.Bowl(lane.id, game.racks, card), style)

    balls = [
        Button(str(pile[0]), ids.Bowl(lane.id, game.racks, pile[0]), ButtonStyle.danger)
        if pile
        else _blank(number)
        for number, pile in enumerate(game.rack.piles, start=len(game.rack.pins))
    ]
    end = Button(tr("End ball"), ids.EndBall(lane.id, len(game.rolls)))
    *back, front = ([pin(place) for place in row] for row in ROWS)
    # A message has only five rows, so the controls go beside the front pin.
    controls = [
        Button(tr("Rules"), ids.BowlingRules(True)),
        Button(tr("Give up"), ids.GiveUpLane(lane.id)),
    ]
    return [*back, [*front, *controls], [*balls, end]]


def _afterwards(bowled: Bowled) -> list[Button]:
    lane = bowled.lane
    if bowled.contest_id:
        return [Button(tr("Standings"), ids.ContestStandings(bowled.contest_id))]
    buttons = [Button(tr("New game"), ids.BowlAgain(lane.id), ButtonStyle.primary)]
    if lane.game.is_over:
        buttons.append(Button(tr("Challenge"), ids.BowlingChallenge(lane.id), ButtonStyle.success))
    return buttons


def leaving_question(old: Lane, deal: int | None, private: bool) -> Screen:
    frame, _ = next_ball(old.game.rolls)
    answers = [
        Button(tr("Resume"), ids.MyLane(), ButtonStyle.primary),
        Button(tr("New game"), ids.LeaveLane(old.id, deal or 0, private), ButtonStyle.danger),
    ]
    return Screen(
        tr("You have a game of bowling going, in frame {frame}. Leave it?", frame=frame), [answers]
    )


def rules_screen(*, typed: bool = True) -> Screen:
    lines = [
        tr("Ten cards stand as pins. The red buttons are the tops of three piles of ball cards."),
        tr(
            "Press 1 to 3 pins that touch one another, then a ball card with the last digit of "
            "their sum: 9 + 5 is 14, so it takes a 4. An ace is 1, and a 10 ends in 0."
        ),
        tr(
            "While all pins stand, you can't hit the back row, or the middle pin alone. After "
            "that, one of your pins must touch the place of a fallen one. Pins in reach are "
            "white, with blue buttons."
        ),
        tr(
            "Throw as often as you can, then press **End ball**, which discards the top of each "
            "pile. A ball is all your throws until then, and a frame has two. There is no undo."
        ),
        tr(
            "Each pin scores 1. All ten with the first ball is a strike (X), which adds your next "
            "two balls; with the second, a spare (/), which adds the next one. After ten frames, "
            "random play averages 88."
        ),
    ]
    if typed:
        lines += [
            tr("You can also type, with `/bowling pick`: the pins and then a ball card, or `end`.")
        ]
    return Screen("\n".join([f"**{tr('Bowling Solitaire')}**", *(f"- {line}" for line in lines)]))


def figures_screen(figures: dict[Source, Figures], name: str, preferences: Preferences) -> Screen:
    all_of = figures.values()
    games = sum(each.games for each in all_of)
    average = sum(each.average * each.games for each in all_of) / max(1, games)
    tiles = (
        Tile(tr("Games"), number(games)),
        Tile(tr("Average"), number(round(average, 1))),
        Tile(tr("Best"), number(max((each.best for each in all_of), default=0))),
        Tile(tr("Strikes"), number(sum(each.strikes for each in all_of))),
        Tile(tr("Spares"), number(sum(each.spares for each in all_of))),
    )
    bars = tuple(
        Bar(
            tr(label),
            tr("best {score}", score=figures[source].best),
            figures[source].best / _PERFECT,
        )
        for source, label in _SOURCES.items()
        if source in figures
    )
    sheet = Sheet(tr("Bowling Solitaire"), tiles, bars, look_of(preferences))
    return sheet_screen(tr("Statistics for {name}", name=bold_name(name)), sheet, preferences)
