"""Photographs that lie on their side, and the pages of a PDF."""

import io

import pypdfium2
import pytest
from PIL import Image, ImageOps

import hexstride
from hexstride.cli import main
from hexstride.importers.grid_fit import GridFit
from hexstride.importers.pdf import PdfFile
from hexstride.importers.picture import picture_game
from hexstride.pictures import checked_picture, read_picture
from hexstride.session.opening import is_svg, load
from hexstride.session.session import Session
from tests.core.test_hard_grids import PICTURES
from tests.scenes import game, token


def photograph(image, orientation, form="JPEG"):
    exif = Image.Exif()
    exif[0x0112] = orientation
    image.save(data := io.BytesIO(), form, exif=exif)
    return data.getvalue()


def ruled_page(points):
    return " ".join(f"{n} 0 m {n} 360 l 0 {n} m 720 {n} l" for n in range(0, 721, points)) + " S"


def pdf_of(*pages, box="0 0 720 360", more=""):
    """A PDF with no index of its objects, which readers rebuild."""
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"]
    for n, drawing in enumerate(pages):
        objects.append(f"<< /Type /Page /Parent 2 0 R /MediaBox [{box}] {more} /Contents {4 + 2 * n} 0 R >>")
        objects.append(f"<< /Length {len(drawing)} >>\nstream\n{drawing}\nendstream")
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF\n".encode()


def size_of(session):
    map = session.encounter.board.map
    return map.grid_kind, map.columns, map.rows


def test_the_red_spot_of_the_phone_photo_is_in_b2():
    (picture,) = load(PICTURES / "phone-photo.jpg").game.pictures.values()
    red, green, _ = Image.open(io.BytesIO(picture)).getpixel((75, 75))
    assert red > 150 > 80 > green


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_turn_and_mirror_is_honoured_once(form, orientation):
    image = Image.new("RGB", (64, 32), "white")
    image.paste("black", (0, 0, 16, 16))
    data = photograph(image, orientation, form)
    picture, right = read_picture(data), ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    dark = [
        each.convert("L").point(lambda v: v < 128).getbbox() for each in (Image.open(io.BytesIO(picture.data)), right)
    ]
    assert (picture.width, picture.height) == right.size and dark[0] == dark[1]
    assert read_picture(picture.data) == picture


def test_a_portrait_is_upright():
    session = game((3, 3), token("Ann", "A1"))
    assert session.do(f'Ann picture "{(PICTURES / "phone-photo.jpg").as_posix()}"').ok
    assert Image.open(io.BytesIO(session.game.pictures[session.encounter.tokens[0].image])).size == (400, 800)


def test_a_saved_map_that_was_laid_on_its_side_stays_as_it_was(tmp_path):
    picture = checked_picture((PICTURES / "phone-photo.jpg").read_bytes())
    Session(picture_game(picture, "old", "arden-vul", GridFit("square", 50), [])).save(tmp_path / "old.hexstride")
    assert load(tmp_path / "old.hexstride").game.pictures == {picture.key: picture.data}


def test_a_pdf_opens_at_its_first_page_and_import_takes_another(tmp_path, capsys):
    (book := tmp_path / "book.pdf").write_bytes(pdf_of(ruled_page(36), ruled_page(45)))
    first = load(book)
    assert size_of(first) == ("square", 20, 10) and "page 1 of 2" in first.game.remarks[0]
    assert main(["import", str(book), str(tmp_path / "out.hexstride"), "--page", "2"]) == 0
    second = load(tmp_path / "out.hexstride")
    assert (second.encounter.name, size_of(second)) == ("book, page 2", ("square", 16, 8))
    assert main(["import", str(book), str(tmp_path / "out.hexstride"), "--page", "3"]) == 2
    assert "book.pdf: there is no page 3" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("more", "size"), [({"more": "/Rotate 90"}, (1000, 2000)), ({"box": "0 0 9000000 9000"}, (6000, 6))]
)
def test_a_page_is_drawn_upright_and_within_the_limit(more, size):
    assert Image.open(io.BytesIO(PdfFile(pdf_of("", **more)).picture(1))).size == size


def test_a_page_keeps_the_detail_of_its_art():
    Image.new("L", (2400, 600), 99).save(data := io.BytesIO(), "PDF", resolution=600)
    assert Image.open(io.BytesIO(PdfFile(data.getvalue()).picture(1))).size == (2400, 600)


def map_among_text(rotation=0):
    """An A4 page with a picture of 12 × 8 squares above its text."""
    art = Image.new("L", (1200, 800), 200)
    for n in range(0, 1200, 100):
        art.paste(60, (n, 0, n + 3, 800))
        art.paste(60, (0, n, 1200, n + 3))
    art.save(jpeg := io.BytesIO(), "JPEG", quality=95)
    with pypdfium2.PdfDocument.new() as document:
        page, picture = document.new_page(600, 840), pypdfium2.PdfImage.new(document)
        picture.load_jpeg(jpeg, inline=True)
        picture.set_matrix(pypdfium2.PdfMatrix().scale(300, 200).translate(40, 580))
        page.insert_obj(picture)
        for line in range(0, 540, 14):  # These bars stand for the lines of text, whose edges drown the map's.
            for word in range(30 + line % 23, 560, 37):
                bar = pypdfium2.raw.FPDFPageObj_CreateNewRect(word, 20 + line, 12 + (word * 7 + line) % 19, 7)
                pypdfium2.raw.FPDFPath_SetDrawMode(bar, pypdfium2.raw.FPDF_FILLMODE_WINDING, False)
                pypdfium2.raw.FPDFPage_InsertObject(page, bar)
        page.gen_content()
        page.set_rotation(rotation)
        document.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(("rotation", "size"), [(0, (12, 8)), (90, (8, 12)), (180, (12, 8))])
def test_a_map_that_is_a_small_part_of_its_page_is_cut_out(tmp_path, rotation, size):
    (tmp_path / "book.pdf").write_bytes(map_among_text(rotation))
    session = load(tmp_path / "book.pdf")
    assert size_of(session) == ("square", *size)
    assert "The rest of the page is left out." in session.game.remarks


def test_bad_pdfs_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr("hexstride.limits.PDF_PAGES", 2)
    key = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ({'o' * 32}) /U ({'u' * 32}) >> /Root".encode()
    for data, why in (
        (pdf_of("")[:40], "damaged or cut short"),
        (pdf_of("", "", ""), "has 3 pages; the limit is 2"),
        (pdf_of("").replace(b"/Root", key), "needs a password"),
    ):
        (tmp_path / "book.pdf").write_bytes(data)
        with pytest.raises(hexstride.FileError, match=rf"book\.pdf: the PDF .*{why}"):
            load(tmp_path / "book.pdf")


def test_the_core_names_an_svg_and_says_what_opens_it():
    with pytest.raises(hexstride.FileError, match=r"map\.svg: this is an SVG drawing.*hexstride import"):
        load(PICTURES / "map.svg")
    assert is_svg(b'\xef\xbb\xbf<?xml version="1.0"?>\r\n<!-- By hand -->\r\n<!DOCTYPE svg>\r\n<svg\r\n/>')
    assert not is_svg(b"<html><svg></svg></html>") and not is_svg(b'name = "<svg >"')
