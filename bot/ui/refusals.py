"""The sentence for each refusal."""

from math import ceil

from discord import ButtonStyle

from bot.rules.bowling.rack import Foul, IllegalThrow, last_digit
from bot.rules.cards import JACK, KING, QUEEN, RANK_LABELS, TEN, Card, Suit
from bot.rules.errors import (
    AbsentCard,
    AmbiguousCards,
    BadDealNumber,
    CoveredCard,
    Fault,
    IllegalMove,
    NoDealFound,
    ParkedCard,
    Refusal,
    RepeatedCard,
    TooLong,
    UnreadableCards,
)
from bot.services.errors import (
    BotNotAdded,
    DailyClosed,
    GameReplaced,
    LockedOut,
    MayNotWrite,
    NotYourGame,
    Refused,
    TimedOut,
    UnknownName,
    UnknownZone,
    Why,
)
from bot.services.modes.leagues import ServerLeague, WorldLeague
from bot.ui import ids
from bot.ui.language import later, listed, tr, tr_n
from bot.ui.leagues import SIGNS, Signs
from bot.ui.screens import Button, Screen
from bot.ui.words import bold_name, from_now, joined, plain, quoted

_SENTENCES = {
    Why.NO_GAME: later("You have no game in progress. Deal one with `/elevens start`."),
    Why.GAME_ERASED: later("That game is no longer stored. Deal a new one with `/elevens start`."),
    Why.GAME_OVER: later("That game is over. `/elevens start` deals a new one."),
    Why.GAME_STUCK: later(
        "That game has run out of moves. Undo one, or deal with `/elevens start`."
    ),
    Why.NOTHING_TO_UNDO: later("There is no move to undo yet."),
    Why.DEAL_HAS_NO_MOVE: later("This deal has no move at all. `/elevens start` deals another."),
    Why.NO_WAY_BACK: later("I know of no winning position to go back to."),
    Why.NOTHING_TO_REVIEW: later("No move was made, so there is nothing to review."),
    Why.REVIEW_TOO_SOON: later("That game is going on again. Review it when it has ended."),
    Why.BEST_MOVE_UNKNOWN: later(
        "The best move is unknown, because there are too many lines to search. This "
        "did not count as an assist."
    ),
    Why.DEAL_AND_WINNABLE: later(
        "Give either `deal` or `winnable`: a deal number fixes the cards."
    ),
    Why.NOT_IN_A_SERVER: later(
        "The daily challenge belongs to a server, so use this command in one."
    ),
    Why.NOT_IN_THIS_SERVER: later("The daily challenge belongs to a server that has added me."),
    Why.NOT_AN_ADMIN: later("That takes the Manage Server permission."),
    Why.WORLD_IS_NAMELESS: later("In the world's Five you can see only your own record."),
    Why.NO_ATTEMPT: later("You have no attempt going. `/daily play` opens today's."),
    Why.ATTEMPT_OVER: later("That attempt has ended. `/daily play` shows today's."),
    Why.ATTEMPT_STUCK: later("That attempt has run out of moves. Undo one to try another way."),
    Why.ATTEMPT_SPENT: later(
        "You have had your attempt at today's daily. Come back for the next one!"
    ),
    Why.NO_SUCH_DAILY: later("This server has no daily with that number."),
    Why.DAILY_STILL_OPEN: later(
        "Others are still competing on those cards. Review and Replay come afterwards."
    ),
    Why.NO_CLOSED_ATTEMPT: later(
        "Review comes when a daily that you played has closed. Try tomorrow!"
    ),
    Why.DID_NOT_PLAY: later("You did not play that daily. Replay lets you try it, unranked."),
    Why.NO_RESULT: later("That member has no result in the standings for that day."),
    Why.NO_YESTERDAY: later("Today's is the first daily challenge here."),
    Why.RESULT_REMOVED: later("An admin has removed that result, so it can't be shared."),
    Why.NOTHING_TO_SHARE: later(
        "A result can be shared only when it is complete and counts in that day's standings."
    ),
    Why.ALREADY_SHARED: later("You have already shared that result."),
    Why.CANNOT_SHARE_HERE: later(
        "Only you can see that here. Share from a channel where you have the permissions "
        "Send Messages and Use External Apps."
    ),
    Why.SHARE_IN_ITS_SERVER: later(
        "That result belongs to another server's daily. Type `/daily play` there to share it."
    ),
    Why.NEEDS_A_CHANNEL: later("I have no channel to post in, so give a `channel` too."),
    Why.TOO_MANY_ROLES: later(
        "This server has 250 roles, which is Discord's limit. Delete one, and press again."
    ),
    Why.NOTHING_REMOVED: later("No such result of that member has been removed."),
    Why.BAD_DAY: later(
        "For `day`, give a daily's number, such as `12`, or `yesterday`, `all` or `always`."
    ),
    Why.NAME_A_MEMBER: later("Give either `member` or, for someone who has left, `name`."),
    Why.NO_SUCH_NAME: later(
        "That name fits nobody here, or more than one player. Pick one from the list as you type."
    ),
    Why.EXPORT_TOO_LARGE: later("That table is too large to upload. Ask for a shorter `period`."),
    Why.CANNOT_ATTACH: later("I may not attach files here. Ask in a channel where I can."),
    Why.THREAD_LOCKED: later(
        "That thread is locked. Unlock it, or pick another. Nothing was changed."
    ),
    Why.THREAD_NOT_JOINED: later(
        "That thread is private, and I am not in it. Mention me there to add me."
    ),
    Why.NO_REMINDERS: later("This server no longer offers reminders."),
    Why.REMINDER_NEEDS_A_ROLE: later("Reminders need a `role` to give. Nothing was changed."),
    Why.ROLE_IS_UNSAFE: later(
        "I hand out only a role that is just for pings: not everyone's, with no permission of its "
        "own, and opening no channel. An admin can make one for `/daily-admin change`."
    ),
    Why.ROLE_OUT_OF_REACH: later(
        "For reminders an admin must give me Manage Roles, "
        "and a role above the one that I hand out."
    ),
    Why.ROLE_UNCONFIRMED: later(
        "Reminders wait until an admin confirms their role, in `/daily-admin status`."
    ),
    Why.ROLE_NEEDS_2FA: later(
        "This server requires two-factor authentication to manage roles, "
        "so whoever hosts me must turn it on for their Discord account."
    ),
    Why.NOT_A_ROLE_MANAGER: later("That takes the Manage Roles permission."),
    Why.CONTEST_ALONE: later(
        "A challenge needs company. Type `/elevens show` in a server or a group chat."
    ),
    Why.CONTEST_TOO_SOON: later("Finish that game first, and then challenge your friends."),
    Why.CONTEST_JUST_POSTED: later("You have just posted that challenge."),
    Why.CONTEST_CLOSED: later(
        "That challenge has closed. `start` with its `deal` plays the same cards."
    ),
    Why.PUZZLE_CONTEST_ALONE: later(
        "A challenge needs company. Play the ladder in a server or a group chat, "
        "and press Challenge there."
    ),
    Why.PUZZLE_CONTEST_CLOSED: later(
        "That challenge has closed. `/ladder play` opens a puzzle of your own."
    ),
    Why.CONTEST_GONE: later("That challenge is over, and has been cleared away."),
    Why.CONTEST_IS_YOURS: later(
        "You set this challenge, so your result stands. Now wait for your friends!"
    ),
    Why.CONTEST_ATTEMPT_OVER: later("Your attempt at that challenge has ended."),
    Why.NO_PUZZLE: later("You have no puzzle going. `/ladder play` opens one."),
    Why.PUZZLE_OVER: later("That puzzle has ended. `/ladder play` opens the next."),
    Why.PUZZLE_ERASED: later("That try is over. `/ladder play` opens your puzzle on the ladder."),
    Why.FIVE_PUZZLE_OVER: later("That puzzle has ended. `/daily play` goes on."),
    Why.NO_ASSISTS: later("A short puzzle has one try, with no hints and no undos."),
    Why.NO_SOLUTION: later("I know of no win from there."),
    Why.NOT_DECIDED: later("You can press Finish only while no order of moves can lose the game."),
    Why.NO_LANE: later("You have no such game of bowling. `/bowling start` begins one."),
    Why.LANE_OVER: later("That game of bowling is over. `/bowling start` begins another."),
    Why.LANE_REPLACED: later("This game was replaced by a newer one."),
    Why.NOT_YOUR_LANE: later("That board is someone else's, but you can have your own."),
    Why.BAD_TIME: later("I can't read that as a time of day. Try `9:00`, `9am` or `21.30`."),
    Why.TIME_IN_ANOTHER_ZONE: later(
        "That time names another zone. Put the zone in `timezone` alone."
    ),
    Why.PARTY_ALONE: later("A party needs company, so open it in a server or a group chat."),
    Why.PARTY_BEGUN: later("This game has begun. You can join if there is a rematch."),
    Why.PARTY_FULL: later("This table is full. `/elevens party` opens another."),
    Why.PARTY_TOO_SMALL: later("A party needs a second player. Wait for someone to press Join."),
    Why.PARTY_GONE: later("This table has been cleared away. `/elevens party` opens a new one."),
    Why.NOT_SEATED: later(
        "You are not at this table. Join in its lobby, or open one: `/elevens party`."
    ),
    Why.PARTY_MOVED_ON: later("A game has begun or ended since then, so nothing was changed."),
    Why.ROLE_AND_NO_ROLE: later("Give either `role` or `drop_role`. Nothing was changed."),
    Why.NOT_THE_HOST: later("Only the host can pick the game and start it."),
}
_COLLECTING = {
    Suit.CLUBS: later("{card} must wait: the reserve is collecting clubs."),
    Suit.SPADES: later("{card} must wait: the reserve is collecting spades."),
    Suit.HEARTS: later("{card} must wait: the reserve is collecting hearts."),
    Suit.DIAMONDS: later("{card} must wait: the reserve is collecting diamonds."),
    TEN: later("{card} must wait: the reserve is collecting tens."),
    JACK: later("{card} must wait: the reserve is collecting jacks."),
    QUEEN: later("{card} must wait: the reserve is collecting queens."),
    KING: later("{card} must wait: the reserve is collecting kings."),
}
_HAS_ONE = {
    JACK: later("{card} must wait: the reserve already has a jack."),
    QUEEN: later("{card} must wait: the reserve already has a queen."),
    KING: later("{card} must wait: the reserve already has a king."),
}
_FAULTS = {
    Fault.SUITS_DIFFER: later("{cards} are no pair: the suits differ."),
    Fault.RANKS_DIFFER: later("{cards} are no pair: the ranks differ."),
    Fault.RANKS_APART: later("{cards} are no pair: the ranks are not neighbours."),
    Fault.RANK_REPEATED: later(
        "{cards} don't go together: it takes one jack, one queen and one king."
    ),
    Fault.PAIR_AND_SET_MIXED: later(
        "{cards} don't go together: not all of them are cards that make pairs."
    ),
    Fault.PARKED_TOGETHER: later("Cards go to the reserve one at a time, so pick just one."),
    Fault.TOO_MANY: later("That is too many cards. Pick one move at a time."),
}
_FOULS = {
    Foul.NO_PINS: later("Pick the pins first, and then a ball card."),
    Foul.NO_BALL: later(
        "Name the pins and then one ball card, such as `9h as 10h`, or type `end`."
    ),
    Foul.TOO_MANY_PINS: later("One throw fells three pins at most."),
    Foul.APART: later("{pins} don't all touch: a throw fells only connected pins."),
    Foul.BACK_ROW: later("While all pins stand, a throw can't reach the back row."),
    Foul.MIDDLE_ALONE: later("While all pins stand, the middle pin can't fall alone."),
    Foul.OUT_OF_REACH: later("Out of reach: one of the pins must touch the place of a fallen one."),
    Foul.WRONG_DIGIT: later("The pins' sum ends in {digit}, but {ball} needs {needed}."),
}


