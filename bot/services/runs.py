"""Opening the puzzles of a set, one at a time: in a player's ranked run, or in a replay."""

from bot.rules.game import read_game
from bot.services.modes.five import replay_entry_of
from bot.services.play import Target, Turn, owned
from bot.services.practice import afresh
from bot.storage import games, runs
from bot.storage.challenges import Challenge
from bot.storage.games import SavedGame, Source
from bot.storage.runs import Run
from bot.storage.transactions import Transaction


async def run_of(
    tx: Transaction, challenge: Challenge, user_id: int, *, replay: bool = False
) -> Run:
    assert challenge.set_id
    return await runs.through(tx, challenge.set_id, user_id, replay=replay)


async def next_puzzle(tx: Transaction, challenge: Challenge, user_id: int, now: float) -> SavedGame:
    """The first puzzle of the ranked run that has not ended. If all have ended, the last."""
    run = await run_of(tx, challenge, user_id)
    opened = len(run.steps)
    if opened < len(challenge.puzzles) and all(step.outcome for step in run.steps.values()):
        return await _deal(tx, challenge, run, opened, now)
    return await owned(tx, Target(user_id, run.game_ids[-1]))


async def replay_at(
    tx: Transaction, challenge: Challenge, place: int, user_id: int, now: float
) -> Turn:
    """Open one puzzle of a closed Five, unrated. A player replays one Five at a time."""
    run = await run_of(tx, challenge, user_id, replay=True)
    if not run.steps:
        await games.drop_from(tx, user_id, Source.FIVE_REPLAY)
    if step := run.steps.get(place):
        saved = await owned(tx, Target(user_id, step.game_id))
    else:
        saved = await _deal(tx, challenge, run, place, now)
    if saved.outcome:
        saved = afresh(saved, now)
    await games.save(tx, saved, played_at=now)
    return Turn(saved, entry=await replay_entry_of(tx, saved, now))


async def _deal(
    tx: Transaction, challenge: Challenge, run: Run, place: int, now: float
) -> SavedGame:
    game, rung = read_game(challenge.variant, challenge.puzzles[place]), challenge.rungs[place]
    source = Source.FIVE_REPLAY if run.replay else Source.FIVE
    saved = await games.add(tx, run.user_id, game, 0, source, now, private=True, rung=rung)
    await runs.add_step(tx, run, place, saved.id)
    return saved
