"""Every kind of screen, at its fullest, as one player with the longest of names meets it."""

from bot.rules.solver import solve
from bot.rules.variants import OPEN_ELEVENS, VARIANTS
from bot.services.play import Target
from bot.storage.servers import WORLD
from tests.dailies import DAY, Entrant, losing_line
from tests.puzzles import end_turn, play_five, position_on, wrong_moves
from tests.tables import dealt, plays, recorded, written
from tests.ui.room import Shown

NAME = "*" * 32


class Tour:
    def __init__(self, room, clock):
        self.room, self.clock, self.seen = room, clock, []
        self.me = room.seat(NAME, admin=True)

    def see(self, shown):
        alt_text = shown.picture.description if shown.picture else None
        self.seen.append((shown.message.content, shown.text, alt_text or "", shown.labels))
        return shown

    async def type(self, line, **options):
        return self.see(await self.me.command(line, **options))

    async def press(self, shown, action):
        """By its id, since its label is in any language."""
        id_ = [
            b["custom_id"] for b in shown.buttons if f"{b['custom_id']}:".startswith(f"{action}:")
        ][-1]
        result = await self.me.member.click(shown.message, custom_id=id_)
        return self.see(Shown([result.response, *result.followups][-1]))

    async def make(self, moves):
        for move in moves:
            await self.room.services.play.pick(Target(self.me.id), move)
        return await self.type("elevens show")

    async def everything(self):
        for part in (
            self.first_minute,
            self.games,
            self.ladder,
            self.bowling,
            self.party,
            self.daily,
            self.five,
        ):
            await part()
        return self.seen

    async def first_minute(self):
        await self.press(await self.type("elevens help"), "games")
        lesson = await self.press(await self.type("elevens help"), "learn")
        for card in ("4C", "7S", "AD", "TC", "KD", "JS", "QH", "JC", "QD", "KS"):
            await self.press(lesson, f"lesson:{card}")
        await self.press(await self.type("elevens settings"), "languages")
        await self.type("elevens forget")

    async def games(self):
        for key in VARIANTS:
            game = recorded(key, "stuck")[-1]
            await self.type("elevens rules", variant=key)
            await self.type("elevens start", variant=key, deal=game["deal"])
            await self.type("elevens pick", cards="?")
            await self.make(plays(game))
        await self.type("elevens start", variant=OPEN_ELEVENS.key, deal="7")
        await self.type("elevens hint")
        board = await self.make(written(losing_line(dealt(OPEN_ELEVENS, 7))))
        await self.press(await self.press(board, "review"), "review-page")
        await self.press(board, "back")
        await self.type("elevens start")
        position = (await self.room.services.play.look(Target(self.me.id))).game.position
        post = await self.press(await self.make(written(solve(position).line)), "challenge")
        contest_id = int(post.buttons[0]["custom_id"].split(":")[1])
        first = written(solve(dealt(OPEN_ELEVENS, 7)).line)[:4]
        for user_id in range(1, 13):
            own = (await self.room.services.contests.enter(contest_id, user_id, NAME)).own
            for move in first:
                await self.room.services.play.pick(Target(user_id, own.game_id), move)
        await self.press(post, "contest-refresh")
        await self.press(await self.type("elevens stats"), "stats-of")

    async def ladder(self):
        services = self.room.services
        await self.press(await self.type("ladder play"), "rules")
        await end_turn(services, await services.ladder.open(self.me.id, NAME, None), solved=True)
        board = await self.type("ladder play")
        for move in wrong_moves(await position_on(self.me, board)):
            board = await self.type("ladder pick", cards=move)
        post = await self.press(board, "challenge")
        contest_id = int(post.buttons[0]["custom_id"].split(":")[1])
        for user_id in range(1, 5):
            own = (await services.contests.enter(contest_id, user_id, NAME)).own
            turn = await services.play.show(Target(user_id, own.game_id))
            await end_turn(services, turn, solved=user_id % 2)
        await self.press(post, "contest-refresh")
        await self.press(await self.press(board, "solution"), "try-from")
        for line in ("ladder standings", "elevens stats"):
            await self.type(line)

    async def bowling(self):
        await self.type("bowling rules")
        await self.type("bowling start", deal="94")
        for typed in ("9h 9s", "as 8s 9s", "end"):
            await self.type("bowling pick", cards=typed)
        await self.type("bowling resign")
        await self.type("bowling stats")

    async def party(self):
        table = await self.type("elevens party")
        party_id = int(table.buttons[0]["custom_id"].split(":")[1])
        for user_id in range(1, 8):
            await self.room.services.parties.join(party_id, user_id, NAME)
        await self.press(table, "party-game")
        await self.press(table, "party-start")

    async def daily(self):
        """A Sunday that ends a month, and then the Monday, with ties for every title."""
        room = self.room
        self.clock.set("2027-01-31T12:00Z")
        role = room.server.create_role("Players")
        await self.type(
            "daily-admin setup",
            channel=room.channel,
            time="0",
            timezone="UTC",
            game="week",
            role=role,
        )
        for _ in range(2):
            room.env.bot.scheduler.timer = self.clock
            for user_id in [*range(1, 13), self.me.id]:
                await Entrant(room.services, user_id, NAME, room.server.id).get_stuck()
            await self.press(await self.type("daily play"), "share")
            for _ in range(3):
                self.clock.now += 20
                await room.env.advance_time(2)
            for period in ("today", "all"):
                await self.type("daily standings", period=period)
            self.clock.now += DAY
        for post in (m for m in room.channel.history() if str(role.id) in m.content and m.embeds):
            self.see(Shown(post))
        for line in ("daily stats", "daily review", "daily-admin status"):
            await self.type(line)
        await self.type("daily-admin remove", member=self.me.member, day="all")

    async def five(self):
        room, services = self.room, self.room.services
        await services.moderation.hide(room.server.id, self.me.id, "all", hidden=False)
        await services.calendar.play_next(room.server.id, "five")
        self.clock.now += DAY
        for league in (room.server.id, WORLD):
            await play_five(services, self.me.id, "+-+--", league)
        await self.press(await self.type("daily play"), "share")
        await self.type("daily standings")
        await self.me.member.user.send_dm("hello")
        self.see(Shown((await self.me.member.user.slash("daily standings")).response))
        self.clock.now += DAY
        await room.env.advance_time(2)
        self.see(Shown([m for m in room.channel.history() if not m.flags.ephemeral][-1]))
        await self.type("daily review")
