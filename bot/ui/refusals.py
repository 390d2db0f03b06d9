"""The sentence for each refusal."""

from math import ceil

from discord import ButtonStyle

from bot.rules.cards import RANK_LABELS, RANK_NAMES, Card
from bot.rules.errors import (
    AbsentCard,
    AmbiguousCards,
    BadDealNumber,
    Fault,
    IllegalMove,
    Refusal,
    RepeatedCard,
    UnreadableCards,
)
from bot.rules.variants import Variant
from bot.services.errors import GameReplaced, LockedOut, NotYourGame, Refused, UnknownZone, Why
from bot.ui.screens import Button, Screen, button_id
from bot.ui.words import counted, joined, listed, plain

_SENTENCES = {
    Why.NO_GAME: "You have no game in progress. Deal one with `/elevens start`.",
    Why.GAME_ERASED: "That game is no longer stored. Deal a new one with `/elevens start`.",
    Why.GAME_OVER: "That game is over. `/elevens start` deals a new one.",
    Why.GAME_STUCK: "That game has run out of moves. Undo one, or deal with `/elevens start`.",
    Why.NOTHING_TO_UNDO: "There is no move to undo yet.",
    Why.BEST_MOVE_UNKNOWN: "The best move is unknown: too many lines to search. No assist counted.",
    Why.DEAL_AND_WINNABLE: "Give either `deal` or `winnable`: a deal number fixes the cards.",
    Why.NOT_IN_A_SERVER: "The daily challenge belongs to a server, so use this command in one.",
    Why.NOT_IN_THIS_SERVER: "The daily challenge belongs to a server that has added me.",
    Why.NOT_AN_ADMIN: "That takes the Manage Server permission.",
    Why.NO_ATTEMPT: "You have no attempt going. `/daily play` opens today's.",
    Why.ATTEMPT_OVER: "That attempt has ended. `/daily play` shows today's.",
    Why.ATTEMPT_SPENT: "You have had your attempt at today's deal. Come back for the next one!",
    Why.NO_RESULT: "That member has no result in today's standings.",
    Why.NO_YESTERDAY: "Today's is this server's first daily challenge.",
    Why.RESULT_REMOVED: "An admin has removed that result, so it can't be shared.",
    Why.ALREADY_SHARED: "You have already shared that result.",
    Why.CANNOT_SHARE_HERE: "Only you can see that here. Share from a channel where you can write.",
    Why.BAD_TIME: "I can't read that as a time of day. Try `9:00`, `9am` or `21.30`.",
    Why.PARTY_ALONE: "A party needs company, so open it in a server or a group chat.",
    Why.PARTY_BEGUN: "This game has begun. You can join if there is a rematch.",
    Why.PARTY_FULL: "This table is full. `/elevens party` opens another.",
    Why.PARTY_TOO_SMALL: "A party needs a second player. Wait for someone to press Join.",
    Why.PARTY_GONE: "This table has been cleared away. `/elevens party` opens a new one.",
    Why.NOT_SEATED: "You are not at this table. Join in its lobby, or open one: `/elevens party`.",
    Why.NOT_THE_HOST: "Only the host can start the game.",
}


def mistake_sentence(mistake: IllegalMove) -> str:
    cards, reserve = mistake.cards, mistake.reserve
    match mistake.fault:
        case Fault.WRONG_SUM:
            ranks = [card.rank for card in cards]
            return f"{ranks[0]} + {ranks[1]} is {sum(ranks)}, so {listed(cards)} are no pair."
        case Fault.SUITS_DIFFER if reserve:
            return f"{cards[0]} must wait: the reserve is collecting {reserve[0].suit.word}."
        case Fault.SUITS_DIFFER:
            return f"{listed(cards)} are no pair: the suits differ."
        case Fault.RANKS_DIFFER if reserve:
            return (
                f"{cards[0]} must wait: the reserve is collecting {RANK_NAMES[reserve[0].rank]}s."
            )
        case Fault.RANKS_DIFFER:
            return f"{listed(cards)} are no pair: the ranks differ."
        case Fault.RANKS_APART:
            return f"{listed(cards)} are no pair: the ranks are not neighbours."
        case Fault.RANK_REPEATED if reserve:
            return f"{cards[0]} must wait: the reserve already has a {RANK_NAMES[cards[0].rank]}."
        case Fault.RANK_REPEATED:
            return f"{listed(cards)} make no set: it takes one jack, one queen and one king."
        case Fault.PAIR_AND_SET_MIXED:
            return f"{listed(cards)} don't go together: pairs and sets don't mix."
        case Fault.PARKED_TOGETHER:
            return "Cards go to the reserve one at a time, so pick just one."
        case Fault.TOO_FEW:
            return f"{joined(cards)} is only part of a move. Type all of its cards together."
        case Fault.TOO_MANY:
            return "That is too many cards. Pick one move at a time."


def _own_game(sentence: str, variant: Variant) -> Screen:
    offer = Button("Play my game", button_id("mine", variant.key), ButtonStyle.primary)
    return Screen(sentence, [[offer]])


def refusal_screen(refusal: Refusal) -> Screen:
    match refusal:
        case Refused(why):
            return Screen(_SENTENCES[why])
        case IllegalMove():
            return Screen(mistake_sentence(refusal))
        case UnreadableCards(text):
            problem = f"I can't read “{plain(text)}” as cards" if plain(text) else "Name the cards"
            return Screen(f"{problem}. Try `4c 7s`, `10♦ A♠` or `four and seven`.")
        case AbsentCard(rank, suit):
            card = Card(rank, suit) if suit else RANK_LABELS[rank]
            return Screen(f"There is no {card} to pick on the board.")
        case RepeatedCard(card):
            return Screen(f"You named {card} twice, and a card can't go with itself.")
        case AmbiguousCards(candidates):
            return Screen(f"Which do you mean: {listed(candidates, 'or')}? Add the suit.")
        case BadDealNumber():
            return Screen("A deal is a whole number from 1 to 10²⁰, such as `15891`.")
        case UnknownZone([]):
            return Screen("I don't know that time zone. Type a big city, such as `Europe/Berlin`.")
        case UnknownZone(zones):
            return Screen(
                f"Which time zone do you mean: {listed((f'`{z}`' for z in zones), 'or')}?"
            )
        case LockedOut(seconds):
            return Screen(
                f"That was a wrong pair, so wait {counted(ceil(seconds), 'more second')}."
            )
        case NotYourGame(variant):
            return _own_game("That board is someone else's, but you can have your own.", variant)
        case GameReplaced(variant):
            return _own_game("This game was replaced by a newer one.", variant)
    raise TypeError(f"no sentence for {refusal!r}")
