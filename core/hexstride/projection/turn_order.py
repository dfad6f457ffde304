"""The turn order and the banner over the map."""

from functools import partial
from itertools import groupby
from typing import Literal

from msgspec.structs import asdict, replace

from hexstride.commands.fight import LEAST_CROWD, crowd_key
from hexstride.engine import budget, turns
from hexstride.frame.board import Face
from hexstride.frame.panels import Banner, HitPoints, PointsBar, TurnOrder, TurnRow
from hexstride.model.encounter import Encounter, Turn
from hexstride.model.names import kind_and_number
from hexstride.model.tokens import PARTY, Token
from hexstride.points import figure
from hexstride.projection.badges import condition_badges
from hexstride.projection.board import Pictures, face_of
from hexstride.projection.reuse import cached_on_the_encounter, reused
from hexstride.rulesets.registry import rule_set, rules_of, rules_on


def possessive(name: str) -> str:
    return name + ("’" if name.endswith("s") else "’s")


def side_title(side: str) -> str:
    return side[0].upper() + side[1:]


def banner_of(encounter: Encounter, pictures: Pictures) -> Banner:
    rules, turn = rules_on(encounter, encounter.board_by_id(encounter.on_table)), encounter.turn
    is_unnamed = encounter.house_rules and rules.data.title == rule_set(encounter.rules).data.title
    title = f"{rules.data.title}, house rules" if is_unnamed else rules.data.title
    banner = Banner(encounter.name, title, f"{rules.turns.round_name.capitalize()} {encounter.round}", "", None, "")
    if rules.turns.round_name != "round":
        banner = replace(banner, fight=f"{'Stop counting' if encounter.fight else 'Count'} {rules.turns.round_name}s")
    else:
        banner = replace(banner, fight="End fight" if encounter.fight else "Start fight")
    if encounter.preparing:
        return replace(banner, round="Preparing", turn="Nothing is revealed")
    if not encounter.fight:
        return replace(banner, round="No fight", turn=rules.turns.between_fights)
    if phase := rules.turns.phase(encounter):
        return replace(
            banner, turn=phase.label, ending="End round" if phase is rules.turns.phases[-1] else "Next phase"
        )
    if rules.turns.round_name != "round" and not turns.turns_to_come(rules, encounter):
        banner = replace(banner, ending=f"End {rules.turns.round_name}")
    if isinstance(turn, int):
        token = encounter.by_id[turn]
        rules = rules_of(encounter, token)
        left = budget.left(rules, encounter, encounter.bearer(token))
        shown = "" if left is None else f"{rules.in_words(left)} left"
        face = face_of(encounter, token, pictures)
        return replace(banner, turn=f"{possessive(token.name)} turn", face=face, left=shown)
    if turn:
        return replace(banner, turn=f"{possessive(side_title(turn))} turn")
    return replace(banner, turn="Referee’s turn" if encounter.tokens else "")


def points_bar_of(encounter: Encounter, token: Token) -> PointsBar | None:
    """Give the token's movement, or None if it is not being counted."""
    rules, payer = rules_of(encounter, token), encounter.walker(token)
    left = budget.left(rules, encounter, payer)
    if not (encounter.fight and token.fighting) or left is None or token.dead:
        return None
    speed, actions = budget.step_speed(rules, encounter, payer), rules.data.actions_a_round
    # Where a round is made of actions, each segment of the bar is one stride.
    full, step = max(left, speed * (actions or 1)), speed if actions else rules.pricing.base(encounter, payer)
    bar = PointsBar(float(left), float(full), float(step), rules.figure(left), float(rules.rate), rules.unit)
    return replace(bar, actions=actions, actions_left=budget.actions_left(rules, token)) if actions else bar


@cached_on_the_encounter
def turn_order_of(encounter: Encounter, pictures: Pictures) -> TurnOrder:
    return _TurnOrderBuilder(encounter, pictures).build()


