"""Sending each server's daily post once, and keeping its standings up to date."""

import asyncio
import hashlib
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

import discord

from bot.services.daily.posting import DailyPost
from bot.services.searches import PUZZLES
from bot.services.services import Services
from bot.storage.challenges import Challenge
from bot.storage.servers import Problem, Server
from bot.ui.background import Repeating, logged
from bot.ui.daily.post import moved_screen, post_screen
from bot.ui.delivery import Courier, Fields, Undelivered
from bot.ui.language import speaking
from bot.ui.meter import Meter
from bot.ui.screens import Screen
from bot.ui.servers import POST_PERMISSIONS as POST_PERMISSIONS

log = logging.getLogger(__name__)

_TICK_SECONDS = 2
_REQUEST_GAP = 1 / 25
"""Seconds between requests. This uses half of the 50 a second that Discord allows a bot, over all
its processes."""
_POSTS_A_TICK, _EDITS_A_TICK = 40, 25
_DRAIN_SECONDS = 5

# How many seconds a server waits before its next request of the same kind.
_AFTER_A_FAILURE = 15
_AFTER_A_REQUEST = {"post": _AFTER_A_FAILURE, "edit": 8, "amend": 3}
_AFTER_A_REFUSAL = 600  # Discord bans an address that collects too many 403s.

_UNKNOWN_MESSAGE, _MISSING_ACCESS, _ANOTHER_AUTHOR = 10008, 50001, 50005
_THREAD_PROBLEMS = {50083: Problem.THREAD_ARCHIVED, 160005: Problem.THREAD_LOCKED}
_REFUSALS = (Problem.FORBIDDEN, Problem.THREAD_NOT_JOINED, *_THREAD_PROBLEMS.values())

Job = tuple[Literal["post", "edit", "amend"], int]
"""A kind of request, and the id of its server. "post" sends a new post, "edit" updates the open
one, and "amend" updates a closed one. Each kind waits separately, so an edit that is rate limited
does not delay a post, and a busy day's edits do not delay the update of a closed post."""


class _Sent(NamedTuple):
    channel_id: int
    message_id: int
    ping_failed: bool
    in_words: bool


