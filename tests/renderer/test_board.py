from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from bot.rules.cards import DECK
from bot.rules.deals import shuffled
from bot.rules.game import Game
from bot.rules.variants import SUIT_ELEVENS, VARIANTS
from bot.ui.board.scenes import describe, scene_of
from renderer import Face, Slot, draw_board
from tests.tables import TEN_CARDS, move, plays, recorded


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_each_move_has_a_new_small_picture_of_one_size(variant):
    record = recorded(variant.key, "won")[0]
    game = Game.replay(variant, shuffled(int(record["deal"])))
    pictures = [draw_board(scene_of(game, ending)) for ending in (None, "stuck", "resigned")]
    for played in plays(record):
        assert len(describe(game)) <= 1024
        game = game.after(move(played))
        pictures.append(draw_board(scene_of(game, "won" if game.position.won else None)))
    assert len(set(pictures)) == len(pictures)
    assert len({Image.open(BytesIO(png)).size for png in pictures}) == 1
    assert max(map(len, pictures)) <= 45_000


def test_the_talons_order_never_reaches_the_renderer():
    one, other = (Game.replay(SUIT_ELEVENS, DECK[:15] + rest) for rest in (DECK[15:], DECK[:14:-1]))
    assert scene_of(one, None) == scene_of(other, None)


def test_suits_differ_in_shape_and_not_only_in_colour():
    scene = scene_of(Game.replay(SUIT_ELEVENS, DECK), None)
    shapes = set()
    for suit in "CSHD":
        png = draw_board(replace(scene, slots=(Slot("J", suit, filled=False),)))
        shapes.add(Image.open(BytesIO(png)).convert("L").tobytes())
    assert len(shapes) == 4


def test_empty_slots_say_what_they_need_and_new_cards_are_marked():
    game = Game.replay(SUIT_ELEVENS, shuffled(1)).after(move("KD"))
    scene = scene_of(game, None)
    assert scene.slots == (Slot("J", "D", False), Slot("Q", "D", False), Slot("K", "D", True))
    assert scene.fresh == {Face("3", "H")}
    assert "needs jack of diamonds and queen of diamonds" in describe(game)


def test_lighting_a_card_changes_only_the_others_and_few_piles_have_larger_cards():
    scene = scene_of(Game.begin(TEN_CARDS), None)
    plain, lit = (
        Image.open(BytesIO(draw_board(replace(scene, lit=frozenset(faces))))).convert("RGB")
        for faces in ((), scene.rows[0][0])
    )
    first_pile = (0, 0, plain.width // 2, 200)
    assert plain.crop(first_pile) == lit.crop(first_pile) and plain != lit and plain.width < 560
