"""luma's display drivers, with Pillow to pack the pixels.

luma packs them one by one in Python, which keeps every other thread waiting just when the phones
are to be told of a move. The bytes on the wire are the same.
"""

from luma.oled import const, device
from PIL import Image

PAGE_ROWS = 8
"""Both controllers take a picture in pages: a byte for each column, with its lowest bit on top."""
SH1106_MARGIN = 2
"""An SH1106 has 132 columns of memory, and shows the middle 128."""
FIRST_PAGE = 0xB0
"""An SH1106's command to write to its first page. Each further page is one more."""


def _pages(image: Image.Image) -> list[bytes]:
    columns = image.transpose(Image.Transpose.TRANSPOSE).tobytes("raw", "1;R")
    count = image.height // PAGE_ROWS
    return [columns[page::count] for page in range(count)]


class Ssd1306(device.ssd1306):  # type: ignore[misc]
    def display(self, image: Image.Image) -> None:
        pages = _pages(self.preprocess(image))
        names = const.ssd1306
        self.command(names.COLUMNADDR, 0, self.width - 1, names.PAGEADDR, 0, len(pages) - 1)
        self.data(list(b"".join(pages)))


class Sh1106(device.sh1106):  # type: ignore[misc]
    def display(self, image: Image.Image) -> None:
        for number, page in enumerate(_pages(self.preprocess(image))):
            self.command(FIRST_PAGE + number, SH1106_MARGIN, const.sh1106.SETHIGHCOLUMN)
            self.data(list(page))


DRIVERS: dict[str, type[Ssd1306 | Sh1106]] = {
    "ssd1306": Ssd1306,
    "sh1106": Sh1106,
    "ssd1309": Ssd1306,
}
