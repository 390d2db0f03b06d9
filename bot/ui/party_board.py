"""The one message of a party: its lobby, its board, and its final table."""

from discord import ButtonStyle

from bot.rules.cards import Card
from bot.rules.game import Game
from bot.services.party import IDLE_MINUTES, LOCKOUT_SECONDS, MOST_PLAYERS, PartyTurn
from bot.storage.parties import Party, Seat, Stage
from bot.storage.tables import placed
from bot.ui.board import card_button, grid, picture_of
from bot.ui.refusals import mistake_sentence
from bot.ui.screens import Button, Screen, button_id
from bot.ui.tables import table_line
from bot.ui.words import joined, listed, name_of


def party_screen(turn: PartyTurn) -> Screen:
    party = turn.party
    if party.stage is Stage.CLOSED:
        why = f"after {IDLE_MINUTES} idle minutes" if party.seats else "as everybody left"
        return Screen(f"This table closed, {why}. `/elevens party` opens a new one.")
    if party.stage is Stage.LOBBY or party.game is None:
        return _lobby(party)
    return (
        _final_table(party, party.game) if party.stage is Stage.OVER else _board(turn, party.game)
    )


def _control(party: Party, label: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(label, button_id(f"party-{label.lower()}", party.id, party.revision), style)


def _name(seat: Seat) -> str:
    return f"**{name_of(seat.name)}**"


def _scores(party: Party) -> list[str]:
    ranked = sorted(party.seats, key=lambda seat: -seat.score)
    return [table_line(line) for line in placed([(s.user_id, s.name, s.score) for s in ranked])]


def _lobby(party: Party) -> Screen:
    lines = [
        "**Elevens party!** Everybody plays one board at once. Be first to pick two cards that add "
        "up to 11, or a jack, a queen and a king, and score a point. "
        f"A wrong pair locks you out for {LOCKOUT_SECONDS} seconds.",
        f"Seated ({len(party.seats)} of {MOST_PLAYERS}): {listed(map(_name, party.seats))}",
        f"The host, {_name(party.seats[0])}, presses Start.",
    ]
    if party.game:
        lines += ["", "Last game:", *_scores(party)]
    controls = [
        _control(party, "Join", ButtonStyle.success),
        _control(party, "Start", ButtonStyle.primary),
        _control(party, "Leave"),
    ]
    return Screen("\n".join(lines), [controls])


def _board(turn: PartyTurn, game: Game) -> Screen:
    party, exposed = turn.party, set(game.position.exposed)

    def score(seat: Seat) -> str:
        holding = exposed.intersection(seat.selection)
        return f"{_name(seat)} has {seat.score}{' ✋' if holding else ''}"

    def button_for(card: Card) -> Button:
        return card_button(game, card, button_id("party-select", party.id, card.code))

    news = "Go! ✋ means holding a card."
    if turn.miss:
        seat, mistake = turn.miss
        news = f"{_name(seat)} sits out {LOCKOUT_SECONDS} seconds. {mistake_sentence(mistake)}"
    elif game.moves:
        taker = f"{_name(turn.scorer)} took" if turn.scorer else "Last taken:"
        news = f"{taker} {joined(game.moves[-1])}."
    rows = [*grid(game, button_for), [_control(party, "Clear")]]
    return Screen(f"{news}\n{' · '.join(map(score, party.seats))}", rows, picture_of(game, None))


def _final_table(party: Party, game: Game) -> Screen:
    winners = party.leaders
    headline = (
        f"🏆 {listed(map(_name, winners))} {'wins' if len(winners) == 1 else 'share the win'}!"
    )
    controls = [_control(party, "Rematch", ButtonStyle.primary)]
    return Screen("\n".join([headline, *_scores(party)]), [controls], picture_of(game, "shared"))
