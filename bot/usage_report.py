"""What `elevens usage` prints."""

from collections import Counter

from bot.rules.variants import VARIANTS
from bot.storage.games import FREE_SOURCES, Source
from bot.storage.usage import RungUsage, Usage

DAYS = 30
_KINDS = {
    Source.DAILY: "Daily deals",
    Source.FIVE: "Puzzles of the Five",
    Source.LADDER: "Ladder puzzles",
    Source.CONTEST: "Challenges to a deal*",
    Source.PUZZLE_CONTEST: "Challenges to a puzzle*",
}
"""The labels of games other than free games, which are listed by their variant's title.

Practice and unrated tries are left out, since only a player's latest one is stored.
"""
_FOOTNOTE = "* These are erased a week after they close or end, so older ones are not counted."


def report(usage: Usage) -> str:
    totals = {
        "Servers with the bot": usage.servers,
        "Servers that played": usage.playing_servers,
        "Players": usage.players,
    }
    parts = [
        [f"The last {DAYS} days", *_counts(totals)],
        ["Games begun", *_counts(_games(usage)), _FOOTNOTE],
        ["Rated puzzles that ended", *_rungs(usage.rungs)],
    ]
    return "\n\n".join("\n".join(lines) for lines in parts)


def _games(usage: Usage) -> dict[str, int]:
    titles = [variant.title for variant in VARIANTS.values()]
    kinds = Counter(dict.fromkeys([*titles, *_KINDS.values()], 0))
    for (source, variant), count in usage.games.items():
        if kind := VARIANTS[variant].title if source in FREE_SOURCES else _KINDS.get(source):
            kinds[kind] += count
    return {**kinds, "Bowling Solitaire": usage.bowling_games, "Party tables*": usage.party_tables}


def _counts(counts: dict[str, int]) -> list[str]:
    return [f"  {label:26}{count:>9,}" for label, count in counts.items()]


def _rungs(rungs: list[RungUsage]) -> list[str]:
    row = "  {:>4}{:>9}{:>9}{:>13}".format
    lines = [row("Rung", "Played", "Solved", "Median time")]
    for rung, played, solved, seconds in rungs:
        time = "{}:{:02}".format(*divmod(round(seconds), 60))
        lines.append(row(rung, f"{played:,}", f"{solved / played:.0%}", time))
    return lines if rungs else ["  None yet."]
