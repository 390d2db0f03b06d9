from math import sqrt

import pytest

from bot.rules.odds import MEASURED, measure
from bot.rules.variants import VARIANTS


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_sample_is_within_three_standard_errors_of_the_published_odds(variant):
    deals = 120 if variant.open_piles else 600
    sample, published = measure(variant, range(1, deals + 1)), MEASURED[variant.key]
    for found, percent in [(sample.perfect, published.perfect), (sample.random, published.random)]:
        error = sqrt(max(percent, 0.05) * (100 - percent) / deals)
        assert found == pytest.approx(percent, abs=3 * error)
