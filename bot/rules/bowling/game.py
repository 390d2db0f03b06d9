"""A game: the balls rolled so far, and the rack that stands now."""

from typing import NamedTuple

from bot.rules.bowling.rack import IllegalThrow, Rack, Throw, rack_cards
from bot.rules.bowling.score import PINS, Rolls, is_over


class Bowling(NamedTuple):
    deal: int
    rolls: Rolls
    rack: Rack
    racks: int = 1
    """How many racks have been set up so far, including the one that stands now."""
    first_ball: int | None = None
    """How many pins the first ball at this rack felled, or None until that ball has ended."""

    @classmethod
    def begin(cls, deal: int) -> "Bowling":
        return cls(deal, (), Rack.of(rack_cards(deal, 0)))

    @property
    def is_over(self) -> bool:
        return is_over(self.rolls)

    @property
    def felled(self) -> int:
        """How many pins the current ball has felled so far."""
        return PINS - len(self.rack.standing) - (self.first_ball or 0)

    def after(self, throw: Throw) -> "Bowling":
        """The game after a throw. Felling the last pin also ends the ball."""
        if foul := self.rack.foul(throw):
            raise IllegalThrow(foul, *throw)
        game = self._replace(rack=self.rack.after(throw))
        return game if game.rack.standing else game.end_ball()

    def end_ball(self) -> "Bowling":
        rolls = (*self.rolls, self.felled)
        if is_over(rolls):
            return self._replace(rolls=rolls)
        if self.first_ball is None and self.rack.standing:
            return self._replace(rolls=rolls, rack=self.rack.discarded(), first_ball=self.felled)
        return Bowling(self.deal, rolls, Rack.of(rack_cards(self.deal, self.racks)), self.racks + 1)
