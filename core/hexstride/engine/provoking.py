"""Who is provoked by a step or an action. The rule data decides."""

from functools import partial

from hexstride.engine.rule_set import RuleSet
from hexstride.engine.shelter import has_cover_at
from hexstride.knowledge.senses import sees_beside_it
from hexstride.model.encounter import Encounter
from hexstride.model.tokens import Token
from hexstride.movement.creatures import body_of, threatening
from hexstride.movement.pricing import Dependencies, Step, StepState, ThreatUse
from hexstride.points import ZERO


def provoked_by_acting(rules: RuleSet, encounter: Encounter, token: Token) -> list[Token]:
    """Give the foes that the token provokes with an action that provokes."""
    spared = token.usage.provoked if rules.data.provoked_once_per == "round" else ()
    foes = (foe for foe in threatening(encounter, token) if foe.id not in spared)
    provoked = [foe for foe in foes if _may_strike(rules, encounter, foe, token)]
    if rules.data.provokes_in_cover:
        return provoked
    return [foe for foe in provoked if not has_cover_at(rules, encounter, token, foe, body_of(encounter, token))]


def provoked_by_stepping(
    rules: RuleSet, encounter: Encounter, token: Token, step: Step, step_state: StepState, may_strike: dict[int, bool]
) -> tuple[Token, ...]:
    """`may_strike` remembers the answer for each foe, by its id, since a search asks about many steps."""
    data = rules.data
    if data.provoked_by == "never" or not step.threats_before:
        return ()
    is_remembered = data.provoked_once_per == "round" or (data.provoked_once_per == "stride" and step_state.same_stride)
    spared = (token.usage.provoked if is_remembered else ()) + step.covered_from
    staying = step.threats_after if data.provoked_by == "leaving" else ()
    foes = [foe for foe in step.threats_before if foe not in staying and foe.id not in spared]
    for foe in foes:
        if foe.id not in may_strike:
            may_strike[foe.id] = _may_strike(rules, encounter, foe, token)
    return tuple([foe for foe in foes if may_strike[foe.id]])


def use_of_threats(rules: RuleSet, token: Token) -> ThreatUse:
    """Say how much a search must know of threats, if they matter only by whom a step provokes."""
    data = rules.data
    if data.provoked_by == "never" or token.usage.safe:
        return ThreatUse.IGNORED
    spares_none = data.all_react and data.provokes_unseen and data.provokes_in_cover
    is_everyone = spares_none and data.provoked_once_per in ("step", "move")
    return ThreatUse.ALL_PROVOKED if is_everyone and data.provoked_by == "moving" else ThreatUse.SOME_PROVOKED


def with_cover(rules: RuleSet, encounter: Encounter, token: Token, depends_on: Dependencies) -> Dependencies:
    """Have the searches judge cover, if it spares a mover."""
    if rules.data.provokes_in_cover or not encounter.fight or depends_on.threats is ThreatUse.IGNORED:
        return depends_on
    return depends_on._replace(has_cover=partial(has_cover_at, rules, encounter, token))


def step_in_the_air(
    rules: RuleSet, encounter: Encounter, token: Token, before: tuple[Token, ...], after: tuple[Token, ...]
) -> Step:
    """Make a plain step that starts where the token is in this encounter, between two sets of threats."""
    covered = with_cover(rules, encounter, token, Dependencies()).covered_from(before, body_of(encounter, token))
    return Step(False, False, None, ZERO, (), before, after, covered_from=covered)


def _may_strike(rules: RuleSet, encounter: Encounter, foe: Token, token: Token) -> bool:
    return (
        not token.usage.safe
        and (rules.data.all_react or foe.traits.get("reacts", False))
        and rules.pricing.may_strike(encounter, foe, token)
        and (rules.data.provokes_unseen or sees_beside_it(encounter, foe, token))
    )
