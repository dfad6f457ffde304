"""Stat blocks as text or Markdown: those of 5e, Old-School Essentials, B/X and Basic Fantasy.

A block is a run of labelled lines, with its name somewhere above and its prose below.
"""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from hexstride.creatures.creature import HP_OF_EACH, Group, Roster, with_stat_block
from hexstride.creatures.markup import plain
from hexstride.creatures.values import MODES, group_from, longest_reach
from hexstride.errors import brief
from hexstride.model.tokens import SIZES

_LABELS = {
    "ac": ("armor class", "armour class", "ac"),
    "hp": ("hit points", "hp"),
    "hit dice": ("hit dice", "hd"),
    "speed": ("movement", "speed", "move", "mv"),
    "initiative": ("initiative", "init"),
    "size": ("size",),
    "reach": ("reach",),
    "fly": ("flying", "fly"),
    "swim": ("swimming", "swim"),
    "no. of attacks": ("no. of attacks",),
    "unused": (
        *("attacks", "att", "damage", "thac0", "no. appearing", "number appearing", "save as", "saving throws"),
        *("sv", "morale", "ml", "treasure type", "alignment", "xp", "frequency"),
    ),
}
_KEYS = {label: key for key, labels in _LABELS.items() for label in labels}
_OPENERS = ("ac", "hp", "hit dice", "speed")
_ANY = "|".join(map(re.escape, sorted(_KEYS, key=len, reverse=True)))
_FIRST_LABEL = re.compile(rf"({_ANY})(?![^\W\d])[\s:;,=]*", re.IGNORECASE)
# Within a line, "fly 60 ft." and "reach 5 ft." are part of the value before them.
_LATER_LABEL = re.compile(rf"\b(?!fly|swim|reach)({_ANY})(?::\s*|\s+(?=[+–-]?\d))", re.IGNORECASE)
_IN_ONE_LINE = re.compile(r"\bAC:? [-–]?\d.{0,60}?\b(?:HD|MV|hp|HP)\b")
_COUNT = re.compile(r"^([1-9]\d{0,2}) (?:[x×] )?")
_COUNT_AFTER = re.compile(r" \(([1-9]\d{0,2})\)$")
_NUMBER = re.compile(r"[+-]?\d+(?!\d|d\d)")
# An adventure gives each creature's own, as in "hp 4, 3, 5".
_HP_OF_EACH = re.compile(r"[1-9]\d{0,2}(?:(?:, [1-9]\d{0,2}|,[1-9]\d?)(?!\d))+(?= ?(?:$|[,;.()#]|each))")
_SIZE_LINE = re.compile(
    rf"({'|'.join(SIZES)})\b(?:.*,|.*\b(?:aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|"
    r"humanoid|monstrosity|ooze|plant|undead|swarm)\b|$)",
    re.IGNORECASE,
)
_SECTIONS = ("stats", "statistics", "stat block", "description", "actions", "traits", "attribute value", "stat value")
_SCORES_IN_A_ROW = re.compile(r"\bstr dex con int wis cha (\d\d?)(?: ?\(?[+–-] ?\d+\)?| ?\(0\))* (\d\d?)\b")
_NOT_A_NAME = re.compile(r"[:=;]|[.!?,]$|\b[a-z]{4,}[.!?] ")  # A name may hold "St." but not the end of a sentence.
_LONGEST_NAME = 8  # A line of more words than this is prose.
_WORDS_OF_A_SENTENCE = 4
_LONGEST_LINE = 4_000  # No more of a line is searched for labels.
_DESCRIPTION_LINES = 12  # An old-school block's name is at most this far above its numbers.
_WRAPPED_LINES = 2  # So many lines without a label may interrupt a run.


class _TextLine(NamedTuple):
    number: int
    words: str
    is_heading: bool


class _LabelRun(NamedTuple):
    """Labelled lines that follow one another."""

    start: int
    lead: str  # This is what comes before the first label on its line, such as "Goblin:".
    values: dict[str, str]
    rows: dict[str, int]  # For each key, this is the index of its line.


