"""The one message of a party: its lobby, its board, and its final table."""

from discord import ButtonStyle

from bot.rules.cards import Card
from bot.rules.game import Game
from bot.services.party import GAMES, IDLE_MINUTES, LOCKOUT_SECONDS, MOST_PLAYERS, PartyTurn
from bot.storage.parties import Party, Seat, Stage
from bot.storage.standings import placed
from bot.ui import ids
from bot.ui.board.cards import card_button, grid, picture_of
from bot.ui.board.rulebook import how_to_move
from bot.ui.language import current, listed, speaking, tr
from bot.ui.ranking import table_line
from bot.ui.refusals import mistake_sentence
from bot.ui.screens import Button, Screen
from bot.ui.words import bold_name, joined, title


def party_screen(turn: PartyTurn) -> Screen:
    """The party's message, in the language of its host, who has the first seat."""
    with speaking(turn.party.seats[0].language if turn.party.seats else current()):
        return _screen(turn)


def _screen(turn: PartyTurn) -> Screen:
    party = turn.party
    if party.stage is Stage.CLOSED:
        return _closed(party)
    if party.stage is Stage.LOBBY or party.game is None:
        return _lobby(party)
    if party.stage is Stage.OVER:
        return _final_table(party, party.game)
    return _board(turn, party.game)


def _control(
    party: Party,
    label: str,
    kind: type[ids.PartyControl],
    style: ButtonStyle = ButtonStyle.secondary,
) -> Button:
    return Button(label, kind(party.id, party.revision), style)


def _name(seat: Seat) -> str:
    return bold_name(seat.name, seat.namesake)


def _names(seats: list[Seat]) -> str:
    return listed(_name(seat) for seat in seats)


def _left(seat: Seat) -> str:
    return tr("{name} left the table", name=_name(seat))


def _scores(seats: list[Seat]) -> list[str]:
    ranked = sorted((seat for seat in seats if not seat.departed), key=lambda seat: -seat.score)
    table = zip(placed([(s.user_id, s.name, s.score) for s in ranked]), ranked, strict=True)
    lines = [table_line(line._replace(namesake=seat.namesake)) for line, seat in table]
    return lines + [f"`–` {_left(seat)}" for seat in seats if seat.departed]


def _closed(party: Party) -> Screen:
    why = tr("This table closed, as everybody left.")
    if party.seats:
        why = tr("This table closed, after {minutes} idle minutes.", minutes=IDLE_MINUTES)
    lines = [f"{why} {tr('`/elevens party` opens a new one.')}"]
    in_play = party.game and not party.game.position.won
    return Screen("\n".join(lines + _scores(party.players if in_play else party.last_game)))


def _lobby(party: Party) -> Screen:
    seats = party.seats
    lines = [
        tr(
            "**Party: {game}!** Everybody plays one board at once, and each move scores a point. "
            "{rules} A wrong pair locks you out for {seconds} seconds.",
            game=title(party.next_variant),
            rules=how_to_move(party.next_variant),
            seconds=LOCKOUT_SECONDS,
        ),
        tr(
            "Seated ({seated} of {most}): {names}",
            seated=len(seats),
            most=MOST_PLAYERS,
            names=_names(seats),
        ),
        tr("The host, {name}, picks the game and presses Start.", name=_name(seats[0])),
    ]
    if party.last_game:
        lines += ["", tr("Last game:"), *_scores(party.last_game)]
    controls = [
        _control(party, tr("Join"), ids.PartyJoin, ButtonStyle.success),
        _control(party, tr("Start"), ids.PartyStart, ButtonStyle.primary),
        _control(party, tr("Leave"), ids.PartyLeave),
    ]
    games = [
        Button(
            f"✓ {title(each)}" if each == party.next_variant else title(each),
            ids.PartyGame(party.id, each),
        )
        for each in GAMES
    ]
    return Screen("\n".join(lines), [controls, games])


def _news(turn: PartyTurn, game: Game) -> str:
    if turn.miss:
        seat, mistake = turn.miss
        penalty = tr(
            "{name} sits out {seconds} seconds.", name=_name(seat), seconds=LOCKOUT_SECONDS
        )
        return f"{penalty} {mistake_sentence(mistake)}"
    if not game.moves:
        return tr("Go!")
    taken = joined(game.moves[-1])
    if turn.scorer:
        return tr("{name} took {cards}.", name=_name(turn.scorer), cards=taken)
    return tr("Last taken: {cards}.", cards=taken)


def _board(turn: PartyTurn, game: Game) -> Screen:
    party, exposed = turn.party, set(game.position.exposed)

    def score(seat: Seat) -> str:
        hand = "✋ " if exposed.intersection(seat.selection) else ""
        return hand + tr("{name} has {score}", name=_name(seat), score=seat.score)

    def button_for(card: Card) -> Button:
        return card_button(game, card, ids.PartySelect(party.id, card))

    rows = [
        *grid(game, button_for),
        [
            _control(party, tr("Clear"), ids.PartyClear),
            _control(party, tr("Leave"), ids.PartyMayLeave),
        ],
    ]
    picture = picture_of(game, None, version=(party.id, party.revision))
    key = tr("A ✋ marks who has picked a card. Clear drops your own pick.")
    players = [*map(score, party.seats), *map(_left, party.leavers)]
    lines = [_news(turn, game), " · ".join(players), f"-# {key}"]
    return Screen("\n".join(lines), rows, picture)


def _final_table(party: Party, game: Game) -> Screen:
    headline = tr("🏆 {names} share the win!", names=_names(party.leaders))
    if len(party.leaders) == 1:
        headline = tr("🏆 {name} wins!", name=_names(party.leaders))
    controls = [_control(party, tr("Rematch"), ids.PartyRematch, ButtonStyle.primary)]
    picture = picture_of(game, "shared", version=(party.id, party.revision))
    lines = [headline, *_scores(party.players)]
    return Screen("\n".join(lines), [controls], picture)
