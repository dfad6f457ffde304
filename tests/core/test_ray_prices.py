"""The tuned sums for many rays and legs at a time, held to the plain ones."""

import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given

from hexstride.geometry.crossing import CostField, RayPrices
from hexstride.geometry.visible_discs import Trigger, Triggers, visible_disc
from hexstride.movement.map_index import nav_grid_of
from tests.core.worlds import chances
from tests.scenes import game


def patch(chance):
    x, y, radius = chance.randint(0, 12), chance.randint(0, 12), chance.uniform(0.5, 3)
    return ((tuple((x + radius * math.cos(n), y + radius * math.sin(n)) for n in range(6)),),)


def line(chance):
    return tuple((chance.randint(0, 12), chance.randint(0, 12)) for _ in range(2))


@given(chances)
def test_a_ray_goes_exactly_as_far_as_its_budget_pays_for(chance):
    layers = [(patch(chance), chance.choice((0.5, 1, 2))) for _ in range(6)]
    field = CostField(layers, [(line(chance), 1.5)], [(line(chance), 2.0, 0.0)])
    starts = np.repeat([[chance.randint(0, 24) / 2, chance.uniform(0, 12)] for _ in range(5)], 72, axis=0)
    angles = np.tile(np.arange(72) * math.tau / 72, 5)
    along = 9 * np.column_stack([np.cos(angles), np.sin(angles)])
    batches = np.array_split(np.arange(len(starts)), chance.randint(1, 3))
    prices = RayPrices.joined([field.along(starts[some], (starts + along)[some]) for some in batches])
    for budget in (chance.uniform(0.1, 5), chance.uniform(5, 30)):
        paid = prices.as_far_as(np.full(len(starts), budget))[:, None]
        assert (field.of(starts, starts + along * (paid - 1e-6).clip(0)) <= budget).all()
        assert ((field.of(starts, starts + along * (paid + 1e-6)) > budget) | (paid[:, 0] == 1)).all()


def plainly_set_off(trigger, start, end):
    """Give how far along the leg it first does what counts, from the pieces of it that are inside."""
    spans = trigger.disc.spans(start, end)
    entries = [since for since, _ in spans if since > 0 and all(until != since for _, until in spans)]
    exits = [until for _, until in spans if until < 1 and all(since != until for since, _ in spans)]
    stays = [until for _, until in spans[:1]]
    return min(entries * trigger.entering + exits * trigger.leaving + stays * trigger.staying, default=None)


@given(chances)
def test_many_legs_set_off_many_triggers_where_each_alone_would(chance):
    def point():
        return chance.uniform(0.5, 11.5), chance.uniform(0.5, 11.5)

    walls = [{"points": [point(), point()]} for _ in range(3)]
    nav_grid = nav_grid_of(game((12, 12), grid="none", wall=walls).encounter.board)
    ways = (True, False, False), (False, True, False), (True, True, False), (False, True, True)
    triggers = [Trigger(visible_disc(point(), chance.uniform(1, 4), nav_grid), *chance.choice(ways)) for _ in range(6)]
    legs = [leg for _ in range(40) if nav_grid.is_clear(leg := [point(), point()])]
    found = Triggers(triggers).set_off(*np.array(legs).reshape(-1, 2, 2).transpose(1, 0, 2))
    parts = {(leg, number): part for leg, number, part in zip(*found, strict=True)}
    for (leg, ends), (number, trigger) in product(enumerate(legs), enumerate(triggers)):
        part, plain = parts.get((leg, number)), plainly_set_off(trigger, *ends)
        if trigger.staying and plain is not None:
            # To stay counts at the first cut that has the disc on both sides, which may be as late as the way out.
            assert part is not None and trigger.disc.spans(*ends)[0][0] - 1e-9 <= part <= plain + 1e-9
        else:
            assert part == pytest.approx(plain)
