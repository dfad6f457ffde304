"""Orders that draw on the map, and rub out."""

from msgspec.structs import replace

from hexstride.errors import BadValue, Refusal
from hexstride.geometry.grid import Point
from hexstride.geometry.shapes import distance_to_line
from hexstride.geometry.sight import FURTHEST, revealed
from hexstride.model.marks import MARK_KINDS, Mark
from hexstride.ruleset.fields import choice, text
from hexstride.ruleset.interface import TableOrder
from hexstride.ruleset.play import Play
from hexstride.ruleset.words import Words


def _set_marks(play: Play, marks: tuple[Mark, ...], said: str) -> None:
    play.encounter = play.encounter.with_board(replace(play.encounter.board, marks=marks))
    play.log("edit", None, said, secret=True)


def _mark(play: Play, words: Words) -> None:
    private, kind = words.take_next("private"), choice(words.word(), MARK_KINDS)
    if kind == "label":
        mark = Mark(kind, (words.point(),), text(words.rest()), private)
    else:
        mark = Mark(kind, words.points(least=2), "", private)
    if mark.is_template and not (len(mark.points) == 2 and 0 < mark.length <= FURTHEST):
        raise BadValue(f"a {kind} takes two different points, at most {FURTHEST} cells apart")
    _set_marks(play, (*play.encounter.board.marks, mark), f"A {'line' if kind == 'pen' else kind} is drawn")


def _is_at(mark: Mark, point: Point) -> bool:
    if mark.is_template:
        return revealed(((mark.outline(),),)).holds(point)
    return distance_to_line([point], mark.points * 2 if mark.kind == "label" else mark.points) <= (
        0.7 if mark.text else 0.3
    )


def _erase(play: Play, words: Words) -> None:
    marks = play.encounter.board.marks
    point = None if words.take_next("all") else words.point()
    words.end()
    hit = [number for number, mark in enumerate(marks) if point is None or _is_at(mark, point)]
    if not hit:
        raise Refusal("not-allowed", "There is no mark there to erase.")
    _set_marks(
        play,
        marks[: hit[-1]] + marks[hit[-1] + 1 :] if point else (),
        "A mark is erased" if point else "All marks are erased",
    )


ORDERS = (
    TableOrder(
        "mark",
        "[private] pen POINT... | label CELL TEXT | circle|cone|line|square FROM TO",
        "Draw on the map: for all, or for the referee alone.",
        _mark,
    ),
    TableOrder("erase", "CELL | all", "Rub out the newest mark there, or all of them.", _erase),
)
