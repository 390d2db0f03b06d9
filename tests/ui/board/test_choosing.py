"""Each typed command, against each thing that a player can have in play."""

import pytest

from bot.rules.cards import write_cards
from bot.rules.game import Game
from bot.rules.position import legal_moves
from bot.rules.variants import ELEVENS
from bot.services.bowling import feat_on
from bot.services.contests.contests import feat_of
from bot.services.dealing import Order
from bot.services.modes import mode_of
from bot.services.play import Target
from bot.services.practice import try_from
from bot.services.reviews import Point
from bot.storage.games import Source
from bot.storage.servers import WORLD, Server
from tests.dailies import DAY, losing_line
from tests.puzzles import end, end_turn, right_moves
from tests.tables import dealt, plays, recorded
from tests.ui.room import Room

OWN = recorded("suit-elevens", "won")[0]
ONE_TRY = ["ladder", "five", "world", "set_puzzle"]
CARDS = [*ONE_TRY, "retry", "replay", "daily", "challenge"]
EVERYTHING = [*CARDS, "party", "lane", "bowling_challenge"]
COMMANDS = {
    "elevens": ["own", "challenge", "practice"],
    "ladder": ["ladder", "retry", "set_puzzle"],
    "daily": ["daily", "five", "world", "replay"],
    "bowling": ["lane", "bowling_challenge"],
    None: ["party"],
}
"""Everything that can be in play, under the command with which its moves are typed."""
COMMAND_OF = {thing: command for command, things in COMMANDS.items() for thing in things}
NEVER_TOGETHER = [{"daily", "five"}, {"ladder", "retry"}]


class Things:
    """Each method puts one thing in play, and returns its saved game if it has one."""

    def __init__(self, room, player, database):
        self.database = database
        self.services, self.server, self.id = room.services, room.server.id, player.id
        self.other = player.id // 2  # A friend whom no other player in the database shares.

    async def begin(self, name):
        self.services.clock.now += 1
        return await getattr(self, name)()

    async def own(self):
        await self.services.dealing.start(self.id, Order(ELEVENS, Source.CHOSEN, 15891))
        return (await self.services.play.pick(Target(self.id), "4c 7s")).saved

    async def practice(self):
        async with self.database.transaction() as tx:
            game = Game.begin(dealt(ELEVENS, 15891))
            return (await try_from(tx, self.id, game, self.services.clock())).saved

    async def ladder(self):
        return (await self.services.ladder.open(self.id, "Ada", None)).saved

    async def retry(self):
        turn = await self.services.ladder.open(self.id, "Ada", None)
        missed = await end_turn(self.services, turn, solved=False)
        self.services.clock.now += 1
        target = Target(self.id, missed.saved.id)
        return (await self.services.reviews.practise(target, Point(1, 0))).saved

    async def daily(self, league=None):
        saved = await self.services.daily.enter(league or self.server, self.id, "Ada")
        await self.services.daily.board_sent(saved.id)
        return saved

    async def five(self):
        await self.services.calendar.set_up(Server(self.server, five=True))
        return await self.daily()

    async def world(self):
        return await self.daily(WORLD)

    async def replay(self):
        closed = await self.services.calendar.today(WORLD)
        self.services.clock.now += DAY
        return (await self.services.daily.replay(self.id, closed.id, 0)).saved

    async def challenge(self):
        await self.services.dealing.start(self.other, Order(ELEVENS, Source.CHOSEN, 15891))
        await self.services.play.pick(Target(self.other), "4c 7s")
        feat = feat_of((await self.services.play.resign(Target(self.other))).saved)
        return (await self.services.play.show(Target(self.id, await self._enter(feat)))).saved

    async def set_puzzle(self):
        turn = await self.services.ladder.open(self.other, "Bo", None)
        feat = feat_of((await end_turn(self.services, turn, solved=True)).saved)
        return (await self.services.play.show(Target(self.id, await self._enter(feat)))).saved

    async def bowling_challenge(self):
        await self.services.alley.start(self.other, 7, private=False)
        for _ in range(20):
            bowled = await self.services.alley.end_ball(self.other)
        return await self.services.alley.look(self.id, await self._enter(feat_on(bowled.lane)))

    async def lane(self):
        return (await self.services.alley.start(self.id, 7, private=False)).lane

    async def party(self):
        party = (await self.services.parties.open(self.id, "Ada")).party
        await self.services.parties.join(party.id, self.other, "Bo")
        await self.services.parties.start(party.id, self.id)

    async def _enter(self, feat):
        async with self.services.contests.posting(feat, "Bo", "en-US") as posted:
            entered = await self.services.contests.enter(posted.contest.id, self.id, "Ada")
        return entered.own.game_id

    async def state(self):
        """Of each game and lane, all that a typed command could change."""
        async with self.database.transaction() as tx:
            games = await tx.rows("SELECT id, revision, assists FROM games")
            lanes = await tx.rows("SELECT id, revision, 0 FROM lanes")
            seats = await tx.rows("SELECT party_id, user_id, departed FROM seats")
        return {*map(tuple, [*games, *lanes, *seats])}

    async def progress(self, saved):
        now = await self.services.play.glance(saved.id)
        return len(now.game.moves), now.outcome


