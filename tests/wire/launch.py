"""`elevens`, pointed at the stand-in whose port is the first argument, and at nothing else."""

import sys

from bot.cli import main


def refuse_other_hosts(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] != "127.0.0.1":
        raise RuntimeError(f"the bot tried to reach {arguments[0]}")


def guard_aiohttp():
    """uvloop looks up names by itself, so the audit hook never hears of them."""
    import aiohttp

    begin = aiohttp.ClientRequest.__init__

    def guarded(request, method, url, **options):
        refuse_other_hosts("socket.getaddrinfo", [url.host])
        begin(request, method, url, **options)

    aiohttp.ClientRequest.__init__ = guarded


if __name__ == "__main__":  # Each search worker imports this file too, and should stay light.
    import discord
    import yarl

    sys.addaudithook(refuse_other_hosts)
    guard_aiohttp()
    address = f"127.0.0.1:{int(sys.argv[1])}"
    discord.http.Route.BASE = f"http://{address}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
    sys.argv = ["elevens", *sys.argv[2:]]
    main()
