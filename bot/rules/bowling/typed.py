"""Reading a typed throw: its pins, and then its ball."""

from bot.rules.bowling.rack import MOST_PINS, Foul, IllegalThrow, Rack, Throw
from bot.rules.errors import AbsentCard, AmbiguousCards, RepeatedCard
from bot.rules.spelling import ENGLISH_ONLY, Named, Vocabulary, distinct_choices, named


def _adds_up(names: list[Named]) -> bool:
    """One of them ends in the same digit as the sum of the others."""
    total = sum(name.rank for name in names)
    return any((total - 2 * ball.rank) % 10 == 0 for ball in names) and len(names) > 1


def read_throw(rack: Rack, text: str, vocabulary: Vocabulary = ENGLISH_ONLY) -> Throw:
    """The ball may stand anywhere, unless only its place can tell it from a pin."""
    names = named(text, _adds_up, vocabulary)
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
