"""`elevens`, pointed at the stand-in whose port is the first argument, and at nothing else."""

import sys

from bot.cli import main


def refuse_other_hosts(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] != "127.0.0.1":
        raise RuntimeError(f"the bot tried to reach {arguments[0]}")


def launch(port, *arguments):
    import discord  # Each search worker imports this file too, and should stay light.
    import yarl

    sys.addaudithook(refuse_other_hosts)
    address = f"127.0.0.1:{int(port)}"
    discord.http.Route.BASE = f"http://{address}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
    sys.argv = ["elevens", *arguments]
    main()


if __name__ == "__main__":
    launch(*sys.argv[1:])
