from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pysol_cards.random import MTRandom

from bot.rules.cards import DECK, read_cards, write_cards
from bot.rules.deals import MAX_DEAL, shuffled
from bot.rules.errors import Fault, IllegalMove
from bot.rules.game import Game, read_moves, write_moves
from bot.rules.position import as_move, legal_moves, play
from bot.rules.selection import press
from bot.rules.typed import read_move
from bot.rules.variants import ELEVENS, ELEVENS_RESERVE, SUIT_ELEVENS, VARIANTS
from tests.tables import dealt, move, moves, piles, recorded, table


@st.composite
def games(draw):
    variant = draw(st.sampled_from(list(VARIANTS.values())))
    game = Game.replay(variant, shuffled(draw(st.integers(1, MAX_DEAL))))
    for _ in range(draw(st.integers(0, 32))):
        if legal := legal_moves(game.position):
            game = game.after(draw(st.sampled_from(legal)))
    return game


@pytest.mark.parametrize("key", VARIANTS)
def test_recorded_games_agree_at_every_step(key):
    for game in recorded(key):
        position = dealt(VARIANTS[key], int(game["deal"]))
        assert position.board == piles(game["start"]["board"])
        assert position.talon == read_cards(game["talon_order"])
        for step in game["steps"]:
            assert sorted(legal_moves(position)) == sorted(map(move, step["legal"]))
            position = play(position, move(step["play"]))
            assert position.board == piles(step["board"])
            assert position.reserve == read_cards(step["reserve"])
        assert position.cleared == game["cleared"]
        assert (position.won, position.stuck) == (game["end"] == "won", game["end"] == "stuck")


def test_the_first_parked_card_fixes_the_suit():
    assert legal_moves(table(SUIT_ELEVENS, "QH QS 4C", reserve="JS")) == moves("QS")


def test_a_full_reserve_leaves():
    position = play(table(ELEVENS_RESERVE, "KH 4C", reserve="JS QD"), move("KH"))
    assert (position.reserve, position.cleared) == ((), 3)


def test_cells_stay_empty_once_the_talon_runs_out():
    position = play(table(ELEVENS, "4C 2D 7S", talon="9H"), move("4C+7S"))
    assert position.board == piles("9H 2D -")


def test_a_wrong_pair_selects_the_new_card():
    four, six = read_cards("4C 6H")
    pressed = press(table(ELEVENS, "4C 6H"), (four,), six)
    assert (pressed.selection, pressed.mistake.fault) == ((six,), Fault.WRONG_SUM)


def test_a_card_that_cannot_be_parked_leaves_the_selection_alone():
    four, queen = read_cards("4C QH")
    pressed = press(table(SUIT_ELEVENS, "4C QH", reserve="JS"), (four,), queen)
    assert (pressed.selection, pressed.mistake.fault) == ((four,), Fault.SUITS_DIFFER)


@given(games())
def test_all_52_cards_are_accounted_for(game):
    _, board, reserve, talon, _ = game.position
    gone = [card for made in game.moves for card in made if card not in reserve]
    assert sorted([*sum(board, ()), *reserve, *talon, *gone]) == sorted(DECK)
    assert len(gone) == game.position.cleared


@given(games())
def test_undo_restores(game):
    for legal in legal_moves(game.position):
        assert game.after(legal).undone() == game


@given(games())
def test_notation_round_trips(game):
    deck, log = read_cards(write_cards(game.deck)), read_moves(write_moves(game.moves))
    assert Game.replay(game.variant, deck, log) == game
    for position, made in zip(game.history, game.moves, strict=False):
        assert read_move(position, " ".join(map(str, made))) == made
        assert read_move(position, " and ".join(card.name for card in made)) == made


@given(games())
def test_exactly_the_legal_moves_escape_refusal(game):
    position, accepted = game.position, set()
    for cards in (c for size in (1, 2, 3) for c in combinations(position.exposed, size)):
        try:
            accepted.add(as_move(position, cards))
        except IllegalMove:
            continue
    assert position.won or accepted == set(legal_moves(position))


@given(st.integers(32_000, MAX_DEAL))
def test_large_deals_are_those_of_pysol_cards(deal):
    assert [*reversed(shuffled(deal))] == MTRandom(deal).shuffle([*DECK])