def foul_sentence(refused: IllegalThrow) -> str:
    pins, ball = refused.pins, refused.ball
    needed = last_digit((ball,) if ball else ())
    return tr(
        _FOULS[refused.foul], pins=listed(pins), digit=last_digit(pins), ball=ball, needed=needed
    )


def mistake_sentence(mistake: IllegalMove) -> str:
    cards, reserve = mistake.cards, mistake.reserve
    match mistake.fault:
        case Fault.WRONG_SUM:
            a, b = (card.rank for card in cards)
            return tr(
                "{a} + {b} is {sum}, so {cards} are no pair.",
                a=a,
                b=b,
                sum=a + b,
                cards=listed(cards),
            )
        case Fault.SUITS_DIFFER if reserve:
            return tr(_COLLECTING[reserve[0].suit], card=cards[0])
        case Fault.RANKS_DIFFER if reserve:
            return tr(_COLLECTING[reserve[0].rank], card=cards[0])
        case Fault.RANK_REPEATED if reserve:
            return tr(_HAS_ONE[cards[0].rank], card=cards[0])
        case Fault.TOO_FEW:
            return tr(
                "{cards} is only part of a move. Type all of its cards together.",
                cards=joined(cards),
            )
    return tr(_FAULTS[mistake.fault], cards=listed(cards))