def read_stat_blocks(typed: str) -> Roster | None:
    """Return None if there are none."""
    lines = list(_lines(typed))
    runs = [run for run in _runs(lines) if _is_block(run, lines)]
    if not runs:
        return None
    roster = Roster([], [])
    floors = [0, *(max(run.rows.values()) + 1 for run in runs)]
    heads = [_head(run, lines, floor) for run, floor in zip(runs, floors, strict=False)]
    ends = [*(top for top, _, _ in heads[1:]), len(lines)]
    for run, (top, name, size), end in zip(runs, heads, ends, strict=True):
        where = f"Line {lines[run.start].number}"
        if not name:
            roster.problems.append(f"{where}: this stat block has no name. Put one on a line above it.")
        elif re.match(r"-?\d+(?: \(\w+\))? \d", run.values.get("ac", "")):
            roster.problems.append(f"{where}: {brief(name)} has several creatures side by side. Give each a block.")
        else:
            own = takewhile(lambda line: not line.words.startswith("@@"), lines[min(top + 1, run.start) : end])
            block = [line.words for line in own]
            roster.groups.append(_read_block(name, size, run, lines, block, roster.problems))
    return roster


def _lines(typed: str) -> Iterator[_TextLine]:
    """Give the lines that have words. A label is joined to its value if that is on the next line or row."""
    held: _TextLine | None = None
    labels: list[str] = []
    for number, raw in enumerate(typed.split("\n"), 1):
        if not (words := plain(raw).strip(",;")):
            continue
        cells = [plain(cell) for cell in re.split(r"[|\t]", raw.strip(" >|"))[:20]]
        if held and len(labels) in (1, len(cells)) and re.match(r"[+–-]?\d", words):
            pairs = zip(labels, cells if len(labels) > 1 else [words], strict=True)
            held, labels = held._replace(words=" ".join(f"{label} {value}" for label, value in pairs)), []
            continue
        if held:
            yield held
        held = _TextLine(number, words, raw.lstrip("> ").startswith("#"))
        labels = cells if all(cell.casefold().rstrip(":") in _KEYS for cell in cells) else []
    if held:
        yield held


def _labelled(line: str) -> tuple[str, dict[str, str]]:
    """Split a line into what leads it and the values of its labels."""
    line = line[:_LONGEST_LINE]
    first = _FIRST_LABEL.match(line)
    # "Flying Sword" and "Speed Demon" are names, and a bare word in lower case ends a wrapped line.
    if line.islower() and line.isalpha():
        return "", {}
    if first and not re.search(r"[:\d]", line) and _KEYS.get(first[1].casefold()) not in ("unused", "size"):
        return "", {}
    if first and _KEYS.get(first[1].casefold()) in MODES and not line[first.end() :][:1].isdigit():
        first = None
    if not first and (inline := _IN_ONE_LINE.search(line)):
        first = _FIRST_LABEL.match(line, inline.start())
    if not first:
        return "", {}
    labels = [first, *_LATER_LABEL.finditer(line, first.end())]
    values: dict[str, str] = {}
    for label, end in zip(labels, [*(label.start() for label in labels[1:]), len(line)], strict=True):
        values.setdefault(_KEYS.get(label[1].casefold(), "unused"), line[label.end() : end].strip(" ,;"))
    return line[: first.start()], values


def _runs(lines: list[_TextLine]) -> list[_LabelRun]:
    runs: list[_LabelRun] = []
    last = -_WRAPPED_LINES - 2
    for index, line in enumerate(lines):
        lead, values = _labelled(line.words)
        if not values:
            if line.words.startswith("@@") or line.is_heading:
                last = -_WRAPPED_LINES - 2
            continue
        opens = [key for key in _OPENERS if re.search(r"\d", values.get(key, ""))]
        if lead or index - last > _WRAPPED_LINES + 1 or next(iter(values)) in runs[-1].values.keys() & opens:
            if not opens and not values.keys() & {"size", "initiative"}:
                continue
            runs.append(_LabelRun(index, lead, {}, {}))
        for key, value in values.items():
            runs[-1].values.setdefault(key, value)
            runs[-1].rows.setdefault(key, index)
        last = index
    return runs


def _is_block(run: _LabelRun, lines: list[_TextLine]) -> bool:
    """Prose gives the armour class and hit points of webs and ropes too, but no speed."""
    numbered = {key for key in _OPENERS if re.search(r"\d", run.values.get(key, ""))}
    if len(numbered) > 1 and numbered & {"speed", "hit dice"}:
        return True
    is_spelt_out = re.match(r"(?i)(armou?r class|movement|hit dice):? \d", lines[run.start].words)
    return bool(numbered and (is_spelt_out or (run.start and _size_in(lines[run.start - 1].words))))


