"""The rules as players read them, put together from the fields of each `Variant`."""

from typing import NamedTuple

from bot.rules.grades import Grade
from bot.rules.odds import MEASURED
from bot.rules.patterns import FourOfAKind, Neighbours, OneOfEach, SameRank, SumTo
from bot.rules.position import Position, legal_moves
from bot.rules.variants import Variant
from bot.services.modes import DAILY, FREE, Mode
from bot.storage.ladder import Lesson
from bot.ui.language import later, percent, tr
from bot.ui.screens import Screen
from bot.ui.words import graded_title

DAILY_POINTS = later(
    "A win earns the day's points, minus 1 for each assist, but never fewer than "
    "2. If you play until you are stuck, you earn 1."
)
DAILY_RANKING = later(
    "More points rank higher. Ties go to more cards cleared, then fewer assists, then less time."
)


LESSONS: dict[Lesson, str] = {
    "knots": later(
        "Take two top cards that add up to 11, which frees the cards under them. "
        "Never leave a card lying on its last partner."
    ),
    "circles": later(
        "Before you move, see what a card needs, what covers that, and what the cover needs. "
        "If this leads back to the first card, you must break that circle while you still can."
    ),
    "courts": later(
        "One press parks a jack, queen or king. The reserve holds one of each, and then "
        "clears: so mind which you park first."
    ),
}


class Pairing(NamedTuple):
    caption: str
    """The short form of the rule that is drawn in the picture, such as "Make 11"."""
    request: str


def pairing(variant: Variant) -> Pairing:
    match variant.pairs:
        case SumTo(total, same_suit=True):
            return Pairing(
                tr("Make {total} in one suit", total=total),
                tr("Pick two cards of one suit that add up to {total}.", total=total),
            )
        case SumTo(total):
            caption = tr("Make {total}", total=total)
            return Pairing(
                caption if variant.sets else f"{caption} · {tr('J is 11, Q 12, K 13')}",
                tr("Pick two cards that add up to {total}.", total=total),
            )
        case SameRank():
            return Pairing(tr("Match ranks"), tr("Pick two cards of the same rank."))
        case Neighbours():
            return Pairing(tr("One rank apart"), tr("Pick two cards that are one rank apart."))


def _pairs(variant: Variant) -> str:
    request = pairing(variant).request
    match variant.pairs:
        case SumTo() if variant.sets:
            return f"{request} {tr('An ace is 1.')}"
        case SumTo():
            return f"{request} {tr('An ace is 1, a jack 11, a queen 12 and a king 13.')}"
        case Neighbours():
            return f"{request} {tr('Aces are low and kings high, so those two are no pair.')}"
    return request


def _set_rule(variant: Variant) -> str:
    match variant.sets:
        case None:
            return ""
        case _ if not variant.slots:
            return tr(
                "A jack, a queen and a king (the court cards) leave together: pick all three."
            )
        case FourOfAKind():
            return tr(
                "One press parks a ten, jack, queen or king in the reserve. "
                "The first fixes the rank, and all four of it leave together."
            )
        case OneOfEach(same_suit=True):
            return tr(
                "One press parks a jack, queen or king (a court card) in the reserve. "
                "The first fixes the suit, and that suit's three leave together."
            )
    return tr(
        "One press parks a jack, queen or king (a court card) in the reserve. "
        "When it holds one of each, they leave."
    )


def how_to_move(variant: Variant) -> str:
    return f"{pairing(variant).request} {_set_rule(variant)}".strip()


def opening(position: Position, *, pairs_first: bool = False) -> str:
    """The instructions on a board where no move has been made yet."""
    variant = position.variant
    has_a_pair = any(len(move) == 2 for move in legal_moves(position))
    parts = [
        pairing(variant).request,
        "" if has_a_pair else tr("There is no pair yet."),
        _set_rule(variant),
    ]
    if pairs_first and variant.suits_matter:
        parts.append(tr("Always take **pairs first**: parking too soon can lose the game."))
    return f"{' '.join(filter(None, parts))}\n-# {_board(variant)}"


