"""The command line's grammar."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from hexstride.cli import commands
from hexstride.commands.rule_files import own_rule_sets
from hexstride.geometry.grid import GRID_KINDS
from hexstride.rulesets.registry import RULE_SETS
from hexstride.version import __version__

_A_GAME = "a save, a scenario or another tool's map"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"hexstride: {message} (see {self.prog} --help)\n")


def _cell_px(typed: str) -> float:
    try:
        pixels = float(typed)
    except ValueError:
        pixels = 0
    if not 1 <= pixels <= 20_000:
        raise argparse.ArgumentTypeError(f"{typed} is not a number of pixels from 1 to 20,000")
    return pixels


def command_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="hexstride",
        usage="hexstride [FILE]\n       hexstride COMMAND FILE ...",
        description="A battlemap that shows where a token can go and what it costs. With no command, it opens the app.",
    )
    parser.add_argument("--version", action="version", version=f"hexstride {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", prog="hexstride", required=True)

    def command(
        name: str, run: Callable[[argparse.Namespace], int], help: str, file: str = _A_GAME
    ) -> argparse.ArgumentParser:
        subparser = subparsers.add_parser(name, help=help, description=help)
        subparser.add_argument("file", metavar="FILE", type=Path, help=file)
        subparser.set_defaults(run=run)
        return subparser

    def view(subparser: argparse.ArgumentParser, default: str) -> None:
        help = f"whose knowledge to go by (default: {default})"
        subparser.add_argument("--view", type=str.lower, choices=("referee", "players"), default=default, help=help)

    reach = command("reach", commands.reach, "show where a token can go")
    reach.add_argument("token", metavar="TOKEN")
    view(reach, "referee")
    do = command("do", commands.do, "carry out orders and print their receipts")
    do.add_argument("orders", metavar="ORDER", nargs="+", help='one argument each, such as "Ann move F7"')
    do.add_argument("--save", metavar="OUT", type=Path, help="save the game afterwards")
    view(do, "referee")
    info = command("info", commands.info, "show the state of a game")
    view(info, "referee")
    target = command("target", commands.target, "show the distance, sight and cover from one token to another")
    target.add_argument("token", metavar="TOKEN")
    target.add_argument("other", metavar="OTHER")
    view(target, "referee")
    roster = command("roster", commands.roster, "list the creatures in a roster", "stat blocks, a table or JSON")
    for subparser in (reach, do, info, target, roster):
        subparser.add_argument("--json", action="store_true", help="print JSON")

    snapshot = command("snapshot", commands.snapshot, "draw the turn as a PNG; needs no display")
    snapshot.add_argument("out", metavar="OUT.png", type=Path)
    snapshot.add_argument("--reach", metavar="TOKEN", help="shade this token's reach")
    snapshot.add_argument("--cell-px", metavar="N", type=_cell_px, help="pixels a cell")
    view(snapshot, "players")

    report = command("report", commands.report, "draw every turn played, with an index.html of them and the log")
    report.add_argument("out", metavar="OUT_DIR", type=Path)
    view(report, "players")
    for subparser in (snapshot, report):
        subparser.add_argument("--crop", action="store_true", help="show only the part of a big map with the action")

    convert = command("import", commands.convert, "convert another tool's map to a save")
    convert.add_argument("out", metavar="OUT.hexstride", type=Path)
    convert.add_argument("--page", metavar="N", type=int, help="the page of a PDF (default: 1)")
    convert.add_argument("--scene", metavar="NAME", help="the scene to take from a Foundry Adventure or pack")
    convert.add_argument("--grid", type=str.lower, choices=GRID_KINDS, help="lay this grid over it, at the same scale")
    convert.add_argument(
        "--cell-px", metavar="N", type=_cell_px, help="the picture's pixels a cell, if the file is wrong"
    )
    convert.add_argument(
        "--rules", type=str.lower, choices=[*RULE_SETS, *own_rule_sets()], help="the rule set to play it under"
    )
    return parser
