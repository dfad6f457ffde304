"""Showing feet and miles in metres and kilometres, by the round figures that games use: 5 feet is 1.5 m."""

from fractions import Fraction

from hexstride.points import figure

METRE = Fraction(10, 3)  # A metre is this many feet.
KILOMETRE = Fraction(5, 8)  # A kilometre is this many miles.

_ROUND_FRACTIONS = 8  # A finer fraction was measured without a grid, and is shown to a tenth.
_METRIC = {"ft": ("m", 1 / METRE), "miles": ("km", 1 / KILOMETRE)}
FEET_AN_INCH = Fraction(10, 3)  # A move of 12″ is 120 feet a minute, and 40 feet in a short round.


def unit_shown(unit: str, *, metric: bool) -> tuple[str, Fraction]:
    """Give the name of the unit to show, and how many of it make one of the given unit."""
    return _METRIC.get(unit, (unit, Fraction(1))) if metric else (unit, Fraction(1))


def figure_shown(amount: Fraction, unit: str, *, metric: bool) -> str:
    name, rate = unit_shown(unit, metric=metric)
    if amount.denominator > _ROUND_FRACTIONS and amount * rate >= 1:
        return f"{float(amount * rate):.1f}".removesuffix(".0")
    return figure(amount) if name == unit else f"{float(amount * rate):.2f}".rstrip("0").rstrip(".")


def amount_shown(amount: Fraction, unit: str, *, metric: bool) -> str:
    shown, name = figure_shown(amount, unit, metric=metric), unit_shown(unit, metric=metric)[0]
    return "1 mile" if (shown, name) == ("1", "miles") else f"{shown} {name}"
