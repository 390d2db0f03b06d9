"""Writing a palette image as a PNG.

Pillow's own writer would take over a third of the time spent on a button press. ISA-L compresses
the same pixels six times as fast for 6% more bytes, but Pillow cannot be handed a compressor.
"""

import struct
import zlib

from isal import isal_zlib
from PIL.Image import Image

_MOST_PIXEL_BYTES = 44_000
"""If the fast compressor gives more bytes than this, as for 52 cards face up, zlib is used instead.
It is slower, but its smaller file is worth that on a phone's connection.
"""
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_PALETTE = bytes((8, 3, 0, 0, 0))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return (
        struct.pack(">I", len(data))
        + kind
        + data
        + struct.pack(">I", isal_zlib.crc32(data, isal_zlib.crc32(kind)))
    )


def png(image: Image, palette: bytes) -> bytes:
    # A PNG row starts with a filter byte, 0 for "not filtered". Padding each row with one zero
    # byte supplies that byte for the next row.
    rows = memoryview(image.tobytes("raw", "P", image.width + 1))[:-1]
    fast = isal_zlib.compressobj(1)  # Fed in two parts, since joining them would copy every pixel.
    pixels = fast.compress(b"\0") + fast.compress(rows) + fast.flush()
    if len(pixels) > _MOST_PIXEL_BYTES:
        pixels = zlib.compress(b"\0" + rows)
    return (
        _SIGNATURE
        + _chunk(b"IHDR", struct.pack(">II", *image.size) + _EIGHT_BIT_PALETTE)
        + _chunk(b"PLTE", palette)
        + _chunk(b"IDAT", pixels)
        + _chunk(b"IEND", b"")
    )
