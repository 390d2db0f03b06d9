from io import BytesIO

from PIL import Image

from bot.rules.variants import VARIANTS
from bot.services.stats import Record, Tally
from bot.storage.games import Source
from bot.storage.members import Honours
from bot.storage.parties import PartyRecord


async def test_all_nine_games_and_a_long_climb_fit_a_phone_and_keep_the_peak(
    services, ada, monkeypatch
):
    tallies = {variant: {Source.RANDOM: Tally(2, 1)} for variant in VARIANTS.values()}
    ratings = (*[200] * 47, 777, *[300] * 52)

    async def everything(*_):
        return Record(tallies, Honours(3, 1), PartyRecord(2, 1), ratings, 50)

    monkeypatch.setattr(services.stats, "of", everything)
    picture = (await ada.command("elevens stats")).picture
    width, height = Image.open(BytesIO(await picture.read())).size
    assert height <= 1.4 * width and "Other games: won 6 of 12" in picture.description
    assert "777" in picture.description.partition("course")[2]