@pytest.fixture
def things(room, ada, database):
    return Things(room, ada, database)


@pytest.fixture
async def own(services, ada):
    await ada.move(await ada.command("suitelevens start", deal=OWN["deal"]), plays(OWN)[0])
    return await services.play.look(Target(ada.id))


def a_move_in(saved):
    return write_cards(legal_moves(saved.game.position)[0])


def typed_move(thing, saved):
    return "end" if COMMAND_OF[thing] == "bowling" else a_move_in(saved)


async def test_the_table_has_every_mode(things):
    modes = set()
    for thing in (*COMMANDS["elevens"], *COMMANDS["ladder"], "daily", "world", "replay"):
        modes.add(mode_of((await things.begin(thing)).source))
    assert modes == {mode_of(source) for source in Source}


@pytest.mark.parametrize("first", COMMAND_OF)
async def test_no_command_changes_one_thing_unasked_if_a_later_one_could_be_meant(
    room, database, first
):
    """Each typed command, against each pair of things. Each pair has its own server and player."""
    for later in COMMAND_OF:
        if later != first and {first, later} not in NEVER_TOGETHER:
            ada = (server := Room(room.env, room.services)).seat("Ada")
            await try_each_command(ada, Things(server, ada, database), first, later)


async def try_each_command(ada, things, first, later):
    """Each `pick` is given a move that the first thing allows."""
    earlier, latest = await things.begin(first), await things.begin(later)
    lines = [
        ("elevens resign", {}),
        ("bowling resign", {}),
        ("elevens undo", {}),
        ("elevens hint", {}),
    ]
    if earlier:
        cards = typed_move(first, earlier)
        for command in filter(None, COMMANDS):
            # Naming the first thing's own command is clear, unless the later one shares it, the
            # command is /elevens, or the later one allows that same move.
            clear = command == COMMAND_OF[first] != COMMAND_OF[later]
            if command == "elevens":
                clear &= COMMAND_OF[later] == "bowling"
            if not clear or (COMMAND_OF[later] not in ("bowling", None) and allows(latest, cards)):
                lines.append((f"{command} pick", {"cards": cards}))
    for line, options in lines:
        before, answer = await things.state(), await ada.command(line, **options)
        changed = {id_ for id_, *_ in before - await things.state()}
        assert changed <= {latest and latest.id}, (later, line)
        if "Nothing has changed yet" in answer.text:
            assert len(set(answer.labels)) == len(answer.labels) == answer.text.count("\n- ") + 1
            assert answer.labels[-1] == "Change nothing"
        elif latest and before != await things.state():
            break  # It acted on the later thing, which may now have ended.


def allows(saved, cards):
    return cards in map(write_cards, legal_moves(saved.game.position))


async def test_at_a_party_a_pick_names_its_move_and_can_be_declined(ada, own, things):
    await things.begin("party")
    question = await ada.command("elevens pick", cards=plays(OWN)[1])
    assert "the move is" in question.text and "party table" in question.text
    await ada.press(question, "Change nothing")
    assert not question.buttons and await things.progress(own) == (1, None)


async def test_a_pick_that_fits_no_board_names_the_one_that_it_tried(ada, own, things):
    await things.begin("ladder")
    answer = (await ada.command("elevens pick", cards="ac as")).text
    assert "tried that in **Your own game" in answer and "type `/ladder pick`" in answer


async def test_dailies_in_other_places_are_told_apart_and_pointed_to(services, ada, own, things):
    for server in (1, 2):
        await services.calendar.set_up(Server(server, five=True))
        await things.daily(server)
    await things.begin("five")
    question = await ada.command("elevens resign")
    elsewhere = "Daily #1: The Five · in another server"
    assert question.labels[:3] == ["Daily #1: The Five", elsewhere, f"{elsewhere} (2)"]
    assert "counts as a loss" in question.text and question.text.count("last played it") == 2
    await things.begin("world")
    services.clock.now += 1
    await things.daily(1)
    shown = (await ada.command("elevens show")).text
    assert "`/daily play` there" in shown and "in a DM" in shown


@pytest.mark.parametrize("thing", EVERYTHING)
async def test_resign_asks_whichever_board_was_looked_at_last(ada, own, things, clock, thing):
    await things.begin(thing)
    for line in ("elevens resign", "elevens show", "suitelevens resign"):
        clock.now += 1
        answer = await ada.command(line)
    assert answer.private and len(answer.labels) == 3
    assert ("counts as a miss" in answer.text) == (thing in ONE_TRY)
    assert await things.progress(own) == (1, None)
    await ada.press(answer, "Your own game: Suit")
    assert await things.progress(own) == (1, "resigned")


