import pytest

from bot.rules.odds import MEASURED, measure
from bot.rules.variants import VARIANTS


@pytest.mark.parametrize("key", VARIANTS)
def test_a_small_sample_is_near_the_published_odds(key):
    sample = measure(VARIANTS[key], range(1, 61))
    assert sample.perfect == pytest.approx(MEASURED[key].perfect, abs=15)
    assert sample.random == pytest.approx(MEASURED[key].random, abs=15)
