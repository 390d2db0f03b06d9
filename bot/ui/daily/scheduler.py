"""Sending each server's daily post once, and keeping its standings up to date."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import discord
from discord.ext import tasks

from bot.services.daily.posting import Post
from bot.services.services import Services
from bot.storage.challenges import Challenge
from bot.storage.servers import Problem, Server
from bot.ui.background import logged
from bot.ui.daily.post import post_screen
from bot.ui.reply import DISCORD_FAILURES, failure_in_brief
from bot.ui.screens import Screen

log = logging.getLogger(__name__)

POST_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True
)

_TICK_SECONDS = 2
_REQUEST_GAP = 1 / 25
"""Half of the 50 requests a second that Discord allows a bot. Answers to presses are exempt."""
_POSTS_A_TICK, _EDITS_A_TICK = 40, 25
_REQUEST_SECONDS = 60
_DRAIN_SECONDS = 5

# How long a server then waits for its next request.
_BETWEEN_EDITS = 8
_AFTER_A_FAILURE = 15
_AFTER_A_REFUSAL = 600  # Discord bans an address that collects too many 403s.

_UNKNOWN_MESSAGE, _AUTOMOD = 10008, 200000


class Scheduler:
    """The database says what is due, so a restart loses nothing but the waits."""

    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        self._posting = services.posting
        self._jobs: dict[int, asyncio.Task[None]] = {}
        self._waits_until: dict[int, float] = {}
        self._unrecorded: dict[int, tuple[int, int]] = {}
        """Challenges that were posted while the database failed, with channel and message."""
        self._loop = tasks.loop(seconds=_TICK_SECONDS)(self.tick)

    def start(self) -> None:
        if not self._loop.is_running():
            self._loop.start()

    async def close(self) -> None:
        self._loop.cancel()
        if self._jobs:
            await asyncio.wait(self._jobs.values(), timeout=_DRAIN_SECONDS)

    def try_again(self, server_id: int) -> None:
        self._waits_until.pop(server_id, None)

    async def tick(self) -> None:
        with logged("The daily schedule"):
            server_ids, stale = await self._posting.due()
            for server_id in [each for each in server_ids if self._is_free(each)][:_POSTS_A_TICK]:
                self._wait(server_id, _AFTER_A_FAILURE)
                with logged(f"The daily of server {server_id}"):
                    # Dealt here, one at a time, to leave the solver free for players.
                    challenge = await self._services.calendar.today(server_id)
                    await self._launch(server_id, self._send(challenge))
            edits = {each.server_id: each for each in stale if self._is_free(each.server_id)}
            longest_waiting = sorted(edits, key=lambda each: self._waits_until.get(each, 0))
            for server_id in longest_waiting[:_EDITS_A_TICK]:
                self._wait(server_id, _BETWEEN_EDITS)
                await self._launch(server_id, self._edit(edits[server_id]))

    def _is_free(self, server_id: int) -> bool:
        waiting = self._waits_until.get(server_id, 0) > self._services.clock()
        return not waiting and server_id not in self._jobs

    def _wait(self, server_id: int, seconds: float) -> None:
        self._waits_until[server_id] = self._services.clock() + seconds

    async def _launch(self, server_id: int, job: Coroutine[Any, Any, None]) -> None:
        """In a task of its own, so that a slow server delays no other."""

        async def run() -> None:
            with logged(f"The daily post of server {server_id}"):
                await job
            del self._jobs[server_id]

        self._jobs[server_id] = asyncio.create_task(run())
        await asyncio.sleep(_REQUEST_GAP)

    async def _send(self, challenge: Challenge) -> None:
        post = await self._posting.compose(challenge)
        channel_id = post.server.channel_id
        if channel_id and not challenge.posted and challenge.id not in self._unrecorded:
            channel = self._client.get_partial_messageable(channel_id)
            # Discord drops a repeated nonce for some minutes: enough for a quick restart.
            nonce = hashlib.sha256(f"{channel_id} {challenge.day}".encode()).hexdigest()[:25]

            async def send(screen: Screen) -> None:
                fields = await screen.whole("files")
                message = await channel.send(
                    **fields, nonce=nonce, allowed_mentions=_ping(post.server)
                )
                self._unrecorded[challenge.id] = (channel_id, message.id)

            if not await self._deliver(post, channel_id, send):
                return
        if challenge.id in self._unrecorded:
            await self._posting.sent(challenge, *self._unrecorded[challenge.id])
            del self._unrecorded[challenge.id]
        self.try_again(challenge.server_id)

    async def _edit(self, challenge: Challenge) -> None:
        assert challenge.channel_id and challenge.message_id
        channel = self._client.get_partial_messageable(challenge.channel_id)
        message = channel.get_partial_message(challenge.message_id)
        post = await self._posting.compose(challenge)
        if await self._deliver(
            post, channel.id, lambda new: message.edit(**new.text_and_buttons())
        ):
            await self._posting.edited(post)

    async def _deliver(
        self, post: Post, channel_id: int, request: Callable[[Screen], Awaitable[object]]
    ) -> bool:
        try:
            async with asyncio.timeout(_REQUEST_SECONDS):
                try:
                    await request(post_screen(post))
                except discord.HTTPException as error:
                    if error.code != _AUTOMOD:
                        raise
                    await request(post_screen(post, names=False))
        except DISCORD_FAILURES as error:
            problem, server_id = _problem(error), post.server.id
            self._wait(server_id, _AFTER_A_FAILURE)
            if problem is Problem.FORBIDDEN and channel_id == post.server.channel_id:
                until_next_post = post.challenge.closes_at - self._services.clock()
                self._wait(server_id, min(_AFTER_A_REFUSAL, until_next_post))
            if await self._posting.failed(post.challenge, channel_id, problem):
                brief = failure_in_brief(error)
                log.warning(
                    "The daily post of server %d failed: %s (%s).", server_id, problem, brief
                )
            return False
        return True


def _ping(server: Server) -> discord.AllowedMentions:
    everyone = server.role_id == server.id
    roles = [discord.Object(server.role_id)] if server.role_id and not everyone else []
    return discord.AllowedMentions(everyone=everyone, roles=roles, users=False)


def _problem(error: Exception) -> Problem:
    if isinstance(error, discord.NotFound):
        return Problem.POST_DELETED if error.code == _UNKNOWN_MESSAGE else Problem.CHANNEL_GONE
    return Problem.FORBIDDEN if isinstance(error, discord.Forbidden) else Problem.UNREACHABLE
