"""Seeded ways to spoil a file: as values, as words, and as bytes."""

import copy
import re

NUMBERS = 0, -1, 1, 2, 3, 7, 0.5, -0.001, 1e-300, 999, 1001, 99_999, -(10**9), 10**30, 1e308
ODD = float("nan"), float("inf"), None, True, [], {}, [[]], [0], [0, 0], [[0, 0]], {"x": 0}
TEXTS = (
    "",
    " ",
    "x",
    "-1",
    "1/0",
    "1e999",
    "nan",
    "A0",
    "ZZZZ99999",
    "<b>Bob</b>",
    "../x",
    "龍",
    "\0",
    "\ud800",
    "²",
    "x" * 300,
)


def _places(value):
    """Every list or table in it, with each of its keys."""
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from _places(value[key])


def spoilt_value(chance, value):
    value = copy.deepcopy(value)
    for _ in range(chance.choice((1, 1, 1, 2, 3))):
        if not (places := list(_places(value))):
            break
        holder, key = chance.choice(places)
        old, way = holder[key], chance.random()
        if way < 0.15:
            del holder[key]
        elif way < 0.2 and isinstance(holder, list):
            holder.append(copy.deepcopy(old))
        elif way < 0.5:
            holder[key] = copy.deepcopy(chance.choice([h[k] for h, k in places if type(h[k]) is type(old)]))
        else:
            alike = TEXTS if isinstance(old, str) else NUMBERS
            holder[key] = copy.deepcopy(chance.choice(alike if way < 0.85 else NUMBERS + ODD + TEXTS))
    return value


def spoilt_words(chance, text):
    parts = re.findall(r"[\w.-]+|\s+|.", text)
    for _ in range(chance.choice((1, 1, 2))):
        at = chance.choice([n for n, part in enumerate(parts) if part.strip()] or [0])
        others = NUMBERS + ODD[:2] if parts[at][:1].isdigit() else (*TEXTS, *'"[]{},=\n')
        parts[at] = str(chance.choice(others if chance.random() < 0.7 else parts))
    return "".join(parts)


def spoilt_bytes(chance, data):
    at, length = chance.randrange(len(data)), chance.choice((1, 1, 2, 4, 60))
    stretch = data[at : at + length]
    new = chance.choice((b"", chance.randbytes(length), stretch * 2, b"\xff" * length, bytes(length)))
    return data[:at] if chance.random() < 0.1 else data[:at] + new + data[at + length :]
