import io
from contextlib import suppress

import pytest
from PIL import Image
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QPushButton

from hexstride.cli import main
from hexstride.errors import BadValue
from hexstride.pictures import read_picture
from hexstride.session.opening import load
from hexstride_gui.svg import svg_picture
from hexstride_gui.window.files.page_dialog import PageDialog
from hexstride_gui.window.files.picture_dialog import PictureDialog
from tests.core.mutation import spoilt_bytes, spoilt_words
from tests.core.test_bad_files import seeds
from tests.core.test_hard_grids import PICTURES
from tests.core.test_picture_files import map_among_text, pdf_of, ruled_page, size_of
from tests.gui.test_picture_dialog import drag

LINES = "".join(f"M{n} 0V300M0 {n}H500" for n in range(0, 501, 50))
SVG = f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 500 300"><circle id="a" cx="75" cy="75" r="9"/>
<use href="#a" x="100"/><g transform="scale(1)"><path stroke="#333" stroke-width="1" d="{LINES}"/></g></svg>"""


@pytest.fixture
def open_file(sit_down, qtbot):
    """Opens a file in the window, and presses Enter in each dialog once `work` has seen it."""

    def run(path, work=lambda dialog: None):
        def look():
            if isinstance(dialog := QApplication.activeModalWidget(), PageDialog | PictureDialog):
                try:
                    work(dialog)
                finally:
                    if dialog.isVisible():
                        qtbot.keyClick(dialog, Qt.Key.Key_Return)

        referee, timer = sit_down(), QTimer(interval=10, timeout=look)
        timer.start()
        referee.window.file_controller.open(path)
        timer.stop()
        return referee.session

    return run


def test_the_page_whose_number_is_typed_becomes_the_map(open_file, qtbot, tmp_path):
    def work(dialog):
        if isinstance(dialog, PageDialog):
            qtbot.keyClicks(dialog.number, "2")
            page = dialog.pages.currentIndex()
            assert page.data() == "Page 2"
            qtbot.waitUntil(lambda: page.data(Qt.ItemDataRole.DecorationRole).availableSizes()[0].height() == 100)

    (tmp_path / "book.pdf").write_bytes(pdf_of("", ruled_page(45), ""))
    session = open_file(tmp_path / "book.pdf", work)
    assert (session.encounter.name, size_of(session)) == ("book, page 2", ("square", 16, 8))


def test_the_map_can_be_cut_out_of_its_page(open_file, qtbot, tmp_path):
    def work(dialog):
        if dialog.columns.value() == 20:
            dialog.cut.click()
            drag(qtbot, dialog, (203, 103), (997, 697))

    (tmp_path / "book.pdf").write_bytes(pdf_of(ruled_page(36)))
    assert size_of(open_file(tmp_path / "book.pdf", work)) == ("square", 8, 6)


def test_a_small_map_among_text_is_cut_out_unasked(open_file, tmp_path):
    (tmp_path / "book.pdf").write_bytes(map_among_text())
    assert size_of(open_file(tmp_path / "book.pdf")) == ("square", 12, 8)


def test_an_svg_opens_in_the_window_and_by_import(open_file, tmp_path):
    (tmp_path / "cave.svg").write_text(SVG)
    assert size_of(open_file(tmp_path / "cave.svg")) == ("square", 10, 6)
    assert main(["import", str(PICTURES / "map.svg"), str(tmp_path / "out.hexstride")]) == 0
    (picture,) = load(tmp_path / "out.hexstride").game.pictures.values()
    assert Image.open(io.BytesIO(picture)).convert("L").getextrema() == (0, 255)


def test_the_other_of_two_close_grids_is_one_click_away(open_file, tmp_path):
    def work(dialog):
        next(each for each in dialog.findChildren(QPushButton) if each.text().endswith("of 160 px")).click()

    (tmp_path / "map.png").write_bytes((PICTURES / "dots-and-page-lines-40ppi.png").read_bytes())
    assert open_file(tmp_path / "map.png", work).info()["map"]["cell_px"] == 160


def test_clipping_that_is_not_followed_is_remarked_on(qapp, tmp_path, capsys):
    (tmp_path / "cave.svg").write_text(SVG.replace("<use", '<clipPath id="c"/><use'))
    assert main(["import", str(tmp_path / "cave.svg"), str(tmp_path / "out.hexstride")]) == 0
    assert "clipping paths are not followed" in capsys.readouterr().out


def test_an_svg_has_limits(qapp):
    assert read_picture(svg_picture(b'<svg width="900000" height="900"/>')).width == 6000
    with pytest.raises(BadValue, match="over the limit"):
        svg_picture(b"<svg>" + b"<g/>" * 500_000 + b"</svg>")
    copies = "".join(f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * 10 + "</g>" for n in range(9))
    with pytest.raises(BadValue, match="over the limit"):
        svg_picture(f'<svg width="9" height="9"><rect id="a0" width="1" height="1"/>{copies}</svg>'.encode())
    with pytest.raises(BadValue, match="holds itself"):
        svg_picture(b'<svg><g id="a"><use href="#a"/></g></svg>')
    with pytest.raises(BadValue, match="damaged or cut short"):
        svg_picture(SVG[:90].encode())


@pytest.mark.soak
@pytest.mark.usefixtures("no_hang", "qapp")
def test_a_spoilt_svg_is_drawn_or_refused(monkeypatch):
    monkeypatch.setattr("hexstride.limits.DRAWN_SIDE", 200)
    for chance in seeds(30):
        as_words = spoilt_words(chance, SVG).encode(errors="surrogatepass")
        picture = None
        with suppress(BadValue):
            picture = svg_picture(chance.choice((as_words, spoilt_bytes(chance, SVG.encode()))))
        assert picture is None or read_picture(picture).width <= 200
