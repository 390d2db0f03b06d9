"""What the buttons of a contest, or challenge between friends, do.

A contest's message is only ever edited through a press on it. A bot that a user has installed, but
the server has not, has no other way to edit it.
"""

from bot.services.bowling import Bowled, feat_on
from bot.services.contests.contests import Feat, feat_of, why_closed
from bot.services.errors import Refused, Why
from bot.services.modes.contest import ContestEntry
from bot.services.play import Target, Turn
from bot.services.services import Services
from bot.storage.lanes import BOWLING
from bot.ui import ids
from bot.ui.board.buttons import BoardButtons
from bot.ui.board.screens import board_screen
from bot.ui.bowling.buttons import AlleyButtons
from bot.ui.bowling.screens import lane_screen
from bot.ui.contests.screens import contest_screen
from bot.ui.desk import Buttons
from bot.ui.edits import Edits
from bot.ui.language import current
from bot.ui.reply import Reply
from bot.ui.servers import require_writing


class ContestButtons:
    def __init__(
        self, services: Services, playing: BoardButtons, lanes: AlleyButtons | None = None
    ) -> None:
        self._services = services
        self._contests = services.contests
        self._edits = Edits()
        playing.after_an_ending.append(self._attempt_ended)
        if lanes:
            lanes.after_an_ending.append(self._lane_ended)

    @property
    def buttons(self) -> Buttons:
        return {
            ids.Challenge: self._challenge,
            ids.BowlingChallenge: self._challenge_to_bowl,
            ids.EnterContest: self._enter,
            ids.RefreshContest: self._refresh,
            ids.ContestStandings: self._standings,
        }

    async def _challenge(self, reply: Reply, pressed: ids.Challenge) -> None:
        target = Target(reply.user_id, pressed.game)
        saved = await self._services.play.look(target, even_if_replaced=True)
        await self.post(reply, feat_of(saved))

    async def _challenge_to_bowl(self, reply: Reply, pressed: ids.BowlingChallenge) -> None:
        await self.post(
            reply, feat_on(await self._services.alley.look(reply.user_id, pressed.lane))
        )

    async def post(self, reply: Reply, feat: Feat) -> None:
        if reply.interaction.context.dm_channel:
            raise Refused(Why.PUZZLE_CONTEST_ALONE if feat.terms.rung else Why.CONTEST_ALONE)
        command = "bowling show" if feat.terms.game == BOWLING else "elevens show"
        require_writing(reply.interaction, "ladder play" if feat.terms.rung else command)
        async with self._contests.posting(feat, reply.user_name, current()) as scoreboard:
            if await reply.send(contest_screen(scoreboard), private=False):
                raise Refused(Why.CANNOT_SHARE_HERE)

    async def _enter(self, reply: Reply, pressed: ids.EnterContest) -> None:
        scoreboard = await self._contests.enter(pressed.contest, reply.user_id, reply.user_name)
        await self._edits.show(reply, contest_screen(scoreboard))
        self._edits.remember(pressed.contest, reply)
        if scoreboard.own is None:
            raise Refused(why_closed(scoreboard.contest))
        if scoreboard.own.challenger:
            raise Refused(Why.CONTEST_IS_YOURS)
        game_id = scoreboard.own.game_id
        if scoreboard.contest.terms.game == BOWLING:
            screen = lane_screen(await self._services.alley.show(reply.user_id, game_id))
        else:
            screen = board_screen(await self._services.play.show(Target(reply.user_id, game_id)))
        await reply.send(screen)

    async def _refresh(self, reply: Reply, pressed: ids.OfContest) -> None:
        scoreboard = await self._contests.scoreboard(pressed.contest)
        await self._edits.show(reply, contest_screen(scoreboard))
        self._edits.remember(pressed.contest, reply)

    async def _standings(self, reply: Reply, pressed: ids.ContestStandings) -> None:
        scoreboard = await self._contests.scoreboard(pressed.contest, reply.user_id)
        await reply.send(contest_screen(scoreboard, reply.user_id))

    async def _attempt_ended(self, turn: Turn) -> None:
        if isinstance(turn.entry, ContestEntry):
            await self.bring_up_to_date(turn.entry.contest_id)

    async def _lane_ended(self, bowled: Bowled) -> None:
        if bowled.contest_id:
            await self.bring_up_to_date(bowled.contest_id)

    async def bring_up_to_date(self, contest_id: int) -> None:
        scoreboard = await self._contests.scoreboard(contest_id)
        await self._edits.catch_up(contest_id, contest_screen(scoreboard))
