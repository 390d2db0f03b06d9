"""Every sentence about a miss, checked by brute force over the plain rules."""

import re
from functools import cache
from io import BytesIO
from itertools import chain
from random import Random

import pytest
from PIL import Image

from bot.rules.cards import RANK_LABELS
from bot.rules.game import Game
from bot.rules.misses import misses_in
from bot.rules.position import legal_moves, play
from bot.rules.rungs import find_puzzles
from bot.ui.board.miss import miss_picture, miss_words
from bot.ui.words import rank_name
from renderer import Look
from tests.tables import TEN_CARDS, layout, move


@cache
def ends(position):
    later = [ends(play(position, made)) for made in legal_moves(position)]
    return frozenset().union(*later) if later else frozenset([position])


def wins(position):
    return any(end.won for end in ends(position))


@cache
def robbed_by(position, taken, parked):
    found = set()
    for made in legal_moves(position):
        if wins(after := play(position, made)):
            found |= set(made) if taken in made or (parked and made[0][0] == taken[0]) else set()
            found |= set() if taken in made else robbed_by(after, taken, parked)
    return frozenset(found - {taken})


def named(position, text):
    by_name = {str(card): card for card in chain(*position.board)}
    return [by_name[name] for name in re.findall("|".join(by_name), text)]


def holds(bullet, before, end):
    """Whether the bullet's cards need a rank, all of whose cards lie under the ones it blames."""
    subject, _, rest = re.split("( needs | lies? on | ha(?:s|ve) no | must )", bullet, maxsplit=1)
    waiting, blamed = named(before, subject), named(before, rest)
    blamed += waiting if not blamed or re.search(r"\bit\b", rest) else []
    word = re.search(r"(?:last|every|one) (\w+)", rest)[1]
    rank = next(rank for rank, label in RANK_LABELS.items() if word in (label, rank_name(rank)))
    needed = [(pile, at) for pile in end.board for at, card in enumerate(pile) if card.rank == rank]
    parked = {card.rank for card in end.reserve}
    return (
        set(waiting) <= set(chain(*end.board))
        and all(card.rank + rank == 11 or card.rank in parked - {rank} for card in waiting)
        and rank not in parked
        and (len(needed) == 1 if "last" in rest else needed)
        and all(set(pile[at + 1 :]) & set(blamed) for pile, at in needed)
    )


def check(before, made, rung):
    lesson, lead, *bullets, _, last = miss_words(Game.begin(before, (made,))).splitlines()
    played, reason = (named(before, part) for part in lesson.split(". "))
    taken, *robbed = reason if made[1:] else [*made, *reason]
    assert tuple(played) == made and taken in made
    assert set(robbed) == robbed_by(before, taken, len(made) == 1)
    tops = {pile[-1] for pile in before.board if pile}
    assert ("had to go with" in lesson) == (len(made) == 2 and bool(set(robbed) & tops))

    most = max(end.cleared for end in ends(play(before, made)))
    best = [end for end in ends(play(before, made)) if end.cleared == most]
    fate = named(before, lead)
    assert set(fate) <= set(robbed) and (fate or set(named(before, bullets[0])) & set(robbed))
    assert any(
        all(holds(bullet, before, end) for bullet in bullets)
        and all((card in chain(*end.board)) == ("on the board" in lead) for card in fate)
        for end in best
    )
    assert 1 <= len(bullets) <= (3 if rung > 4 else 2) and not (fate and rung <= 4)

    _, right, remark = last.split("**")
    right, remarked = tuple(named(before, right)), named(before, remark)
    assert right in legal_moves(before) and wins(play(before, right))
    lifted = [pile for pile in before.board if pile and pile[-1] in right]
    depths = [pile[::-1].index(card) for pile in lifted for card in remarked if card in pile]
    claims = [depth for depth, verb in enumerate(["gives", "uncovers", "dig"]) if verb in remark]
    assert [min(depth, 2) for depth in depths] == claims
    assert set(remarked) <= ({taken} - set(right) if "keeps" in remark else set(robbed))
    return lead


@pytest.mark.searches
def test_every_sentence_of_many_misses_is_true():
    found = [each for rung in (2, 4, 6, 8) for each in find_puzzles(rung, Random(rung))]
    leads = [check(*miss, rung) for rung, puzzle in found for miss in misses_in(puzzle)]
    assert len(leads) > 150 and any("another partner" in lead for lead in leads)


def test_a_miss_names_the_robbed_card_its_dead_end_and_a_winning_move():
    assert miss_words(Game.begin(TEN_CARDS, (move("4D+7C"),))).splitlines() == [
        "❌ **Missed**, with 4♦ + 7♣. The 7♣ had to go with the 4♣.",
        "Even the best play now ends in this dead end:",
        "- The 4♣ needs the last 7, but lies on top of it.",
        "",
        "A winning move was **4♣ + 7♣**, which gives the 4♣ its partner.",
    ]


def test_a_losing_park_names_the_card_that_needed_the_slot():
    game = Game.begin(layout("QC/QD/JC JS KC KD"), (move("JS"),))
    lesson, _, bullet, _, last = miss_words(game).splitlines()
    assert lesson == "❌ **Missed**, by parking J♠. The J♣ needed that slot first."
    assert (
        "J♣ must wait for the reserve to clear. That takes a queen" in bullet
        and "**parking J♣**" in last
    )


@pytest.mark.searches
@pytest.mark.parametrize("rung", [1, 5, 7])
def test_the_picture_suits_a_phone_and_its_alt_text_has_the_dead_end(rung):
    *_, (_, puzzle) = find_puzzles(rung, Random(rung))
    for before, made in [*misses_in(puzzle)][:6]:
        picture = miss_picture(Game.begin(before, (made,)), Look(), (1, 1))
        width, height = Image.open(BytesIO(picture.draw())).size
        assert height <= 1.4 * width and "block the way" in picture.describe()
