import ast
import re
from string import Formatter

from babel import Locale

from bot.ui import language, words
from tests.scripts.messages import calls


def blanks_in(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name}


def test_each_message_is_a_literal_whose_blanks_are_named_and_filled():
    for call in (call for _, call in calls() if call.func.id != "later"):
        message, given = call.args[0], {keyword.arg for keyword in call.keywords}
        assert not isinstance(message, ast.JoinedStr | ast.BinOp), ast.unparse(call)
        if isinstance(message, ast.Constant) and None not in given:
            assert blanks_in(message.value) - {"count"} == given, ast.unparse(call)


class Wordless:
    """A language that has the blanks of each message, and no words."""

    def gettext(self, message):
        return " ".join(["§", *(f"{{{name}}}" for name in blanks_in(message))])

    def ngettext(self, one, many, count):
        return self.gettext(many)


async def test_every_word_on_a_screen_has_been_through_the_catalogue(room, monkeypatch):
    monkeypatch.setattr(language, "_catalogue", lambda _: Wordless())
    monkeypatch.setattr(words, "_card_name", words._card_name.__wrapped__)  # Without its cache.
    player = room.seat("1", admin=True)
    screens = [await player.command("elevens start", deal="1")]
    for cards in ("?", "2d 5d", "2d 9h"):
        screens.append(await player.command("elevens pick", cards=cards))
    for command in ("rules", "stats", "settings", "forget", "party"):
        screens.append(await player.command(f"elevens {command}"))
    for command in ("daily play", "daily standings", "daily-admin status"):
        screens.append(await player.command(command))
    for screen in screens:
        alt_text = screen.picture.description if screen.picture else ""
        found = re.findall("[A-Za-z]{4,}", " ".join([screen.text, alt_text, *screen.labels]))
        assert set(found) <= {"elevens", "English"}


def test_babel_stays_whole_for_other_code_in_the_process():
    with language.speaking("de"):
        assert language.listed("ab") == "a und b"
    assert Locale("de").territories["FR"] == "Frankreich"
