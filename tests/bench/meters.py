"""What is measured."""

import os
import statistics
import time
from pathlib import Path


def cpu_ms(bot):
    user, system = Path(f"/proc/{bot.process.pid}/stat").read_text().split(")")[-1].split()[11:13]
    return (int(user) + int(system)) * 1000 / os.sysconf("SC_CLK_TCK")


def memory_mb(pid, kind="VmRSS"):
    status = Path(f"/proc/{pid}/status").read_text()
    return round(int(status.split(f"{kind}:")[1].split()[0]) / 1024, 1)


def shares_mb(pid):
    """Of a process and each under it, with a shared page split among those that have it."""
    own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) / 1024
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [own, *(mb for each in lists for n in each.read_text().split() for mb in shares_mb(n))]


def percentiles(waits):
    cuts = statistics.quantiles(waits, n=100)
    return f"{cuts[49]:.1f} / {cuts[98]:.1f}"


async def timed(waits, action):
    began = time.perf_counter()
    result = await action
    waits.append((time.perf_counter() - began) * 1000)
    return result