def _sentence(refusal: Refusal) -> str:
    match refusal:
        case BotNotAdded(why, invite):
            link = tr(
                "An admin can [add me]({link}). Until then, `/daily play` gives the world's Five.",
                link=f"<{invite}>",
            )
            return f"{tr(_SENTENCES[why])} {link}"
        case Refused(why):
            return tr(_SENTENCES[why])
        case IllegalMove():
            return mistake_sentence(refusal)
        case IllegalThrow():
            return foul_sentence(refusal)
        case UnreadableCards(text):
            problem = tr("Name the cards.")
            if plain(text):
                problem = tr("I can't read “{text}” as cards.", text=quoted(plain(text)))
            return f"{problem} {tr('Try `4c 7s`, `10♦ A♠` or `four and seven`.')}"
        case CoveredCard(card=card, cover=cover):
            return tr(
                "{card} lies under {cover}. Only the top of a pile can be picked.",
                card=card,
                cover=cover,
            )
        case ParkedCard(card=card):
            return tr("{card} is in the reserve, and leaves when that is full.", card=card)
        case AbsentCard(rank, suit):
            name = Card(rank, suit) if suit else RANK_LABELS[rank]
            return tr("There is no {card} to pick on the board.", card=name)
        case TooLong(most):
            return tr("That is too long: I read up to {most} characters.", most=most)
        case RepeatedCard(card):
            return tr("You named {card} twice, and a card can't go with itself.", card=card)
        case AmbiguousCards(candidates):
            return tr("Which do you mean: {cards}? Add the suit.", cards=listed(candidates, "or"))
        case BadDealNumber():
            return tr("A deal is a whole number from 1 to 10²⁰, such as `15891`.")
        case UnknownZone([]):
            return tr(
                "I don't know that time zone. Try `Mumbai`, `Europe/Berlin`, `EST` or `UTC+2`."
            )
        case UnknownZone(zones):
            choices = listed((f"`{zone}`" for zone in zones), "or")
            return tr("Which time zone do you mean: {zones}?", zones=choices)
        case UnknownName(names):
            return tr(
                "Which player do you mean: {names}?", names=listed(map(bold_name, names), "or")
            )
        case LockedOut(seconds):
            return tr_n(
                "That was a wrong pair, so wait {count} more second.",
                "That was a wrong pair, so wait {count} more seconds.",
                ceil(seconds),
            )
        case MayNotWrite(command):
            return tr(
                "You may not write in this channel, so I posted nothing. "
                "Type `/{command}` in a channel where you may, and try again there.",
                command=command,
            )
        case TimedOut(until):
            return tr(
                "A moderator has timed me out, so I cannot post. The time-out ends {time}.",
                time=from_now(until),
            )
        case NoDealFound():
            return tr("I searched, but found no deal of that kind. Please try again.")
        case DailyClosed(number):
            return tr(_signs(refusal).closed, number=number)
        case NotYourGame():
            return tr("That board is someone else's, but you can have your own.")
        case GameReplaced():
            return tr("This game was replaced by a newer one.")
    raise TypeError(f"no sentence for {refusal!r}")


def _signs(closed: DailyClosed) -> Signs:
    return SIGNS[WorldLeague if closed.of_the_world else ServerLeague]


def refusal_screen(refusal: Refusal) -> Screen:
    if isinstance(refusal, NotYourGame | GameReplaced):
        offer = Button(tr("Play my game"), ids.MyGame(refusal.variant), ButtonStyle.primary)
        return Screen(_sentence(refusal), [[offer]])
    if refusal in (Refused(Why.NOT_YOUR_LANE), Refused(Why.LANE_REPLACED)):
        offer = Button(tr("Play my game"), ids.MyLane(), ButtonStyle.primary)
        return Screen(_sentence(refusal), [[offer]])
    if isinstance(refusal, DailyClosed):
        offer = Button(tr("Play today's"), _signs(refusal).play, ButtonStyle.success)
        return Screen(_sentence(refusal), [[offer]])
    return Screen(_sentence(refusal))
