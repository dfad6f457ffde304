"""The snapshot of a turn: the board, and what led to it."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from hexstride.commands.dispatch import View, seen_by
from hexstride.engine.rule_set import RuleSet
from hexstride.frame.scenery import Pattern
from hexstride.frame.snapshot import Happening, Snapshot, SnapshotMove
from hexstride.geometry.grid import Box, box_round, grown
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Event, Game
from hexstride.model.maps import TERRAIN_GUIDE
from hexstride.model.tokens import Token
from hexstride.movement.creatures import body_of
from hexstride.movement.map_index import map_index_of
from hexstride.movement.space import Space, space_of
from hexstride.projection.board import frame_of, team_of, token_frame_of
from hexstride.projection.captions import Change, Story, latest_story, story_since, unannounced_changes
from hexstride.projection.cropping import box_of_all_tokens
from hexstride.projection.marks_on_route import warnings_on
from hexstride.projection.players_turn import with_turn_shown
from hexstride.projection.reach import reach_frame
from hexstride.projection.rule_panels import printed_panels, time_in_short
from hexstride.projection.turn_order import banner_of, possessive
from hexstride.projection.wording import further_notes, provoked, receipt_in_words, sentence, text_of
from hexstride.rulesets.registry import rules_of


def snapshot_of(
    game: Game, view: View, reach_of: int | None = None, *, crop: bool = False, since: int | None = None
) -> Snapshot:
    """It shows this round, or the last one; or all from the record numbered `since`."""
    records = game.records_for(view)
    encounter = seen_by(view, records[-1].encounter)
    with_turn = with_turn_shown(records[-1].encounter) if view == "players" else encounter
    rules, banner = rules_of(encounter), banner_of(with_turn, game.pictures)
    reach_of = reach_of if reach_of in encounter.by_id else None
    story = (
        latest_story(records, view) if since is None else story_since(records, view, since, "since the last picture")
    )
    events = [event for event, _ in story.told if _is_drawn(event, encounter)]
    happenings = tuple(_happenings(story, unannounced_changes(records, view, story), encounter))
    ends_with_a_move = events and not any(happening.after == len(events) for happening in happenings)
    subtitle = [
        f"Positions after {possessive(events[-1].name)} move" if ends_with_a_move else "",
        f"Reach of {encounter.by_id[reach_of].name}" if reach_of else "",
        f"{rules.data.title} rules",
        "Referee’s view, with secrets" if view == "referee" else "",
    ]
    snapshot = Snapshot(
        title=encounter.name,
        subtitle=" · ".join(filter(None, subtitle)),
        round=banner.round if encounter.fight else "",
        turn=" · ".join(filter(None, (banner.turn if encounter.fight else "", time_in_short(encounter)))),
        frame=frame_of(encounter, game.pictures),
        box=_explored_box(encounter) if view == "players" else encounter.board.map.box,
        reach=reach_frame(encounter, reach_of) if reach_of else None,
        period=story.period,
        moves=tuple(
            _move(number, event, rules, space=space_of(encounter.board)) for number, event in enumerate(events, 1)
        ),
        happenings=happenings,
        terrain=_terrain(encounter, rules),
        secrets=view == "referee",
        positions=tuple(_position(encounter, token) for token in encounter.tokens_on(encounter.board)),
        panels=printed_panels(encounter, game.pictures),
    )
    return replace(snapshot, box=box_of_all_tokens(snapshot)) if crop else snapshot


def _position(encounter: Encounter, token: Token) -> str:
    facts = [*(["dead"] if token.dead else []), *(b.text for b in token_frame_of(encounter, token, {}).badges)]
    position = f"{token.name}: {body_of(encounter, token).anchor.name}"
    return f"{position} ({', '.join(facts)})" if facts else position


def _explored_box(encounter: Encounter) -> Box:
    """Under fog the rest of the map would be only a black margin."""
    board = encounter.board
    points = [
        *(point for shape in board.fog.explored for point in shape[0]),
        *(t.point for t in encounter.tokens_on(board)),
    ]
    if board.fog.kind == "off" or not points:
        return board.map.box
    near, whole = grown(box_round(points), 1.5), board.map.box
    box = max(near[0], whole[0]), max(near[1], whole[1]), min(near[2], whole[2]), min(near[3], whole[3])
    return box if box[0] < box[2] and box[1] < box[3] else whole


def _is_drawn(event: Event, encounter: Encounter) -> bool:
    """Tell whether an event is a move that gets an arrow. That of a token which has gone is only told."""
    return bool(event.route) and event.board == encounter.shown and event.token in encounter.by_id


def _happenings(story: Story, changes: list[Change], encounter: Encounter) -> Iterator[Happening]:
    """Word all that the arrows do not show. That includes the notes on a move, such as a fall."""
    moves = 0
    for event, then in story.told:
        notes = further_notes(event, then)
        if _is_drawn(event, encounter):
            moves += 1
            yield from (Happening(moves, "", None, note) for note in notes)
            continue
        said = sentence(event, then).removeprefix(event.name).strip()
        named = [event.token, *([] if isinstance(event.message, str) else event.message.tokens())]
        points = tuple(token.point for token in encounter.tokens_on(encounter.board) if token.id in named)
        text = " ".join([said, *notes]) if notes else said.removesuffix(".")
        yield Happening(moves, event.name, team_of(event.side) if event.name else None, text, points)
    for change in changes:
        yield Happening(moves, "", None, change.text, tuple(token.point for token in change.tokens))


def _move(number: int, event: Event, rules: RuleSet, *, space: Space) -> SnapshotMove:
    assert event.route
    price = rules.in_words(event.cost) if event.charges else space.steps_in_words(event.route.steps)
    text = ", ".join(filter(None, (text_of(event.message, rules), price, provoked(event.provokes))))
    receipt = " · ".join(receipt_in_words(event.charges, rules.figure))
    return SnapshotMove(
        number, event.name, team_of(event.side), event.route.line, warnings_on(event.route), text, receipt
    )


def _terrain(encounter: Encounter, rules: RuleSet) -> tuple[tuple[Pattern, str], ...]:
    map_index = map_index_of(encounter.board.map.bare)
    base = rules.pricing.cell_price(encounter.board.map)
    legend: dict[tuple[Pattern, str], None] = {}
    for terrain in (terrain for mix in np.unique(map_index.mix_at) for terrain in map_index.mixes[mix]):
        effect = {"pit": "fliers only", "narrow": f"fits {terrain.fits}"}.get(terrain.kind)
        effect = effect or (
            terrain.kind.replace("-", " ") if terrain.kind in TERRAIN_GUIDE and encounter.board.map.cell_miles else None
        )
        title = terrain.title[0].upper() + terrain.title[1:]
        if terrain.kind != "solid":
            effect = (
                effect
                or ("deep" if terrain.deep else None)
                or ("−" if terrain.extra < 0 else "+") + rules.in_words(abs(terrain.extra) * base)
            )
            parts = (
                title,
                "" if effect in terrain.title else effect,
                terrain.harm,
                "" if terrain.mounts else "no mounts",
            )
            legend[terrain.kind, ", ".join(filter(None, parts))] = None
    return tuple(legend)