class Scheduler:
    """Sends and edits the posts that the database says are due. A restart loses only the pauses."""

    def __init__(
        self, client: discord.Client, services: Services, meter: Meter | None = None
    ) -> None:
        self._meter = meter or Meter()
        self.timer = time.monotonic
        """The clock for pauses. It is monotonic, so they ignore changes to the system's time."""
        self._client = client
        self._services = services
        self._posting = services.posting
        self._courier = Courier()
        self._jobs: dict[Job, asyncio.Task[None]] = {}
        self._waits_until: dict[Job, float] = {}
        self._banned_until = 0.0
        self._unrecorded: dict[int, _Sent] = {}
        """Posts that Discord has accepted but the database has not yet recorded, by challenge id.
        Each has the arguments for `Posting.sent`, so a database failure causes no second post."""
        self._dealing: set[Job] = set()
        self._loop = Repeating(_TICK_SECONDS, "The daily schedule", self.tick)

    def start(self, sleep: Callable[[float], Awaitable[object]] = asyncio.sleep) -> None:
        self._loop.begin(sleep)

    async def close(self) -> None:
        self._loop.end()
        # These jobs are still finding their cards, which can take long. They have sent nothing.
        for job in self._dealing:
            self._jobs[job].cancel()
        if self._jobs:
            await asyncio.wait(self._jobs.values(), timeout=_DRAIN_SECONDS)

    def try_again(self, server_id: int) -> None:
        self._waits_until.pop(("post", server_id), None)
        self._waits_until.pop(("edit", server_id), None)

    async def tick(self) -> None:
        server_ids, stale = await self._posting.due()
        posts: list[Job] = [("post", server_id) for server_id in server_ids]
        for job in self._next(posts, _POSTS_A_TICK):
            await self._launch(job, None, self._send)
        edits: dict[Job, Challenge] = {}
        # `stale` is oldest first, so each job ends up with its newest challenge.
        for each in stale:
            if each.is_open(self._services.clock()):
                edits["edit", each.server_id] = each
            elif ("edit", each.server_id) not in self._jobs:
                # No edit is in flight that could arrive after this amendment and overwrite it.
                edits["amend", each.server_id] = each
        for job in self._next([*edits], _EDITS_A_TICK):
            await self._launch(job, edits[job], self._edit)

    def _next(self, jobs: list[Job], most: int) -> Iterator[Job]:
        """Yield up to `most` ready jobs, the longest waiting first, and start their pauses."""
        now, until = self.timer(), self._waits_until
        free = [job for job in jobs if until.get(job, 0) <= now and job not in self._jobs]
        for job in sorted(free, key=lambda job: until.get(job, 0))[:most]:
            if self._banned_until <= self.timer():
                until[job] = self.timer() + _AFTER_A_REQUEST[job[0]]
                yield job

    async def _launch(
        self, job: Job, challenge: Challenge | None, work: Callable[[DailyPost], Awaitable[None]]
    ) -> None:
        """Start the job in its own task, so that a slow server or search delays no other server."""

        async def run() -> None:
            with logged(f"The daily post of server {job[1]}"):
                post = await self._compose(challenge or await self._today(job))
                try:
                    with speaking(post.server.language):
                        await work(post)
                except Undelivered as error:
                    await self._failed(job, post, error)

        self._jobs[job] = asyncio.create_task(run())
        self._jobs[job].add_done_callback(lambda _: self._jobs.pop(job))
        await asyncio.sleep(_REQUEST_GAP / self._services.shards.share)

    async def _today(self, job: Job) -> Challenge:
        self._dealing.add(job)
        try:
            return await self._services.calendar.today(job[1], PUZZLES)
        finally:
            self._dealing.remove(job)

    async def _compose(self, challenge: Challenge) -> DailyPost:
        """What the post should say. If its role was deleted, it has no ping and no "Remind me"."""
        post, guild = await self._posting.draft(challenge), self._guild(challenge.server_id)
        if guild and post.server.role_id and not guild.get_role(post.server.role_id):
            return replace(post, server=replace(post.server, role_id=None, reminds=False))
        return post

    def _guild(self, server_id: int) -> discord.Guild | None:
        """The cached server, or None if it is unknown or an outage hides its roles and channels."""
        guild = self._client.get_guild(server_id)
        return None if guild is None or guild.unavailable else guild

    async def _send(self, post: DailyPost) -> None:
        challenge, channel_id = post.challenge, post.server.channel_id
        if channel_id and not challenge.posted and challenge.id not in self._unrecorded:
            sent = await self._still_there(post, channel_id) or await self._create(post, channel_id)
            self._unrecorded[challenge.id] = sent
        if challenge.id in self._unrecorded:
            await self._posting.sent(challenge, *self._unrecorded[challenge.id])
            del self._unrecorded[challenge.id]
        self.try_again(challenge.server_id)

    async def _still_there(self, post: DailyPost, channel_id: int) -> _Sent | None:
        """The challenge's earlier post, if it can stay. None if a new post must be sent.

        A set-up makes today's post due again, though it may already exist. The bot may lack Read
        Message History, so it finds out by editing the post. If the daily has moved to another
        channel, that same edit closes the old post, provided that the old channel still allows it.
        """
        if not (message_id := post.challenge.message_id):
            return None
        try:
            await self._edit(post)
        except Undelivered as error:
            out_of_reach = post.moved and (error.refused or error.status == 404)
            if out_of_reach or error.code in (_UNKNOWN_MESSAGE, _ANOTHER_AUTHOR):
                return None
            if _problem(error) is not Problem.THREAD_ARCHIVED:
                raise
        sent = _Sent(channel_id, message_id, post.challenge.ping_failed, post.challenge.in_words)
        return None if post.moved else sent

    async def _create(self, post: DailyPost, channel_id: int) -> _Sent:
        challenge, channel = post.challenge, self._client.get_partial_messageable(channel_id)
        # Discord ignores a message that repeats a nonce from the last few minutes, so a quick
        # restart does not post twice.
        occasion = f"{channel_id} {challenge.day} {challenge.number} {challenge.sends}"
        nonce = hashlib.sha256(occasion.encode()).hexdigest()[:25]
        screen = post_screen(post)
        shown, message = await self._courier.deliver(
            screen.in_words() if self._forbids_pictures(post.server.id, channel_id) else screen,
            post.server.id,
            lambda screen: screen.whole("files"),
            lambda fields: channel.send(**fields, nonce=nonce, allowed_mentions=_ping(post.server)),
        )
        assert message
        self._meter.posts += 1
        ping_failed = message.flags.failed_to_mention_some_roles_in_thread
        return _Sent(channel_id, message.id, ping_failed, in_words=shown.picture is None)

    def _forbids_pictures(self, server_id: int, channel_id: int) -> bool:
        """Whether the bot may write in the channel, but may not post a picture there.

        Set-up requires the permissions for pictures, but an admin may have taken them away since.
        """
        if not ((guild := self._guild(server_id)) and (channel := guild.get_channel(channel_id))):
            return False
        allowed = channel.permissions_for(guild.me)
        return allowed.send_messages and not (allowed.attach_files and allowed.embed_links)

    async def _edit(self, post: DailyPost) -> None:
        async def pack(screen: Screen) -> Fields:
            return screen.text_and_buttons() | {"allowed_mentions": _ping(post.server)}

        challenge = post.challenge
        assert challenge.channel_id and challenge.message_id
        channel = self._client.get_partial_messageable(challenge.channel_id)
        message = channel.get_partial_message(challenge.message_id)
        screen = moved_screen(post) if post.moved else post_screen(post)
        screen = screen.in_words() if challenge.in_words else screen
        await self._courier.deliver(
            screen, post.server.id, pack, lambda fields: message.edit(**fields)
        )
        await self._posting.edited(post)

    async def _failed(self, job: Job, post: DailyPost, error: Undelivered) -> None:
        if error.code == _ANOTHER_AUTHOR:
            await self._posting.disown(post.challenge)
            return
        problem, server, now = _problem(error), post.server, self.timer()
        channel_id = server.channel_id if job[0] == "post" else post.challenge.channel_id
        if error.code == _MISSING_ACCESS and self._may_be_a_private_thread(server, channel_id):
            problem = Problem.THREAD_NOT_JOINED
        pause: float = _AFTER_A_FAILURE
        if problem in _REFUSALS and channel_id == server.channel_id and not post.closed:
            pause = min(_AFTER_A_REFUSAL, post.challenge.closes_at - self._services.clock())
        self._meter.failures += 1
        self._waits_until[job] = now + pause
        self._banned_until = max(self._banned_until, now + error.ban_seconds)
        if channel_id and await self._posting.failed(post.challenge, channel_id, problem):
            log.warning("The daily post of server %d failed: %s (%s).", server.id, problem, error)

    def _may_be_a_private_thread(self, server: Server, channel_id: int | None) -> bool:
        """Whether the channel is a private thread, or is missing from the cache and so may be one.

        Discord tells the bot of every channel, but not of a thread that the bot is shut out of.
        """
        if not (channel_id and (guild := self._guild(server.id))):
            return False
        known = guild.get_channel_or_thread(channel_id)
        return known is None or known.type is discord.ChannelType.private_thread


def _ping(server: Server) -> discord.AllowedMentions:
    everyone = server.role_id == server.id
    roles = [discord.Object(server.role_id)] if server.role_id and not everyone else []
    return discord.AllowedMentions(everyone=everyone, roles=roles, users=False)


def _problem(error: Undelivered) -> Problem:
    if error.code in _THREAD_PROBLEMS:
        return _THREAD_PROBLEMS[error.code]
    if error.status == 404:
        return Problem.POST_DELETED if error.code == _UNKNOWN_MESSAGE else Problem.CHANNEL_GONE
    return Problem.FORBIDDEN if error.status == 403 else Problem.UNREACHABLE
