"""The referee's word on a token's points, wounds and conditions."""

from msgspec.structs import replace

from hexstride import limits
from hexstride.errors import BadValue, Refusal, counted
from hexstride.geometry.grid import Point
from hexstride.model.journal import Answer, Charge, Command, Provocation, Question
from hexstride.model.tokens import PARTY, WALK, Tally, Token
from hexstride.movement.creatures import body_of, places_taken
from hexstride.movement.placing import Target, put
from hexstride.points import ZERO, exact
from hexstride.ruleset import allowance
from hexstride.ruleset.fields import text
from hexstride.ruleset.interface import TokenOrder
from hexstride.ruleset.play import Play
from hexstride.ruleset.words import Words


def _spend(play: Play, token: Token, words: Words) -> None:
    points = words.number()
    what = text(words.rest()) if words else ""
    play.act(token, f"spends points on {what}" if what else "spends points", [Charge(what or "an action", points)])


def _provoke(play: Play, token: Token, words: Words) -> None:
    foes = [words.token(), *words.tokens()]
    play.require_fight()
    provocations = tuple(Provocation(foe.id, foe.name) for foe in foes)
    play.spend(token, ZERO, [foe.id for foe in foes], on_steps=False)
    play.log(
        "action", token, "goes no further", provokes=provocations, questions=play.rules.questions(token, provocations)
    )


def _waive(play: Play, token: Token, words: Words) -> None:
    waived = not words.take_last("off")
    words.end()
    token = play.change(play.encounter.bearer(token), waived=waived)
    play.log("action", token, "ignores terrain on the next move" if waived else "pays for terrain again")


def _left(play: Play, token: Token, words: Words) -> None:
    points = words.number()
    words.end()
    play.require_fight()
    play.require_able(token)
    most = play.rules.cell_price(play.encounter.board_of(token).map) * limits.SPEED_CELLS
    if points > most:
        raise BadValue(f"the limit is {limits.SPEED_CELLS} cells a round, which is {play.rules.in_words(most)}")
    granted = token.tally.granted + points - allowance.balance(play.rules, play.encounter, token)
    play.change(token, tally=replace(token.tally, granted=granted))
    play.log(
        "action", token, f"has {play.rules.in_words(points)} left, by the referee’s ruling", secret=token.side != PARTY
    )


def _restart(play: Play, token: Token, words: Words) -> None:
    words.end()
    play.require_fight()
    outset, encounter = token.tally.outset, play.encounter
    for load in encounter.carried_by(token):
        if load.carried and load.carried.how == "hauled" and load.tally.outset and not load.tally.outset.carried:
            _put_back(play, load, load.carried.taken_from)
    # The moves of one who began the round in the saddle were its mount's.
    mounted_throughout = outset is None or outset.carried == token.carried
    for each in (encounter.walker(token), token) if mounted_throughout else (token,):
        _back_to_outset(play, play.encounter.by_id[each.id])
    if not play.events:
        raise Refusal("not-allowed", f"{token.name} has done nothing yet this round.")


def _put_back(play: Play, load: Token, point: Point) -> None:
    board = play.encounter.board_of(load)
    if down := put(board, replace(load, carried=None), Target.at(board.map.grid, point)):
        play.relocate(down)


def _back_to_outset(play: Play, token: Token) -> None:
    if token.tally == Tally():
        return
    back = replace(token, tally=Tally())
    if outset := token.tally.outset:
        board = play.encounter.board_of(token)
        bearer = play.encounter.by_id.get(outset.carried.by) if outset.carried else None
        bearer = bearer if bearer and not bearer.carried and not play.encounter.carried_by(token) else None
        placed = put(board, back, Target.at(board.map.grid, outset.point), squeezed=outset.drawn_in)
        if placed is None and bearer is None:
            raise Refusal("no-way", f"{token.name} no longer fits where the turn began.")
        back = replace(
            placed or back,
            mode=outset.mode if outset.mode in token.speeds else WALK,
            elevation=outset.elevation,
            conditions=token.with_condition("prone") if outset.prone else token.without_condition("prone"),
            carried=outset.carried if bearer else None,
        )
        play.relocate(replace(back, point=bearer.point, elevation=bearer.elevation) if bearer else back)
        play.change(token, state=outset.state)
    else:
        play.change(token, tally=Tally())
    now = play.encounter.by_id[token.id]
    crowded = not now.carried and not places_taken(play.encounter, now).isdisjoint(body_of(play.encounter, now).places)
    play.log(
        "restart",
        token,
        "starts the turn again",
        notes=(f"Someone else now stands where {token.name} began.",) * crowded,
    )


def _hp(play: Play, token: Token, words: Words) -> None:
    typed = words.word()
    words.end()
    number = exact(typed)
    if number.denominator != 1:
        raise words.puzzled("Hit points are whole numbers.")
    by = typed[0] in "+-−"
    if by and token.hp is None:
        raise Refusal(
            "not-allowed", f"{token.name} has no hit points yet. Set them first, with a number that has no sign."
        )
    hp = int(number) + ((token.hp or 0) if by else 0)
    play.change(token, hp=hp)
    change = f"{'gains' if number > 0 else 'loses'} {abs(number)} hp, and has {hp}" if by else f"has {hp} hp"
    questions = play.rules.wounded(play.encounter, token, token.hp - hp) if token.hp and hp < token.hp else ()
    fallen = hp <= 0 and not (token.dead or token.has("down"))
    notes = (f"{token.name} is at {hp} hp.",) if fallen else ()
    play.log("action", token, change, notes=notes, questions=questions, secret=token.side != PARTY)


def _is(play: Play, token: Token, words: Words) -> None:
    *name, last = text(words.word() + " " + words.rest()).casefold().split()
    timed = bool(name) and last.isascii() and last.isdigit()
    rounds = int(exact(last)) if timed else None
    if rounds == 0:
        raise words.puzzled("A condition lasts at least 1 round.")
    condition = " ".join(name if timed else [*name, last])
    last_round = play.encounter.round + rounds - 1 if rounds else None
    token = play.change(token, conditions=token.with_condition(condition, last_round))
    fall = Answer("It falls", (Command("set", token.id, ("elevation", "0")),)), Answer("It stays up")
    aloft = condition in ("dead", "down") and token.elevation > 0 and not token.carried
    asked = (Question(f"{token.name} is {play.rules.feet_in_words(token.elevation)} up.", fall),) * aloft
    play.log(
        "action", token, f"is {condition}" + (f" for {counted(rounds, 'round')}" if rounds else ""), questions=asked
    )


def _is_not(play: Play, token: Token, words: Words) -> None:
    condition = text(words.word() + " " + words.rest()).casefold()
    play.change(token, conditions=token.without_condition(condition))
    play.log("action", token, f"is {'no longer' if token.has(condition) else 'not'} {condition}")


ORDERS = (
    TokenOrder("spend", "N [WHAT]", "Pay for any other action that the referee prices.", _spend, players=True),
    TokenOrder("provoke", "NAME...", "Record a provocation that stopped it before the step.", _provoke),
    TokenOrder("waive", "[off]", "Let its next move ignore terrain surcharges.", _waive),
    TokenOrder("left", "N", "Set the points that it has left.", _left),
    TokenOrder("restart", "", "Put it back as its turn began, with full points. Nobody else is touched.", _restart),
    TokenOrder("hp", "-N|+N|N", "Lower, raise or set its hit points.", _hp),
    TokenOrder("is", "CONDITION [ROUNDS]", "Set a condition. The rounds include this one.", _is),
    TokenOrder("is-not", "CONDITION", "Clear a condition.", _is_not),
)
