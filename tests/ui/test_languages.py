import re

import pytest

from bot.rules.cards import read_cards
from bot.rules.errors import UnreadableCards
from bot.rules.typed import read_deal, read_move
from bot.rules.variants import ELEVENS, FOURTEEN_OUT, VARIANTS
from bot.ui.language import LANGUAGES, nearest, speaking, tr
from bot.ui.screens import Screen
from bot.ui.vocabulary import vocabulary
from bot.ui.words import bold_name, title
from renderer import can_write
from tests.tables import move, table
from tests.ui.tour import Tour


def utf_16(text):
    return len(text.encode("utf-16-le")) // 2


@pytest.mark.parametrize("code", LANGUAGES)
async def test_every_screen_stays_within_discords_limits(room, services, clock, code):
    tour = Tour(room, clock)
    await services.profiles.choose_language(tour.me.id, code)
    for content, text, alt_text, labels in await tour.everything():
        assert utf_16(content) <= 2000 and len(alt_text) <= 1024, content
        assert all(len(label) <= 80 for label in labels) and not re.search("[{}]", text)
        assert not re.search("[。！？] (?!·)", content + alt_text), content
    assert sum("🏆" in text and "👑" in text for _, text, *_ in tour.seen) == 1


@pytest.mark.parametrize(
    ("code", "ours"), [("es-419", "es-ES"), ("en-GB", "en-US"), ("fi", "en-US")]
)
def test_a_locale_that_we_lack_gets_the_nearest(code, ours):
    assert nearest(code) == ours


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("de", "Kreuz 4 und Karo 7"),
        ("de", "KREUZ-VIER, Karo-Sieben"),
        ("de", "4c und 7d"),
        ("de", "Kreuzvier Karosieben"),
        ("ru", "4тр 7б"),
        ("tr", "sinek 4'ü ve karo 7'si"),
        ("es-419", "el cuatro de treboles y el siete de diamantes"),
        ("fr", "quatre de trèfle et sept de carreau"),
        ("fr", "4c 7d"),
        ("pt-BR", "quatro de paus e sete de ouros"),
        ("pt-BR", "o 4p e o 7o"),
        ("ru", "четвёрка треф и СЕМЕРКА бубен"),
        ("tr", "SİNEK DÖRT ve karo yedi"),
        ("ja", "クラブの4とダイヤの7"),
        ("ja", "くらぶ４ ﾀﾞｲﾔ７"),
    ],
)
def test_cards_in_a_players_own_words(code, text):
    with speaking(code):
        assert read_move(table(ELEVENS, "4C 4D 7C 7D"), text, vocabulary()) == move("4C+7D")


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("de", "4 und Karo 7"),
        ("de", "4, Karo 7"),
        ("ja", "4とダイヤの7"),
        ("tr", "4 ve karo 7"),
        ("ru", "4 и бубновая 7"),
        ("en-US", "4 ♦7"),
    ],
)
def test_a_suit_goes_with_its_own_rank(code, text):
    with speaking(code):
        assert read_move(table(ELEVENS, "4C 7C 7D"), text, vocabulary()) == move("4C+7D")


def test_a_suit_that_could_go_with_either_rank_is_not_guessed():
    with speaking("de"), pytest.raises(UnreadableCards):
        read_move(table(ELEVENS, "4C 4D 7C 7D"), "4 Karo 7", vocabulary())


def test_english_gives_way_to_an_accent_and_to_a_whole_move():
    with speaking("pt-BR"):
        assert read_move(table(ELEVENS, "AH TD"), "ás 10", vocabulary()) == move("AH+TD")
    with speaking("de"):
        assert read_move(table(FOURTEEN_OUT, "2D QS", talon=""), "D 2", vocabulary()) == move(
            "2D+QS"
        )


def test_english_wins_a_clash():
    position = table(ELEVENS, "AS AH TD")
    with speaking("fr"):
        assert read_move(position, "as td", vocabulary())[0] == read_cards("AS")[0]
        assert read_move(position, "as de cœur et dix", vocabulary())[0] == read_cards("AH")[0]


def test_the_font_knows_what_it_cannot_write():
    assert can_write("Колода, Straße, İşığı 1\u202f000") and can_write("山札 12")
    assert not can_write("שלום")


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_caption_pasted_whole_gives_its_deal(code):
    with speaking(code):
        captions = [
            tr("{game} · deal {deal}", game=title(v), deal=15891) for v in VARIANTS.values()
        ]
        daily = tr("Daily #{number}: {game}", number=3, game=title(ELEVENS))
        captions.append(f"{daily} · {tr('deal `{deal}`', deal=15891)}")
    assert {*map(read_deal, captions)} == {15891}


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("はい。 次！ **勝利**！ 以上？ 1", "はい。次！**勝利**！以上？1"),
        (f"**勝利！** {bold_name('あ。 い')}", "**勝利！** **あ。 い**"),
        ("`あ。 い` 以上。 · 次", "`あ。 い` 以上。 · 次"),
        (bold_name("דנה"), "**\u2068דנה\u2069**"),
    ],
)
def test_text_as_it_is_sent(text, sent):
    assert Screen(text).text_and_buttons()["content"] == sent


async def test_a_choice_in_settings_holds_until_it_is_forgotten(room, services, ada):
    await ada.press(settings := await ada.command("elevens settings"), "🌐")
    await ada.press(settings, "Deutsch")
    await room.restart()
    assert "Hint" not in (await ada.command("elevens start")).labels
    await services.privacy.forget(ada.id)
    assert "Hint" in (await ada.command("elevens start")).labels


async def test_a_party_is_in_its_hosts_language(services, ada, bo):
    await services.profiles.choose_language(ada.id, "ru")
    table = await ada.command("elevens party")
    await bo.press(table, table.labels[0])
    assert "Bo" in table.text and "Join" not in table.labels