def _size_in(line: str) -> str:
    match = _SIZE_LINE.match(line[:_LONGEST_LINE])
    return match[1] if match and not line.endswith(".") else ""


def _as_name(words: str) -> str:
    name = re.sub(r"(?i)^(?:name:|title:|\d{1,3}[.)]) ", "", words).strip(' :(–—-"')
    is_name = name[:1].isalpha() and len(name) < 100 and len(name.split()) <= _LONGEST_NAME
    return name if is_name and not _NOT_A_NAME.search(name) and name.casefold() not in _SECTIONS else ""


def _reads_as_a_sentence(words: str) -> bool:
    """A short description may lack its full stop, but few names have so many words in lower case."""
    return sum(word.islower() for word in words.split()) >= _WORDS_OF_A_SENTENCE


def _head(run: _LabelRun, lines: list[_TextLine], floor: int) -> tuple[int, str, str]:
    """Find the index of a block's first line, its name and its size. `floor` is where the last block's labels end."""
    # What leads a block on its own line is its name, as in "12 Kobolds:", or else the end of its description.
    lead = run.lead.rstrip(". ") if run.lead.istitle() else run.lead
    if name := _as_name(_COUNT.sub("", lead)):
        return run.start, name, ""
    above = range(run.start - 1, max(floor, run.start - _DESCRIPTION_LINES) - 1, -1)
    size = ""
    # An old-school creature may be called "Large Beast", and has no line for its size.
    if "hp" in run.values:
        for index in above[: _WRAPPED_LINES + 1]:
            if size := _size_in(lines[index].words):
                above = range(index - 1, above.stop, -1)
                break
    for index in above:
        line, after = lines[index], lines[index + 1]
        if line.words.startswith("@@"):
            break
        runs_on = after.words[0].islower() and not _labelled(after.words)[1] and not _size_in(after.words)
        is_tail = line.words[0].islower() and index > floor and len(lines[index - 1].words.split()) > _LONGEST_NAME
        describes = index > floor and _reads_as_a_sentence(line.words) and _as_name(lines[index - 1].words)
        if (name := _as_name(line.words)) and (line.is_heading or not (runs_on or is_tail or describes)):
            return index, name, size
    return run.start, "", size


def _read_block(
    name: str, size: str, run: _LabelRun, lines: list[_TextLine], block: list[str], problems: list[str]
) -> Group:
    words = " ".join(block).casefold()
    values = {"size": size, "reach": longest_reach(words), **_scores(words), "senses": _senses(block)}
    if count := _COUNT_AFTER.search(name):
        name, values["count"] = name[: count.start()], count[1]
    elif count := _COUNT.match(run.lead):
        values["count"] = count[1] if name in run.lead else ""
    if average := re.search(r"(?<!\d)(\d{1,5}) ?hp", run.values.get("hit dice", ""), re.IGNORECASE):
        values["hp"] = average[1]
    for key in ("size", "speed", "fly", "swim", "reach", "ac", "hp", "initiative"):
        if value := run.values.get(key):
            # Blocks add remarks to a number, as in "13 in humanoid form".
            number = _NUMBER.match(value.replace("–", "-")) if key in ("ac", "hp", "initiative") else None
            values[key] = number[0] if number else value
    if each := _HP_OF_EACH.match(run.values.get("hp", "")):
        values[HP_OF_EACH] = each[0]
        values["count"] = values.get("count") or str(each[0].count(",") + 1)

    def where(key: str) -> str:
        return f"Line {lines[run.rows.get(key, run.start)].number}, {key} of {name}"

    group = group_from(name, values, where, problems, turning="no. of attacks" in run.values)
    return group._replace(creature=with_stat_block(group.creature, block))


def _scores(words: str) -> dict[str, str]:
    if row := _SCORES_IN_A_ROW.search(words):
        return {"strength": row[1], "dexterity": row[2]}
    found = {key: re.search(rf"\b(?:{key[:3]}|{key})\.?:? ?(\d\d?)\b", words) for key in ("strength", "dexterity")}
    return {key: match[1] for key, match in found.items() if match}


def _senses(block: list[str]) -> str:
    """A line of senses may wrap. Old-school blocks have no such line, and tell of infravision in their prose."""
    for index, line in enumerate(block):
        if line.casefold().startswith("senses"):
            return " ".join(block[index : index + 2])
    return " ".join(block)
