"""The lesson: a few guided moves on a real board.

A player's progress is kept only in memory, and changes no saved game or statistic.
"""

from collections import OrderedDict
from typing import NamedTuple

from discord import ButtonStyle

from bot.rules.cards import DECK, Card, Cards, read_cards
from bot.rules.errors import IllegalMove
from bot.rules.game import Game
from bot.rules.position import legal_moves
from bot.rules.selection import press
from bot.rules.variants import ELEVENS, ELEVENS_RESERVE, Variant
from bot.services.profiles import Profiles
from bot.storage.preferences import Preferences
from bot.ui import ids
from bot.ui.board.cards import card_button, grid, picture_of
from bot.ui.board.scenes import look_of
from bot.ui.desk import Buttons
from bot.ui.edits import Edits
from bot.ui.language import later, listed, tr
from bot.ui.refusals import mistake_sentence
from bot.ui.reply import Reply
from bot.ui.screens import Button, Screen
from bot.ui.words import joined

_MOST_LESSONS = 1000


def _stacked(variant: Variant, codes: str) -> Game:
    top = read_cards(codes)
    return Game.replay(variant, (*top, *(card for card in DECK if card not in top)))


# These decks are ordered so that the only legal moves are those that each step teaches.
_PAIRS = _stacked(ELEVENS, "4C 7S KD 9H AD JS 6H TC 3C  9C 6D QH 3D")
_RESERVE = _stacked(ELEVENS_RESERVE, "9H 3D 6S 9D JC 3S 6C AH AS  QD KS")
_STEPS = (
    later("Two cards that add up to 11 leave the board. Press {cards}."),
    later(
        "The gaps were filled from the **talon**, the face-down stack. "
        "Now find a pair yourself. An ace counts as 1."
    ),
    later(
        "Jacks, queens and kings are **court cards**. They make no pairs: "
        "one of each leave together. Press {cards}."
    ),
    later(
        "One last thing. The daily and the puzzles add a **reserve**, where a court card waits "
        "for the other two. Press {cards} to park it."
    ),
    later("Parking it brought a new card. Park {cards} too."),
    later("One more fills the reserve, and all three leave. Press {cards}."),
)
_PAIR_STEPS = 3


class _Progress(NamedTuple):
    step: int = 0
    game: Game = _PAIRS
    selection: Cards = ()
    mistake: IllegalMove | None = None

    def after(self, card: Card) -> "_Progress":
        if card in self.selection:
            return _Progress(self.step, self.game, tuple(c for c in self.selection if c != card))
        selection, move, mistake = press(self.game.position, self.selection, card)
        if move is None:
            return _Progress(self.step, self.game, () if mistake else selection, mistake)
        step = self.step + 1
        return _Progress(step, _RESERVE if step == _PAIR_STEPS else self.game.after(move))


class Lessons:
    def __init__(self, profiles: Profiles) -> None:
        self._profiles = profiles
        self._edits = Edits()
        self._by_message: OrderedDict[int, _Progress] = OrderedDict()

    @property
    def buttons(self) -> Buttons:
        return {ids.Learn: self._press, ids.LessonCard: self._press}

    async def _press(self, reply: Reply, pressed: ids.Learn | ids.LessonCard) -> None:
        """Start or continue the lesson. A lesson that a restart has forgotten begins again."""
        message = reply.interaction.message
        assert message is not None
        preferences = await self._profiles.of(reply.user_id)
        progress = self._by_message.pop(message.id, None)
        if progress is None or isinstance(pressed, ids.Learn):
            progress = _Progress()
        elif progress.step < len(_STEPS):
            progress = progress.after(pressed.card)
        self._by_message[message.id] = progress
        if len(self._by_message) > _MOST_LESSONS:
            self._by_message.popitem(last=False)
        await self._edits.show(reply, _screen(progress, preferences))


def _screen(progress: _Progress, preferences: Preferences) -> Screen:
    step, game, selection, mistake = progress
    if step == len(_STEPS):
        return _farewell()
    lines = [tr(_STEPS[step], cards=listed(legal_moves(game.position)[0]))]
    if mistake:
        lines.append(mistake_sentence(mistake))
    elif selection:
        lines.append(tr("**{cards}** selected.", cards=joined(selection)))

    def button_for(card: Card) -> Button:
        return card_button(game, card, ids.LessonCard(card), selected=card in selection)

    caption = tr("Lesson · step {step} of {steps}", step=step + 1, steps=len(_STEPS))
    picture = picture_of(game, None, look_of(preferences), caption, (0, step))
    rows = [*grid(game, button_for), [Button(tr("Leave the lesson"), ids.Help())]]
    screen = Screen("\n".join(lines), rows, picture)
    return screen.in_words() if preferences.text_only else screen


def _farewell() -> Screen:
    text = tr(
        "🎓 **You know the game.** Clear every card to win. A puzzle takes a minute: "
        "all its cards are face up, and one press makes a whole move."
    )
    buttons = [
        Button(tr("Try a puzzle"), ids.OpenLadder(), ButtonStyle.success),
        Button(tr("Play Elevens"), ids.Deal(ELEVENS)),
        Button(tr("More games"), ids.Games()),
    ]
    return Screen(text, [buttons])
