"""The times of day that admins type."""

import re

from bot.rules.spelling import tidy
from bot.services.daily.zones import read_zone
from bot.services.errors import Refused, UnknownZone, Why

_FILLER = re.compile(
    r"\b(?:at|around|about|from|every|each|day|daily|in the|sharp|o['’ ]?clock|hours|hrs?|uhr"
    r"|local|my|time|please)\b|(?<=\d)(?:hrs?|hours)\b|[`*()@,]"
    r"|^(?:um|a las?|as?|в|saat) |(?:heures?|horas?|час(?:а|ов)?)$"
)
_JAPANESE = re.compile(r"(午前|午後)? ?(\d{1,2})時(?:(\d{1,2})分|(半))?")
_NAMED = {"noon": "12 pm", "midday": "12 pm", "midnight": "12 am"}
_NAMED_TIME = re.compile(rf"(?:\b12(?:[:.]00)? ?(?:[ap]m )?)?(?<![a-z])({'|'.join(_NAMED)})")
_TIME = re.compile(
    r"(\d{1,2})(?:[:.h ]?([0-5]\d)(?::00)?)? ?"
    r"(?:([ap])\.? ?m?\.?|(morning|afternoon|evening|night|tonight)|h)?\.?(?: ([^\W\d_].*))?"
)

_NUMBERS = {
    1: "one ein eins una une uma один bir", 2: "two zwei dos deux duas два iki",
    3: "three drei tres trois три üç", 4: "four vier cuatro quatre quatro четыре dört",
    5: "five fünf cinco cinq пять пяти beş", 6: "six sechs seis шесть altı",
    7: "seven sieben siete sept sete семь yedi", 8: "eight acht ocho huit oito восемь sekiz",
    9: "nine neun nueve neuf nove девять dokuz", 10: "ten zehn diez dix dez десять десяти on",
    11: "eleven elf once onze одиннадцать on_bir",
    12: "twelve zwölf doce douze doze двенадцать on_iki",
    20: "twenty zwanzig veinte vingt vinte двадцать двадцати yirmi",
    30: "thirty dreißig treinta trente trinta тридцать otuz half media demi demie meia buçuk "
    "половина половине пол 半",
}  # fmt: skip
_RUSSIAN_HOURS = """первого второго третьего четвёртого пятого шестого седьмого восьмого девятого
                    десятого одиннадцатого двенадцатого"""
"""Russian ordinals name the hour under way: половина первого (half of the first) is 12:30."""
_MEANINGS = {
    "": "at around about from every each day daily in_the the a my local time please sharp o_clock "
    "oclock um gegen ab jeden tag täglich la las el le les l de del da do du ao as por "
    "en_punto todos_los_días cada_día todos_os_dias em_ponto tous_les_jours chaque_jour vers pile "
    "в во по около ровно каждый_день ежедневно saat her her_gün "
    "毎日 毎 の に から 頃 ごろ です vakti",
    "m": "m min mins minute minutes minuten minutos мин минут минуты 分",
    "h": "h hs hr hrs hours uhr heure heures hora horas ч час часа часов 時",
    "and": "and y et e con",
    "minus": "menos moins без",
    "past": "past after nach",
    "to": "to before vor para kala var",
    "30 to": "halb",
    "q": "quarter viertel cuarto quart quarto fifteen quince quinze четверть четверти çeyrek",
    "45": "forty_five",
    "am": "am a_m madrugada öö 午前",
    "pm": "pm p_m nachm ös 午後",
    "morning": "morning mornings morgen morgens am_morgen vormittag vormittags am_vormittag vorm "
    "früh in_der_früh mañana matin matins manhã утра утро утром sabah sabahları öğleden_önce "
    "朝 早朝",
    "noon": "noon midday mittag mittags am_mittag mediodía midi meio_dia полдень öğle öğlen 正午",
    "afternoon": "afternoon nachmittag nachmittags am_nachmittag tarde après_midi дня днём "
    "öğleden_sonra akşamüstü 昼 お昼",
    "evening": "evening evenings abend abends am_abend soir soirs вечера вечер вечером akşam "
    "akşamı akşamları 夕方 晩",
    "night": "night tonight nacht nachts in_der_nacht noche nuit noite ночи ночь ночью gece 夜 "
    "今夜 夜中 深夜",
    "midnight": "midnight mitternacht medianoche minuit meia_noite полночь gece_yarısı "
    "gece_yarısında 真夜中",
    **{str(number): words for number, words in _NUMBERS.items()},
    **{f"past {hour or 12}": word for hour, word in enumerate(_RUSSIAN_HOURS.split())},
}
"""For each token, the words that mean it. An underscore stands for a space.

Tests check the words for parts of the day against Unicode's locale data (CLDR), which would take 8
MB to load here.
"""
_TOKENS = {tidy(w).replace("_", " "): token for token, ws in _MEANINGS.items() for w in ws.split()}
_HOURS = {
    "am": range(12), "morning": range(12), "noon": range(11, 15), "afternoon": range(10, 22),
    "pm": range(12, 24), "evening": range(16, 28), "night": range(18, 30),
    "midnight": range(23, 27),
}  # fmt: skip
_LETTER = "[a-zа-я]"
_KANJI = re.compile("([二三四五]?)十([一二三四五六七八九]?)|([零一二三四五六七八九])")
_MINUTES = r"([123]0|[12]?5|q)"
_REWRITES = {
    r"^(?=.*\d\D+\d)(.*\d) m\b": r"\1",
    r"^([12])0 (?:and )?([1-9]) h": r"\1\2 h",
    rf"^{_MINUTES} past (\d+)": r"\2 and \1",
    rf"^{_MINUTES} to (\d+)": r"\2 minus \1",
    rf"^minus {_MINUTES} (\d+)": r"\2 minus \1",
    rf"^(\d+) {_MINUTES} past": r"\1 and \2",
    rf"^(\d+) {_MINUTES} to": r"\1 minus \2",
}
_CLOCK = (
    r"(\d\d?)(?:(?:[:., ]|-(?=\d5|[0345]0))?([0-5]\d)"  # "9-10" may be a range of hours.
    r"|(?: h)? (h|and|minus) ([0-5]\d|(?<=h )\d|5|q))?(?: h)?( \D.*)?"
)


