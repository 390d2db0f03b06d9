from io import BytesIO
from random import Random

import pytest
from PIL import Image

from renderer.png import png


@pytest.mark.parametrize("size", [(1, 1), (7, 3), (758, 572)])
def test_pillow_reads_back_every_pixel(size):
    rng = Random(1)
    image = Image.frombytes("P", size, rng.randbytes(size[0] * size[1]))
    image.putpalette(palette := rng.randbytes(768))
    Image.open(BytesIO(png(image, palette))).verify()
    assert Image.open(BytesIO(png(image, palette))).convert("RGB") == image.convert("RGB")
