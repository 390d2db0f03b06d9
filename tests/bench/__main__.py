"""`make bench`, or `python -m tests.bench crowd lone` for some of it. Needs Linux."""

import asyncio
import sys
from tempfile import TemporaryDirectory

from tests.bench.ladder import climbs, explaining, rungs, week
from tests.bench.scenarios import (
    bowling,
    busy,
    crowd,
    databases,
    lone,
    memory,
    posts,
    rush,
    scale,
    table,
)
from tests.bench.thought import month, presses, searches, world
from tests.bench.workers import flood, footprint

SCENARIOS = {
    each.__name__: each
    for each in (
        crowd,
        rush,
        bowling,
        databases,
        lone,
        busy,
        flood,
        searches,
        rungs,
        week,
        explaining,
        climbs,
        month,
        presses,
        world,
        memory,
        footprint,
        scale,
        table,
        posts,
    )
}


async def main(names):
    for name in names or SCENARIOS:
        print(f"\n{name}: {SCENARIOS[name].__doc__}", flush=True)
        with TemporaryDirectory() as folder:
            async for label, figure in SCENARIOS[name](folder):
                print(f"  {label:<44}{figure}", flush=True)


asyncio.run(main(sys.argv[1:]))
