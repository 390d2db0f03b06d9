"""The slash commands of the free game: `/elevens` and `/suitelevens`."""

from discord import app_commands
from discord.app_commands import Choice, Group

from bot.rules.grades import Grade
from bot.rules.variants import ELEVENS, SUIT_ELEVENS, VARIANTS, Variant
from bot.services.services import Services
from bot.ui import ids
from bot.ui.board.buttons import BoardButtons
from bot.ui.board.rulebook import rules_screen
from bot.ui.board.typed import CARDS_HELP, suggestions
from bot.ui.desk import Desk, Typed
from bot.ui.reply import Reply
from bot.ui.solo.starting import Starting
from bot.ui.solo.typed import TypedCommands
from bot.ui.words import GRADES

_START_HELP = {
    "deal": "Play this deal number",
    "winnable": "Deal a game that can be won",
    "private": "Show the board only to you",
}
_VARIANTS = [Choice(name=variant.title, value=key) for key, variant in VARIANTS.items()]


def solo_groups(desk: Desk, services: Services, playing: BoardButtons) -> tuple[Group, Group]:
    starting = Starting(services, playing)
    desk.buttons |= starting.buttons
    elevens = Group(name="elevens", description="Solitaire: clear pairs that add up to 11")
    suited = Group(name="suitelevens", description="Elevens in which pairs must share a suit")

    @elevens.command(name="start", description="Deal a new game")
    @app_commands.describe(variant="Which game; classic Elevens if you leave this out")
    @app_commands.choices(variant=_VARIANTS)
    @app_commands.describe(**_START_HELP)
    @desk.answers
    async def start_any(
        reply: Reply,
        variant: str = ELEVENS.key,
        deal: Typed | None = None,
        winnable: bool = False,
        private: bool | None = None,
    ) -> None:
        await starting.start(reply, VARIANTS[variant], deal, winnable, private)

    @suited.command(name="start", description="Deal a new game of Suit Elevens")
    @app_commands.describe(**_START_HELP)
    @desk.answers
    async def start_suited(
        reply: Reply,
        deal: Typed | None = None,
        winnable: bool = False,
        private: bool | None = None,
    ) -> None:
        await starting.start(reply, SUIT_ELEVENS, deal, winnable, private)

    @elevens.command(
        description="Deal a long puzzle, with all 52 cards face up. /ladder play has short ones"
    )
    @app_commands.describe(grade="How hard; as last time if you leave this out")
    @app_commands.choices(grade=[Choice(name=name, value=g.value) for g, name in GRADES.items()])
    @desk.answers
    async def puzzle(reply: Reply, grade: str | None = None) -> None:
        await starting.puzzle(reply, Grade(grade) if grade else None)

    for group, namesake in ((elevens, ELEVENS), (suited, SUIT_ELEVENS)):
        _add_moves(group, namesake, desk, playing)
    return elevens, suited


def _add_moves(group: Group, namesake: Variant, desk: Desk, playing: BoardButtons) -> None:
    """Add the commands for a game in play. They reach the same boards under either group.

    A player has one free game, so `/suitelevens undo` also works on a game of classic Elevens.
    """
    play, typed = playing.play, TypedCommands(playing)

    @group.command(description="Make a move by typing its cards")
    @app_commands.describe(cards=CARDS_HELP)
    @app_commands.autocomplete(cards=suggestions(playing, typed.target))
    @desk.answers
    async def pick(reply: Reply, cards: Typed) -> None:
        await typed.pick(reply, cards)

    @group.command(description="Take back your last move")
    @desk.answers
    async def undo(reply: Reply) -> None:
        await typed.control(reply, play.undo, ids.Undo)

    @group.command(description="Ask for a good move")
    @desk.answers
    async def hint(reply: Reply) -> None:
        await typed.control(reply, play.hint, ids.Hint)

    @group.command(description="Bring your board back")
    @desk.answers
    async def show(reply: Reply) -> None:
        await typed.show(reply)

    @group.command(description="Give up your game, which counts as a loss")
    @desk.answers
    async def resign(reply: Reply) -> None:
        await typed.control(reply, play.resign, ids.Resign)

    @group.command(description="How to play")
    @app_commands.describe(variant="Which game, if not this one")
    @app_commands.choices(variant=_VARIANTS)
    @desk.answers
    async def rules(reply: Reply, variant: str | None = None) -> None:
        named = VARIANTS[variant] if variant else namesake
        # `/elevens` covers every variant, so by default it gives the rules of the game in play.
        # `/suitelevens` names one game, so it counts as asking for that game's rules.
        asked = variant or namesake is not ELEVENS
        in_play = None if asked else await typed.rules_in_play(reply.user_id)
        await reply.send(in_play or rules_screen(named))
