"""`python -m tests.scripts.pin FOLDER` writes down a release's commands and public names."""

import asyncio
import pkgutil
import sys
from importlib import import_module
from inspect import Parameter, isclass, isroutine, signature
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.services.services import Services
from bot.storage.engines.file import open_database
from bot.ui.client import ElevensBot


def _outline(command, above=()):
    path = " ".join([*above, command["name"]])
    if command["type"] > 2:
        yield f"{path} type={command['type']} required={bool(command.get('required'))}"
        yield from (f"{path} choice={each['value']}" for each in command.get("choices", []))
    else:
        yield path
    for option in command.get("options", []):
        yield from _outline(option, path.split())


def commands(services):
    tree = ElevensBot(services).tree
    return [line for command in tree.get_commands() for line in _outline(command.to_dict(tree))]


def arguments(thing):
    """Such as `deal`, `private=` if it has a default, or `*grade` if it must be named."""
    try:
        parameters = signature(thing).parameters.values()
    except (TypeError, ValueError):  # A property, or a built-in such as a plain exception.
        return []
    return [
        f"{'*' * (p.kind is p.KEYWORD_ONLY)}{p.name}{'=' * (p.default is not p.empty)}"
        for p in parameters
        if p.kind not in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
    ]


def _public(owner):
    return [name for name in vars(owner) if not name.startswith("_")]


def _names_in(module):
    for name in _public(module):
        thing = getattr(module, name)
        if not (callable(thing) and getattr(thing, "__module__", "") == module.__name__):
            continue
        is_enum = hasattr(thing, "__members__")  # Its arguments are Python's, and change with it.
        yield [name, *([] if is_enum else arguments(thing))]
        for member in _public(thing) if isclass(thing) else ():
            value = getattr(thing, member)
            yield [f"{name}.{member}", *(arguments(value) if isroutine(value) else [])]


def names():
    for package in map(import_module, ("bot", "renderer")):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            for words in _names_in(import_module(found.name)):
                yield " ".join([found.name, *words])


async def main(folder):
    with TemporaryDirectory() as scratch:
        async with open_database(Path(scratch, "a.db")) as database:
            pins = {"commands": commands(Services(database, lambda: 0)), "names": names()}
    for name, lines in pins.items():
        Path(folder, f"{name}.txt").write_text("".join(f"{line}\n" for line in lines))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
