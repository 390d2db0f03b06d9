"""`python -m tests.scripts.messages [CODE]` updates the catalogues, and begins one for CODE."""

import ast
import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

import bot.ui
from bot.rules.variants import VARIANTS
from bot.services.services import Services
from bot.storage.engines.file import open_database
from bot.ui.client import ElevensBot
from bot.ui.language import CATALOGUES, LANGUAGES, own_name

MARKERS = ("tr", "tr_n", "later")


def descriptions(command):
    """Discord takes 100 characters of each."""
    yield command["description"]
    names = map(own_name, LANGUAGES)
    yield from sorted({choice["name"] for choice in command.get("choices", [])}.difference(names))
    for option in command.get("options", []):
        yield from descriptions(option)


def calls():
    """Babel's own extractor misses those within an f-string."""
    for path in sorted((root := Path(bot.ui.__path__[0])).rglob("*.py")):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        found = [
            n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") in MARKERS
        ]
        for call in sorted(found, key=lambda call: call.lineno):
            yield path.relative_to(root).as_posix(), call


def template(tree):
    catalogue = Catalog()
    for file, call in calls():
        texts = call.args[: 2 if call.func.id == "tr_n" else 1]
        if isinstance(texts[0], ast.Constant):
            message = tuple(text.value for text in texts) if texts[1:] else texts[0].value
            catalogue.add(message, locations=[(file, None)])
    for variant in VARIANTS.values():
        catalogue.add(variant.title, locations=[("games", None)])
    for command in tree.get_commands():
        for message in descriptions(command.to_dict(tree)):
            catalogue.add(message, locations=[("commands", None)])
    return catalogue


def catalogue_of(code):
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return read_po(file)


def save(code, catalogue):
    with Path(str(CATALOGUES), f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=0, no_location=False, ignore_obsolete=True)


async def main(new_codes):
    with TemporaryDirectory() as folder:
        async with open_database(Path(folder, "a.db")) as database:
            messages = template(ElevensBot(Services(database, lambda: 0)).tree)
    for code in {*LANGUAGES[1:], *new_codes}:
        if code in LANGUAGES:
            catalogue = catalogue_of(code)
        else:
            header = "# Elevens for Discord. Model-translated."
            catalogue = Catalog(code.replace("-", "_"), None, header, "elevens", "3", fuzzy=False)
            catalogue.last_translator = catalogue.language_team = "none"
            catalogue.msgid_bugs_address, catalogue.revision_date = "", catalogue.creation_date
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        save(code, catalogue)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
