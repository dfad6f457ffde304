"""Drawing a page of a PDF as a picture."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import PurePath
from threading import Lock
from typing import Any

import pypdfium2
from PIL import Image
from pypdfium2 import raw

from hexstride import limits
from hexstride.errors import BadValue
from hexstride.geometry.grid import Box, box_round

_POINTS_AN_INCH = 72
_USUAL_DPI = 200
_LEAST_SIDE = 2_000
_OBJECTS_LOOKED_AT = 2_000
_LARGE_SHARE = 0.2  # A picture that covers this much of its page is taken for the map.
_SMALLEST_MAP, _WHOLE_PAGE = 0.1, 0.9  # A picture between these shares of its page may be a map among text.
_DOTS = 100_000
_IN_USE = Lock()  # PDFium must never run on two threads at once, even for different files.


class PdfFile:
    """A PDF whose pages can be drawn. They count from 1, and every failure is a `BadValue`."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        with self._document() as document:
            self.pages: int = len(document)
        if self.pages > limits.PDF_PAGES:
            raise BadValue(f"the PDF has {self.pages:,} pages; the limit is {limits.PDF_PAGES:,}")

    def page_name(self, file_name: str, number: int) -> str:
        """Name a page as if it were a file of its own."""
        name = PurePath(file_name)
        return file_name if self.pages == 1 else f"{name.stem}, page {number}{name.suffix}"

    def thumbnail(self, number: int, side: int) -> bytes:
        with self._page(number) as page:
            return _encoded(_drawn(page, side / max(page.get_size())), as_jpeg=True)

    def picture(self, number: int) -> bytes:
        """Draw the page as finely as the art on it, within the limit."""
        with self._page(number) as page:
            longest, art_scale = max(page.get_size()), _scale_of_art(page)
            scale = max(art_scale or _USUAL_DPI / _POINTS_AN_INCH, _LEAST_SIDE / longest)
            image = _drawn(page, min(scale, limits.DRAWN_SIDE / longest))
        return _encoded(image, as_jpeg=art_scale is not None)

    def art_box(self, number: int) -> Box | None:
        """Find the page's largest picture, as shares of the page's width and height, unless it fills the page."""
        with self._page(number) as page:
            boxes = [_on_the_page(page, each.get_bounds()) for each in _pictures_on(page) if each.level == 0]
        box = max(boxes, key=_share_of, default=None)
        return box if box and _SMALLEST_MAP < _share_of(box) < _WHOLE_PAGE else None

    @contextmanager
    def _document(self) -> Iterator[Any]:
        with _IN_USE:
            try:
                with pypdfium2.PdfDocument(self._data) as document:
                    yield document
            except pypdfium2.PdfiumError as error:
                if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                    raise BadValue("the PDF needs a password. Save a copy without one, and open that") from None
                raise BadValue("the PDF is damaged or cut short. Download or export it again") from None

    @contextmanager
    def _page(self, number: int) -> Iterator[Any]:
        if not 1 <= number <= self.pages:
            raise BadValue(f"there is no page {number}: the PDF’s last page is {self.pages}")
        with self._document() as document:
            page = document[number - 1]
            if not all(0 < side <= limits.NUMBER for side in page.get_size()):
                raise BadValue(f"page {number} of the PDF has no size")
            yield page


def _pictures_on(page: Any) -> list[Any]:
    return [each for each in islice(page.get_objects(), _OBJECTS_LOOKED_AT) if each.type == raw.FPDF_PAGEOBJ_IMAGE]


def _on_the_page(page: Any, bounds: Box) -> Box:
    """Turn a box in the PDF's own points into shares of the page as it is drawn, which may be turned or cropped."""
    to_dots = pypdfium2.PdfPosConv(page, (0, 0, _DOTS, _DOTS, 0))
    corners = (to_dots.to_bitmap(*corner) for corner in (bounds[:2], bounds[2:]))
    return box_round([(min(max(x / _DOTS, 0), 1), min(max(y / _DOTS, 0), 1)) for x, y in corners])


def _share_of(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _scale_of_art(page: Any) -> float | None:
    """Return the pixels to a point of the finest large picture on the page, if it has one."""
    width, height = page.get_size()
    scales = []
    for each in _pictures_on(page):
        (left, bottom, right, top), (across, down) = each.get_bounds(), each.get_px_size()
        if (area := (right - left) * (top - bottom)) > _LARGE_SHARE * width * height:
            scales.append(float((across * down / area) ** 0.5))
    return max(scales, default=None)


def _drawn(page: Any, scale: float) -> Image.Image:
    # PDFium's wrapper rounds the size up, so a hair is taken off to keep a whole size whole.
    bitmap = page.render(scale=scale * (1 - 1e-6))
    image: Image.Image = bitmap.to_pil().convert("RGB")
    bitmap.close()
    return image


def _encoded(image: Image.Image, *, as_jpeg: bool) -> bytes:
    data = io.BytesIO()
    if as_jpeg:
        image.save(data, "JPEG", quality=92)
    else:
        image.save(data, "PNG", compress_level=3)
    return data.getvalue()