def read_time(text: str, zone: str | None = None) -> int:
    """Read a typed time as minutes after midnight.

    The text may also name a time zone, as in "9 pm Berlin", but only if that zone is `zone`.
    """
    try:
        return _minutes(text := tidy(text), zone)
    except Refused:
        if figures := _in_figures(text):
            return _minutes(figures, zone)
        raise


def _minutes(text: str, zone: str | None) -> int:
    text = _NAMED_TIME.sub(lambda found: _NAMED[found[1]], text)
    text = _JAPANESE.sub(_from_japanese, re.sub(r"(?<=\d)-(?=[03]0$)", ":", text))
    text = re.sub(r"^(?:this )?(morning|afternoon|evening|tonight)s? (.*)", r"\2 \1", text)
    found = _TIME.fullmatch(" ".join(_FILLER.sub(" ", text).split()))
    if not found:
        raise Refused(Why.BAD_TIME)
    hour, minute, half, part, rest = int(found[1]), int(found[2] or 0), *found.groups()[2:]
    if rest:
        _require_zone(rest, zone)
    if part and hour <= 12:
        small_hours = part.endswith("night") and hour % 12 < 6
        half = "a" if part == "morning" or small_hours else "p"
    if half and 1 <= hour <= 12:
        return (hour % 12 + (12 if half == "p" else 0)) * 60 + minute
    if half in (None, "a" if hour == 0 else "p") and (hour, minute) <= (24, 0):
        return hour % 24 * 60 + minute
    raise Refused(Why.BAD_TIME)


def _from_japanese(found: re.Match[str]) -> str:
    """Rewrite a Japanese time as H:MM. Each half of the day runs from 0 to 12: 午後0時 is noon."""
    hour = int(found[2]) + 12 * (found[1] == "午後" and int(found[2]) <= 12)
    return f"{hour}:{30 if found[4] else int(found[3] or 0):02}"


def _from_kanji(found: re.Match[str]) -> str:
    tens, units = found[1] or "一" * (not found[3]), found[2] or found[3] or "零"
    return "".join(str("零一二三四五六七八九".index(digit)) for digit in tens + units)


def _tokens(text: str) -> list[str]:
    """Split a time into tokens: "half past nine" gives 30, past and 9.

    Turkish endings, as in 9'da, are dropped. After an ending such as the one in 9'u, "gece" is geçe
    (past) without its cedilla, and not gece (night).
    """
    text = re.sub(r"(['’]y?[iu] \w+) gece", r"\1 past", text)
    text = re.sub(r"(?<=\d)(?:['’][a-z]+|[dt][ae]\b)", "", _KANJI.sub(_from_kanji, text))
    text = re.sub(r"\bпол(?=\w+го\b)", "пол ", re.sub(r"^(в )?час\b", "1", text))
    text = " ".join(re.sub(r"[-.,'’](?!\d)|(?<=\w)(?<!\d)[-.'’]|[`*()]", " ", text).split())
    words = "|".join(sorted(_TOKENS, key=len, reverse=True))
    word = rf"(?<!{_LETTER})({words})(?:[dt][ae])?(?!{_LETTER})"
    return re.sub(word, lambda found: f" {_TOKENS[found[1]]} ", text).split()


def _figures(tokens: list[str], part: str | None) -> str | None:
    text = " ".join(tokens)
    for pattern, plain in _REWRITES.items():
        text = re.sub(pattern, plain, text)
    if not (found := re.fullmatch(_CLOCK, text)):
        return None
    hour, minute = int(found[1]), 15 if found[4] == "q" else int(found[2] or found[4] or 0)
    if found[3] == "minus":
        hour, minute = {0: 23, 1: 12}.get(hour, hour - 1), 60 - minute
    if part:
        # Twelve in the morning is noon to some, and midnight to others.
        twelves = 12 if 1 <= hour <= 12 and (found[1], hour, part) != ("12", 12, "morning") else 24
        meant = [each for each in _HOURS[part] if each % twelves == hour % twelves and hour <= 24]
        if not meant:
            return None
        hour = meant[0] % 24
    return f"{hour}:{minute:02}{found[5] or ''}"


def _in_figures(text: str) -> str | None:
    """Rewrite a time in words as figures, such as `21:30`, followed by any words left over.

    "Noon" and "midnight" may stand for the hour itself, as in "quarter past noon".
    """
    tokens = _tokens(text)
    part = next((token for token in tokens if token in _HOURS), None)
    figures = _figures([token for token in tokens if token != part], part)
    if not figures and part in ("noon", "midnight"):
        return _figures(["12" if token == part else token for token in tokens], part)
    return figures


def _require_zone(text: str, zone: str | None) -> None:
    try:
        if read_zone(text) != zone:
            raise Refused(Why.TIME_IN_ANOTHER_ZONE)
    except UnknownZone:
        raise Refused(Why.BAD_TIME) from None