@pytest.mark.parametrize("thing", [each for each in EVERYTHING if each != "lane"])
async def test_bowling_resign_asks_too(services, ada, things, thing):
    await things.begin(thing)
    await things.begin("lane")
    assert "Nothing has changed yet" in (await ada.command("bowling resign")).text
    assert not (await services.alley.show(ada.id)).lane.ended_at


@pytest.mark.parametrize("thing", EVERYTHING)
async def test_pick_reaches_the_free_game_and_gives_its_causes(ada, own, things, thing):
    await things.begin(thing)
    if thing != "challenge":  # That board's own command is `/elevens` too.
        no_pair = write_cards([card for card in own.game.position.exposed if card.rank < 6][:2])
        assert "are no pair" in (await ada.command("suitelevens pick", cards=no_pair)).text
    answer = await ada.command("suitelevens pick", cards=plays(OWN)[1])
    if "Which game" in answer.text:
        await ada.press(answer, "Your own game")
    assert await things.progress(own) == (2, None)


@pytest.mark.parametrize("thing", ONE_TRY)
@pytest.mark.parametrize("has_own", [False, True])
async def test_another_command_asks_before_it_moves_in_a_puzzle(ada, things, thing, has_own):
    if has_own:
        await ada.command("suitelevens start", deal=OWN["deal"])
    puzzle = await things.begin(thing)
    question = await ada.command("elevens pick", cards=a_move_in(puzzle))
    assert await things.progress(puzzle) == (0, None)
    await ada.press(question, question.labels[0])
    assert (await things.progress(puzzle))[0] == 1


@pytest.mark.parametrize("thing", CARDS)
async def test_a_boards_own_command_moves_at_once_and_no_other_does(ada, things, thing):
    saved = await things.begin(thing)
    commands = dict.fromkeys(["ladder", "retry", "set_puzzle"], "ladder") | {"challenge": "elevens"}
    own = commands.get(thing, "daily")
    for command, moves in [
        *((each, 0) for each in {"ladder", "daily", "bowling"} - {own}),
        (own, 1),
    ]:
        await ada.command(f"{command} pick", cards=a_move_in(saved))
        assert (await things.progress(saved))[0] == moves


@pytest.mark.parametrize("thing", [*CARDS, "party"])
@pytest.mark.parametrize("command", ["undo", "hint"])
async def test_an_assist_asks_after_play_elsewhere(services, ada, own, things, thing, command):
    await things.begin(thing)
    question = await ada.command(f"elevens {command}")
    assert len(question.labels) == 2 + (thing in ("daily", "challenge"))
    assert not (await services.play.look(Target(ada.id))).assists


@pytest.mark.parametrize(
    ("thing", "pointer"),
    [("ladder", "`/ladder play`"), ("five", "`/daily play`"), ("challenge", "Press Play")],
)
async def test_show_points_to_the_other_board(ada, own, things, thing, pointer):
    await things.begin(thing)
    board = await ada.command("elevens show")
    assert f"deal {OWN['deal']}" in board.text and pointer in board.text


async def test_with_no_free_game_commands_point_to_the_party(ada, things):
    await things.begin("party")
    for line, options in [("show", {}), ("pick", {"cards": "4 7"}), ("undo", {})]:
        assert "party table" in (await ada.command(f"elevens {line}", **options)).text
    await ada.press(question := await ada.command("elevens resign"), "Leave the party")
    assert "You have left" in question.text


async def test_the_rated_puzzle_is_typed_into_once_a_later_try_has_ended(ada, things, clock):
    await end(ada, missed := await ada.command("ladder play"), solved=False)
    rated = await things.begin("ladder")
    clock.now += 1
    await ada.press(missed, "Try again")
    await end(ada, missed, solved=True)
    await ada.command("ladder pick", cards=right_moves(rated.game.position)[0])
    assert (await things.progress(rated))[0] == 1


async def test_after_a_replay_daily_pick_asks_before_it_moves_in_the_five(services, ada, things):
    replay = await things.begin("replay")
    ranked = await things.begin("five")
    services.clock.now += 1
    await services.play.show(Target(ada.id, replay.id))
    assert "Which game" in (await ada.command("daily pick", cards=a_move_in(ranked))).text


async def test_a_daily_that_was_left_long_ago_raises_no_question(ada, things, clock):
    await things.begin("daily")
    clock.now += 2 * DAY
    await ada.command("suitelevens start", deal=OWN["deal"])
    assert "You gave up" in (await ada.command("elevens resign")).text


async def test_a_stuck_challenge_says_that_undo_brings_it_back(services, ada, things):
    saved = await things.begin("daily")
    for move in losing_line(saved.game.position):
        await services.play.pick(Target(ada.id, saved.id), write_cards(move))
    assert "Undo one" in (await ada.command("elevens resign")).text
