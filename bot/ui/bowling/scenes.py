"""A game of bowling as a scene for the renderer, and in words. Neither has a face-down card."""

from bot.rules.bowling.game import Bowling
from bot.rules.bowling.rack import ROWS
from bot.rules.bowling.score import FRAMES, frames, next_ball, score
from bot.ui.board.scenes import face_of
from bot.ui.language import listed, tr
from bot.ui.words import card_name
from renderer import BallPile, FrameBox, LaneScene, Look, Pin


def lane_scene(game: Bowling, ended: bool, look: Look) -> LaneScene:
    rack, reach = game.rack, game.rack.in_reach
    boxes = [
        FrameBox(marks, "" if total is None else str(total)) for marks, total in frames(game.rolls)
    ]
    boxes += [FrameBox()] * (FRAMES - len(boxes))
    banner = None
    if ended:
        banner = (tr("Final score") if game.is_over else tr("You gave up"), str(score(game.rolls)))
    else:
        frame, _ = next_ball(game.rolls)
        boxes[frame - 1] = boxes[frame - 1]._replace(current=True)
    pins = [pin and Pin(face_of(pin), place in reach) for place, pin in enumerate(rack.pins)]
    piles = [BallPile(face_of(p[0]) if p and not ended else None, len(p)) for p in rack.piles]
    rows = tuple(tuple(pins[place] for place in row) for row in ROWS)
    return LaneScene(tr("Bowling Solitaire"), tuple(boxes), rows, tuple(piles), banner, look)


def describe_lane(game: Bowling, ended: bool) -> str:
    rack, lines = game.rack, []
    if not ended:
        for number, row in enumerate(ROWS, start=1):
            pins = [card_name(pin) if (pin := rack.pins[place]) else tr("fallen") for place in row]
            lines.append(tr("Row {number}: {cards}.", number=number, cards=", ".join(pins)))
        reach = [pin for place in sorted(rack.in_reach) if (pin := rack.pins[place])]
        lines.append(tr("In reach: {cards}.", cards=listed(reach)))
        balls = [
            tr("{card} (pile of {cards})", card=card_name(pile[0]), cards=len(pile))
            if pile
            else tr("empty")
            for pile in rack.piles
        ]
        lines.append(tr("Ball cards: {cards}.", cards=", ".join(balls)))
    if sheet := frames(game.rolls):
        marks = ", ".join(" ".join(frame.marks) for frame in sheet)
        lines.append(tr("Frames: {marks}. Score: {score}.", marks=marks, score=score(game.rolls)))
    return "\n".join(lines) or tr("No ball was rolled.")