def _board(variant: Variant) -> str:
    if variant.open_piles:
        return tr(
            "Only the top card of a pile can be picked, but you can see all that lie under it."
        )
    if variant.reserve_stops_refill:
        return tr(
            "Gaps refill from the talon (the face-down stack), but not while the reserve holds "
            "a card. New cards are marked."
        )
    return tr("Gaps refill from the talon (the face-down stack). New cards are marked.")


def _goal(variant: Variant) -> str:
    if variant.won_when_talon_ends:
        return tr("Empty the talon to win. With no move to make, you are stuck.")
    return tr("Clear all 52 cards to win. With no move to make, you are stuck.")


def _odds(variant: Variant) -> str:
    odds = MEASURED[variant.key]
    best, random = percent(odds.perfect_as_dealt / 100), percent(odds.random_as_dealt / 100)
    if variant.is_all_luck:
        chances = tr(
            "The deal decides this game: {share} can be won, in any order. "
            "For a game of skill, try `/elevens puzzle`.",
            share=best,
        )
    else:
        chances = tr(
            "Perfect play wins {best} of deals, and random play {random}.", best=best, random=random
        )
    return f"{chances} {tr('With `winnable:True`, `start` deals one that can be won.')}"


def _advice(variant: Variant) -> list[str]:
    if variant.suits_matter:
        return [
            tr(
                "**Careful play:** take every pair first. Only then open the reserve, "
                "with the suit that shows most court cards."
            )
        ]
    if not variant.open_piles:
        return []
    advice = [
        tr(
            "**How to think:** a card cannot pair with one beneath it. So if a card lies on its "
            "own partner, use it first, while another partner is free. "
            "Otherwise dig into tall piles."
        )
    ]
    if variant.slots:
        advice.append(
            tr(
                "The reserve takes one of each rank at a time, so it matters which jack you park: "
                "first the one that lies on a queen or a king."
            )
        )
    return advice


def _promise(variant: Variant) -> str:
    if variant.open_piles:
        return tr("This deal can be won, with no guessing.")
    if variant.suits_matter:
        return tr("Careful play wins this deal, with no guessing.")
    return tr("Any order of moves wins this deal, with no guessing.")


def rules_screen(
    variant: Variant, *, daily: bool = False, grade: Grade | None = None, mode: Mode = FREE
) -> Screen:
    mode = DAILY if daily else mode
    lines = [
        _pairs(variant),
        _set_rule(variant),
        _board(variant),
        _goal(variant),
        *_advice(variant),
        tr("Each hint is an assist. So is each new try: Restart, or any number of undos in a row.")
        if grade
        else tr("Undos and hints are unlimited, and count as assists."),
        tr("You can also type a move, with `/{command} pick`.", command=mode.command)
        if mode.command
        else "",
    ]
    notes = _promise(variant) if grade else _odds(variant)
    if mode is DAILY:
        notes = f"{_promise(variant)} {tr(DAILY_POINTS)} {tr(DAILY_RANKING)}"
    return Screen(
        "\n".join(
            [
                f"**{graded_title(variant, grade)}**",
                *(f"- {line}" for line in lines if line),
                "",
                notes,
            ]
        )
    )


def puzzle_rules(variant: Variant, mode: Mode) -> Screen:
    lines = [
        _pairs(variant),
        _set_rule(variant),
        _board(variant),
        tr(
            "A button such as `5♠ + 6♦` makes that whole move. If a card has several partners, "
            "press it and then the one that you want."
        ),
        tr(
            "You have one try. A move that loses is a miss. Any other counts, and the puzzle is "
            "solved as soon as no order of moves can lose."
        ),
        tr(
            "A move loses when it leaves a **knot**: cards that cover what one another need, "
            "such as a 4 on the last 7. The higher the rung, the larger the knots."
        ),
        tr("You can also type a move, with `/{command} pick`.", command=mode.command),
    ]
    return Screen("\n".join([f"**{tr('Short puzzles')}**", *(f"- {line}" for line in lines)]))
