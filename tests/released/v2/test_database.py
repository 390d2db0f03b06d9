"""A database that version 11 wrote opens whole, on SQLite and on PostgreSQL."""

import pytest

from bot.rules.grades import Grade
from bot.rules.position import legal_moves
from bot.rules.solver import solve
from bot.services.daily.standings import Period
from bot.services.errors import Refused
from bot.services.play import Target
from tests.dailies import DAY, SERVER, Entrant
from tests.released.files import rows_in

CONTEST = 1887089568251990685


async def test_every_row_keeps_every_value(version_11, database):
    before = dict(rows_in(version_11))
    async with database.transaction() as tx:
        assert {query: set(map(tuple, await tx.rows(query))) for query in before} == before
    assert len(before) == 17


async def test_free_games_and_settings_stay(services):
    bo, cy = [await services.play.look(Target(user_id)) for user_id in (2, 3)]
    assert bo.deal == 10**20 and bo.hint and bo.preferences.text_only
    assert (cy.grade, cy.try_number, len(cy.tries)) == (Grade.MEDIUM, 2, 2)
    assert (await services.play.restart(Target(3))).saved.game.position == cy.game.history[0]
    await services.profiles.load_languages()
    assert services.profiles.languages == {2: "ja"}


async def test_the_week_goes_on(services, clock):
    await Entrant(services, 2, "Bo").win()
    with pytest.raises(Refused):  # Erased after opening today's.
        await Entrant(services, 4).enter()
    lines = (await services.standings.of(SERVER, Period.ALL, 1)).table.lines
    assert [(line.name, line.score) for line in lines] == [("Ada", 43), ("Bo", 9)]
    post = await services.posting.compose(await services.calendar.today(SERVER))
    assert [line.name for line in post.champions["week"]] == ["Ada"]
    assert (post.server.role_id, post.server.reminds, post.server.language) == (300, True, "de")
    clock.now += DAY
    tomorrow = await services.calendar.today(SERVER)
    assert (tomorrow.number, tomorrow.grade) == (9, Grade.EASY)


async def test_a_challenge_goes_on(services):
    target = Target(2, (await services.contests.enter(CONTEST, 2, "Bo")).own.game_id)
    for move in solve((await services.play.look(target)).game.position).line:
        await services.play.pick(target, " ".join(map(str, move)))
    lines = (await services.contests.scoreboard(CONTEST)).table.lines
    assert [(line.place, line.score.cleared) for line in lines] == [(1, 52), (1, 52), (3, 52)]


async def test_a_lane_goes_on(services):
    assert (await services.alley.end_ball(3)).lane.game.rolls == (4, 0)
    assert [figures.best for figures in (await services.alley.figures(3)).values()] == [80]


async def test_a_party_goes_on(services):
    party = (await services.parties.open(1, "Ada")).party
    for card in legal_moves(party.game.position)[0]:
        party = (await services.parties.select(party.id, 2, card)).party
    assert [seat.score for seat in party.seats] == [1, 2]
    assert (await services.stats.of(1, None)).party == (1, 1)