class _TurnOrderBuilder:
    """Builds the rows of the turn order, and folds like creatures into crowds."""

    def __init__(self, encounter: Encounter, pictures: Pictures) -> None:
        self.encounter = encounter
        self.pictures = pictures
        self.rules = rules_of(encounter)
        self._rules_on = {board.id: rules_on(encounter, board) for board in encounter.boards}
        self.token_by_token = self.rules.turns.kind(encounter) == "tokens"
        self._laden = {token.carried.by for token in encounter.tokens if token.carried}
        self._setting = asdict(encounter) | dict.fromkeys(("tokens", "boards", "dice", "met"))

    def build(self) -> TurnOrder:
        encounter = self.encounter
        ranked = sorted(
            (t for t in encounter.tokens if t.board == encounter.shown or (t.fighting and encounter.fight)),
            key=lambda token: token.place_in_file,
        )
        rows: list[TurnRow] = []
        if not encounter.fight:
            for side in sorted(encounter.sides, key=lambda side: side.name != PARTY):
                if members := [token for token in ranked if token.side == side.name]:
                    rows += [TurnRow("heading", side_title(side.name), _ids(members)), *self._folded(members)]
            return TurnOrder("Marching order", "", tuple(rows))
        fighters = [token for token in ranked if token.fighting]
        if self.token_by_token:
            rows += self._folded(turns.by_initiative([token for token in encounter.tokens if token.fighting]))
        for side in () if self.token_by_token else encounter.sides:
            members = [token for token in fighters if token.side == side.name]
            if members and self.rules.turns.phases:
                rows += [TurnRow("heading", side_title(side.name), _ids(members)), *self._folded(members)]
            elif members:
                initiative = "" if side.initiative is None else figure(side.initiative)
                progress = self._progress(side.name)
                rows.append(
                    TurnRow("side", side_title(side.name), _ids(members), None, progress, initiative, movable=True)
                )
                rows += self._folded(members)
        if bystanders := [token for token in ranked if not token.fighting]:
            rows += [TurnRow("heading", "Not in the fight", _ids(bystanders)), *self._folded(bystanders)]
        unit = f"{self.rules.unit} left" if self.rules.pricing.counts_points(encounter) else ""
        return TurnOrder(
            "In the fight" if self.rules.turns.phases else "Turn order", unit, tuple(rows), not self.rules.turns.phases
        )

    def _progress(self, turn: Turn) -> Literal["done", "now", "to come"]:
        return "now" if turn == self.encounter.turn else "done" if turn in self.encounter.taken else "to come"

    def _folded(self, tokens: list[Token]) -> list[TurnRow]:
        if not (self.token_by_token and self.encounter.fight):
            # Creatures that were added later are listed with the others of their kind.
            crowds: dict[object, list[Token]] = {}
            for token in tokens:
                crowds.setdefault(crowd_key(token), []).append(token)
            tokens = [token for crowd in crowds.values() for token in crowd]
        rows: list[TurnRow] = []
        for _, group in groupby(tokens, crowd_key):
            alike = list(group)
            rows += [self._crowd(alike)] if len(alike) >= LEAST_CROWD else map(self._row, alike)
        return rows

    def _crowd(self, tokens: list[Token]) -> TurnRow:
        members = tuple(map(self._row, tokens))
        living = [row for row in members if row.face and not row.face.dead]
        first = (living or members)[0]
        kind = kind_and_number(tokens[0].name)[0]
        bars = [row.bar for row in living if row.bar]
        yet_to_move = sum(bar.left >= bar.full > 0 for bar in bars)
        return replace(
            first,
            kind="crowd",
            title=kind,
            tokens=_ids(tokens),
            face=replace(first.face, label=f"×{len(living)}", hidden=all(t.hidden for t in tokens))
            if first.face
            else None,
            progress="now" if any(row.progress == "now" for row in members) else first.progress,
            bar=PointsBar(yet_to_move, len(bars), 1, f"{yet_to_move}/{len(bars)}") if bars else None,
            members=members,
            conditions=(),
            hp=_hit_points([token for token in tokens if not token.dead]),
        )

    def _row(self, token: Token) -> TurnRow:
        encounter, rules = self.encounter, self._rules_on[token.board]
        fighting = encounter.fight and token.fighting
        face = face_of(encounter, token, self.pictures)
        progress = self._progress(turns.turn_of(rules, encounter, token)) if fighting else "to come"
        make = partial(self._new_row, token, face, progress)
        # A token's points depend on no other token, unless one of them carries the other.
        if token.carried or token.id in self._laden:
            return make()
        given = token, face, progress, rules, self.token_by_token, self._setting
        return reused(encounter.board_of(token).map, (TurnRow, token.id), given, make)

    def _new_row(self, token: Token, face: Face, progress: Literal["done", "now", "to come"]) -> TurnRow:
        encounter = self.encounter
        fighting = encounter.fight and token.fighting
        initiative = "" if token.initiative is None else figure(token.initiative)
        return TurnRow(
            "token",
            token.name,
            (token.id,),
            face,
            progress,
            initiative if fighting and self.token_by_token else None,
            points_bar_of(encounter, token),
            movable=fighting or not encounter.fight,
            hp=_hit_points([token]),
            conditions=tuple(condition_badges(encounter, token)),
        )


def _hit_points(tokens: list[Token]) -> HitPoints | None:
    """In a crowd's total, one that is below zero takes nothing from the others."""
    kept = [token.hp for token in tokens if token.hp is not None]
    if not kept:
        return None
    maxima = [token.hp_max or 0 for token in tokens if token.hp is not None]
    now = kept[0] if len(tokens) == 1 else sum(max(0, hp) for hp in kept)
    return HitPoints(now, sum(maxima) if all(maxima) else None)


def _ids(tokens: list[Token]) -> tuple[int, ...]:
    return tuple(token.id for token in tokens)
