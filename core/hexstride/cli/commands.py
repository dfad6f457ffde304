"""What each command does."""

import json
import sys
from argparse import Namespace
from pathlib import Path
from types import ModuleType

import msgspec

from hexstride.commands.dispatch import seen_by
from hexstride.engine.arguments import no_such_token, token_named
from hexstride.errors import BadValue, FileError, SeveralScenes
from hexstride.files import read_bytes
from hexstride.lazy import lazy_imports
from hexstride.model.tokens import Token
from hexstride.session.opening import file_error, is_pdf, is_svg, load, opened, pdf_game
from hexstride.session.session import Session

with lazy_imports():
    from hexstride.cli import rosters, text
    from hexstride.creatures.reading import read_roster_file
    from hexstride.importers.picture import import_picture
    from hexstride.projection.report import page_of, turns_played
    from hexstride.projection.snapshot import snapshot_of
    from hexstride.session.converting import converted
    from hexstride.session.rule_form.sharing import holds_rules
    from hexstride.storage.comparing import loses_nothing
    from hexstride.storage.overwriting import is_snapshot, keeping_old


def _gui() -> ModuleType:
    try:
        from hexstride_gui import entry
    except ImportError as error:
        raise BadValue(f"Qt cannot be loaded ({error}). The README lists the libraries that it needs.") from None
    return entry


def _print_json(value: object) -> None:
    print(json.dumps(msgspec.to_builtins(value), indent=2))


def _token(session: Session, name: str, arguments: Namespace) -> Token:
    encounter = seen_by(arguments.view, session.encounter)
    token = token_named(encounter, name)
    if token is None:
        raise BadValue(f"{arguments.file.name}: {no_such_token(encounter, name).message}")
    return token


def _save(session: Session, path: Path, *, in_place: bool = False) -> list[str]:
    """Save the game. Return a sentence about the file that was there, if it had to be kept."""
    kept: list[str] = []
    with keeping_old(path, kept, unless=in_place or loses_nothing(session.game, path)):
        session.save(path)
    return kept


def open_app(file: Path | None) -> int:
    try:
        data = read_bytes(file) if file else b""
        if is_pdf(data) or is_svg(data) or (file and holds_rules(file)):
            return int(_gui().run_app(None, then_open=file))
        session = opened(data, file, None) if file else None
        del data
    except SeveralScenes:
        return int(_gui().run_app(None, then_open=file))
    except FileError as error:
        # The standalone app is started by a double-click, with no terminal to complain in.
        if not getattr(sys, "frozen", False) or (sys.stderr and sys.stderr.isatty()):
            raise
        return int(_gui().run_app(None, f"{error} This is the example."))
    return int(_gui().run_app(session))


def reach(arguments: Namespace) -> int:
    session = load(arguments.file)
    token = _token(session, arguments.token, arguments)
    spots = session.reach(token.name, arguments.view)
    if arguments.json:
        _print_json(spots)
    else:
        print(text.reach_map(seen_by(arguments.view, session.encounter), token, spots))
    return 0


def do(arguments: Namespace) -> int:
    session = load(arguments.file)
    outcomes = [session.do(order, arguments.view) for order in arguments.orders]
    if arguments.save:
        in_place = session.path is not None and session.path.resolve() == arguments.save.resolve()
        for sentence in _save(session, arguments.save, in_place=in_place):
            print(sentence, file=sys.stderr if arguments.json else sys.stdout)
    if arguments.json:
        _print_json(outcomes)
    else:
        print("\n".join(map(text.receipt, outcomes)))
    return 0 if all(outcome.ok for outcome in outcomes) else 1


def roster(arguments: Namespace) -> int:
    groups, problems = read_roster_file(arguments.file)
    for problem in problems:
        print(problem, file=sys.stderr)
    if arguments.json:
        _print_json([rosters.facts(group) for group in groups])
    else:
        print("\n".join(map(rosters.line, groups)))
    return 0


def info(arguments: Namespace) -> int:
    state = load(arguments.file).info(arguments.view)
    if arguments.json:
        _print_json(state)
    else:
        print(text.summary(state))
    return 0


def target(arguments: Namespace) -> int:
    session = load(arguments.file)
    token, other = (_token(session, name, arguments) for name in (arguments.token, arguments.other))
    report = session.target(token.name, other.name, arguments.view)
    if arguments.json:
        _print_json(report)
    else:
        print(text.target(session.rules, token, other, report))
    return 0


def snapshot(arguments: Namespace) -> int:
    session = load(arguments.file)
    if arguments.out.resolve() == arguments.file.resolve():
        raise BadValue(f"{arguments.out.name} is the game itself. Give the picture another name.")
    token = _token(session, arguments.reach, arguments).id if arguments.reach else None
    turn = snapshot_of(session.game, arguments.view, token, crop=arguments.crop)
    kept: list[str] = []
    with keeping_old(arguments.out, kept, unless=is_snapshot(arguments.out)):
        _gui().write_snapshot(turn, arguments.out, arguments.cell_px)
    for sentence in kept:
        print(sentence)
    return 0


def report(arguments: Namespace) -> int:
    game = load(arguments.file).game
    pages = (page_of(game, arguments.view, turn, crop=arguments.crop) for turn in turns_played(game, arguments.view))
    for sentence in _gui().write_report(pages, arguments.out):
        print(sentence)
    return 0


def _to_convert(path: Path, page: int | None) -> Session:
    data = read_bytes(path)
    try:
        if is_pdf(data):
            return Session(pdf_game(data, path.name, page))
        if page is not None:
            raise BadValue("--page is for a PDF, and this is not one")
        if is_svg(data):
            picture, remarks = _gui().draw_svg(data)
            game = import_picture(picture, path.name)
            game.remarks.extend(remarks)
            return Session(game)
    except BadValue as error:
        raise file_error(path.name, error) from None
    return opened(data, path, None)


def convert(arguments: Namespace) -> int:
    session = (
        load(arguments.file, scene=arguments.scene) if arguments.scene else _to_convert(arguments.file, arguments.page)
    )
    session = converted(session, arguments.grid, arguments.cell_px, arguments.rules)
    kept = _save(session, arguments.out)
    print("\n".join([*session.game.remarks, *kept, f"Saved {arguments.out}."]))
    return 0
