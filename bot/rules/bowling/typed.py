"""Reading a typed throw: its pins, and then its ball."""

from contextlib import suppress

from bot.rules.bowling.rack import MOST_PINS, Foul, IllegalThrow, Rack, Throw
from bot.rules.errors import AbsentCard, AmbiguousCards, Fault, IllegalMove, RepeatedCard
from bot.rules.spelling import ENGLISH_ONLY, Named, Vocabulary, distinct_choices, named


def _adds_up(names: list[Named]) -> bool:
    """Whether one card, as the ball, ends in the same digit as the sum of the other cards."""
    total = sum(name.rank for name in names)
    return any((total - 2 * ball.rank) % 10 == 0 for ball in names) and len(names) > 1


def _is_several(rack: Rack, names: list[Named]) -> bool:
    """Whether the names look like several throws: two balls, or two groups that each add up.

    The sums are checked as well because the second throw's ball may still be hidden.
    """
    balls = {name for name in names if name.among(rack.balls) and not name.among(rack.standing)}
    sizes = range(2, MOST_PINS + 2)
    return (len(balls) > 1 and len(names) > 3) or any(
        _adds_up(names[:first]) and _adds_up(names[first : first + second])
        for first in sizes
        for second in sizes
    )


def read_throw(rack: Rack, text: str, vocabulary: Vocabulary = ENGLISH_ONLY) -> Throw:
    """The throw that a text names. The ball may come anywhere among the pins.

    If the text fits several legal throws, the card that was typed last is taken as the ball.
    """
    names = named(text, _adds_up, vocabulary)
    if not _is_several(rack, names):
        return _throw(rack, names)
    with suppress(IllegalThrow, AbsentCard, RepeatedCard):
        if not rack.foul(throw := _throw(rack, names)):
            return throw
    raise IllegalMove(Fault.TOO_MANY, ())


def _throw(rack: Rack, names: list[Named]) -> Throw:
    if not names:
        raise IllegalThrow(Foul.NO_BALL)
    if len(names) > MOST_PINS + 1:
        raise IllegalThrow(Foul.TOO_MANY_PINS)
    options = [name.among((*rack.standing, *rack.balls)) for name in names]
    if [] in options:
        raise AbsentCard(*names[options.index([])])
    readings = distinct_choices(options)
    if not readings:
        raise RepeatedCard(max(options, key=options.count)[0])
    throws = {
        Throw(tuple(sorted(set(cards) - {ball})), ball): ball == cards[-1]
        for cards in sorted(readings, key=lambda cards: cards[-1] in rack.balls)
        for ball in cards
        if set(cards).intersection(rack.balls) == {ball}
    }
    if not throws:
        raise IllegalThrow(Foul.NO_BALL)
    legal = [throw for throw in throws if not rack.foul(throw)]
    first, *others = (
        [throw for throw in legal if throws[throw]]
        or legal
        or [max(throws, key=throws.__getitem__)]
    )
    if others:
        used = [{*throw.pins, throw.ball} for throw in (first, *others)]
        raise AmbiguousCards(tuple(sorted(set.union(*used) - set.intersection(*used))))
    return first
