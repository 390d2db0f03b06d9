"""What a `WarmProcess` forks from: the bot's imports are done here, and its caches filled."""

import os
import sys
from importlib import import_module

import renderer
from bot.ui.language import LANGUAGES, speaking, tr
from tests.wire.launch import launch

for module in (
    "bot.console",
    "bot.first_run",
    "bot.ui.probe",
    "bot.storage.engines.postgres_server",
):
    import_module(module)
renderer.draw_cards_ahead()
for language in LANGUAGES:
    with speaking(language):
        tr("Play")


def run(arguments, folder, settings, output):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(settings)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(output.fileno(), stream.fileno())
    output.close()
    sys.stdout = os.fdopen(sys.stdout.fileno(), "w", closefd=False)  # It was pytest's file.
    launch(*arguments)
