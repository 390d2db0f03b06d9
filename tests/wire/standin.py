"""Discord's gateway and HTTP API on loopback, as far as the bot uses them, with faults to order."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from fnmatch import fnmatch
from itertools import count

from aiohttp import web

from tests.buttons import card_on

BOT = {"id": "1000", "username": "Elevens", "discriminator": "0", "avatar": None, "bot": True}
PERMISSIONS = "52224"
DEADLINE = 3


def server_id(number):
    return number << 22


def install(scopes, permissions=0):
    return {"oauth2_install_params": {"scopes": scopes, "permissions": int(permissions)}}


def channel_of(server):
    return {"id": str(server + 1), "type": 0, "name": "cards", "position": 0}


def _server(server):
    return {
        "id": str(server),
        "name": "Card Room",
        "unavailable": False,
        "roles": [{"id": str(server), "name": "@everyone", "permissions": PERMISSIONS}],
        "channels": [channel_of(server)],
        "members": [{"user": BOT, "roles": [], "flags": 0}],
    }


def _json(body, status=200, headers=None):
    # discord.py wants exactly this content type, and waits out a 429 only if it came "via" a proxy.
    headers = {"Content-Type": "application/json"} | (headers or {"Via": "stand-in"})
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _stored(part):
    """Discord drops a localization that equals the default."""
    for key in ("name", "description"):
        if given := part.get(name := f"{key}_localizations"):
            part[name] = {code: words for code, words in given.items() if words != part[key]}
    for each in (*part.get("options", ()), *part.get("choices", ())):
        _stored(each)
    return part


class Message:
    def __init__(self, id_, channel):
        self.png, self.deleted = b"", False
        self.fields = {
            "id": str(id_), "channel_id": str(channel), "author": BOT, "type": 0, "flags": 0,
            "content": "", "embeds": [], "components": [], "attachments": [],
            "edited_timestamp": None, "tts": False, "pinned": False, "mention_everyone": False,
        }  # fmt: skip

    def edit(self, body, png):
        self.fields |= {
            k: body[k] for k in ("content", "embeds", "components", "flags") if k in body
        }
        self.png = png or self.png
        return self

    @property
    def text(self):
        return self.fields["content"]

    @property
    def private(self):
        return bool(self.fields["flags"] & 64)

    @property
    def buttons(self):
        return [button for row in self.fields["components"] for button in row["components"]]

    @property
    def cards(self):
        return [card for card in map(card_on, self.buttons) if card]


@dataclass
class Interaction:
    channel: int
    pressed: Message | None
    sent: float = field(default_factory=time.monotonic)
    kind: int | None = None
    original: Message | None = None
    thinking: bool = False
    follow_ups: list = field(default_factory=list)
    answer: asyncio.Future = field(default_factory=asyncio.Future)
    """The message that was sent or changed."""


@dataclass
class Fault:
    """For requests that match, such as `POST interactions/*`."""

    pattern: str
    status: int | None = None
    code: int = 0
    delay: float = 0
    lands: bool = False
    """The request takes effect at once, and only its reply is late."""
    times: int = 1
    drops: bool = False
    """The connection is closed with no reply."""
    when: Callable = lambda body, png: True
    body: dict = field(default_factory=dict)
    headers: dict | None = None
    struck: float = 0
    """When it last met a request."""


async def _content_of(request):
    body, png = {}, b""
    if request.content_type.startswith("multipart"):
        async for part in await request.multipart():
            if part.name == "payload_json":
                body = json.loads(await part.read())
            else:
                png = bytes(await part.read())
    elif request.can_read_body:
        body = await request.json()
    return body, png


class Discord:
    def __init__(self, servers=2, shards=1):
        self.servers = [server_id(number) for number in range(1, servers + 1)]
        self.shards, self.sockets = shards, {}
        self.faults, self.missed, self.logins = [], 0, []
        self.deadline, self.slowest = DEADLINE, 0
        self.login_times, self.gateway_delay, self.drops_a_login = [], 0, False
        self.commands, self.syncs, self.forgets_sessions = [], 0, False
        self.posts, self.channel_requests, self.interactions = {}, [], {}
        unset = ("description", "icon", "bot_require_code_grant", "verify_key")
        self.application = dict.fromkeys(unset) | {"id": BOT["id"], "name": "Cards", "owner": BOT}
        self.application["bot_public"], self.user = True, dict(BOT)
        self.application["integration_types_config"] = {
            "0": install(["applications.commands", "bot"], PERMISSIONS),
            "1": install(["applications.commands"]),
        }
        self._backlog, self._ids = defaultdict(list), count(10**17)

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/gateway", self._gateway)
        app.router.add_route("*", "/api/{path:.*}", self._api)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self._url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def _shard_of(self, server):
        return (server >> 22) % self.shards

    async def dispatch(self, shard, event, data):
        """An event for a shard that is away waits for it to resume."""
        if socket := self.sockets.get(shard):
            await socket.send_json({"op": 0, "t": event, "s": next(self._ids), "d": data})
        else:
            self._backlog[shard].append((event, data))

    async def interact(self, server, payload, pressed=None):
        token = str(next(self._ids))
        interaction = self.interactions[token] = Interaction(server + 1, pressed)
        payload = payload | {"id": token, "token": f"secret-{token}"}
        await self.dispatch(self._shard_of(server), "INTERACTION_CREATE", payload)
        return interaction

    async def drop(self, shard=0, code=4000):
        await self.sockets.pop(shard).close(code=code)

    async def _gateway(self, request):
        await asyncio.sleep(self.gateway_delay)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            match frame.json():
                case {"op": 1}:
                    await socket.send_json({"op": 11})
                case {"op": 2, "d": {"shard": [shard, _]}}:
                    self.sockets[shard] = socket
                    await self._ready(shard)
                    if self.drops_a_login:  # Just after its servers, and so before it is ready.
                        self.drops_a_login = False
                        await self.drop(shard)
                case {"op": 6} if self.forgets_sessions:
                    await socket.send_json({"op": 9, "d": False})
                case {"op": 6, "d": {"session_id": session}}:
                    self.logins.append("resume")
                    self.sockets[int(session)] = socket
                    for event in [*self._backlog.pop(int(session), []), ("RESUMED", {})]:
                        await self.dispatch(int(session), *event)
        return socket

    async def _ready(self, shard):
        self.logins.append("identify")
        self.login_times.append(time.monotonic())
        servers = [server for server in self.servers if self._shard_of(server) == shard]
        ready = {
            "user": BOT,
            "session_id": str(shard),
            "shard": [shard, self.shards],
            "guilds": [{"id": str(server), "unavailable": True} for server in servers],
            "resume_gateway_url": self._url,
        }
        await self.dispatch(shard, "READY", ready)
        for server in servers:
            await self.dispatch(shard, "GUILD_CREATE", _server(server))

    async def _api(self, request):
        method, path = request.method, request.match_info["path"]
        try:
            body, png = await _content_of(request)
        except ConnectionResetError:  # The bot was killed in mid-upload, so nothing arrived.
            return web.Response()
        matching = (f for f in self.faults if f.times and fnmatch(f"{method} {path}", f.pattern))
        if fault := next((f for f in matching if f.when(body, png)), None):
            fault.times, fault.struck = fault.times - 1, time.monotonic()
            if fault.lands:
                self._route(method, path, body, png)
            await asyncio.sleep(fault.delay)
            if fault.drops:
                request.transport.abort()
                return web.Response()
            if fault.status:
                error = {"code": fault.code, "message": "", "retry_after": 0.2} | fault.body
                return _json(error, fault.status, fault.headers)
        return self._route(method, path, body, png)

    def _route(self, method, path, body, png):
        match method, path.replace("secret-", "").split("/"):
            case "POST", ["interactions", _, token, "callback"]:
                return self._callback(token, body["type"], body.get("data") or {}, png)
            case _, ["webhooks", _, token, *rest]:
                return self._follow_up(method, self.interactions[token], rest[1:], body, png)
            case _, ["channels", channel, "messages", *message]:
                return self._post(method, channel, message, body, png)
            case _, ["users", "@me"]:
                self.user |= body
                return _json(self.user)
            case "GET", ["oauth2", "applications", "@me"]:
                return _json(self.application)
            case "PATCH", ["applications", "@me"]:
                self.application |= body
                return _json(self.application)
            case "GET", ["gateway", "bot"]:
                return _json({"url": self._url, "shards": self.shards, "session_start_limit": {}})
            case _, ["applications", _, "commands"]:
                if method == "PUT":
                    theirs = {"id": "1", "application_id": BOT["id"], "version": "1"}
                    self.commands, self.syncs = (
                        [_stored(each) | theirs for each in body],
                        self.syncs + 1,
                    )
                return _json(self.commands)
        raise NotImplementedError(f"{method} {path}")

    def _callback(self, token, kind, data, png):
        interaction = self.interactions[token]
        if interaction.kind:
            return _json({"code": 40060, "message": "Already acknowledged"}, 400)
        self.slowest = max(self.slowest, waited := time.monotonic() - interaction.sent)
        if waited > self.deadline:
            self.missed += 1
            return _json({"code": 10062, "message": "Unknown interaction"}, 404)
        message = Message(next(self._ids), interaction.channel) if kind < 6 else interaction.pressed
        interaction.kind, interaction.thinking = kind, kind == 5
        interaction.original = message.edit(data, png)
        receipt = {"interaction": {"id": token, "type": 3}}
        if kind in (4, 7):
            interaction.answer.set_result(message)
            receipt["resource"] = {"type": kind, "message": message.fields}
        return _json(receipt)

    def _follow_up(self, method, interaction, message_id, body, png):
        message = interaction.original
        assert method == "PATCH" or not interaction.thinking, "a placeholder must be edited"
        if method == "POST":
            interaction.follow_ups.append(message := Message(next(self._ids), interaction.channel))
        elif message_id not in (["@original"], []):
            (message,) = (m for m in interaction.follow_ups if [m.fields["id"]] == message_id)
        elif interaction.thinking:
            body.pop("flags", None)  # The placeholder has settled its privacy.
        interaction.thinking = False
        if method == "DELETE":
            return web.Response(status=204)
        if not interaction.answer.done() and body.get("content") != "One moment…":
            interaction.answer.set_result(message)
        return _json(message.edit(body, png).fields)

    def _post(self, method, channel, message_id, body, png):
        self.channel_requests.append(time.monotonic())
        if message_id:
            (post,) = (p for p in self.posts.values() if [p.fields["id"]] == message_id)
        else:  # A repeated nonce gives the first message again.
            post = self.posts.setdefault(body["nonce"], Message(next(self._ids), channel))
        post.deleted = method == "DELETE"
        return _json(post.edit(body, png).fields)
