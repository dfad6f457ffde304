"""Actions that take whole rounds."""

from collections.abc import Iterator

from hexstride.errors import Refusal, counted
from hexstride.model.encounter import Encounter
from hexstride.model.tokens import Token
from hexstride.rules.tao.checks import passes
from hexstride.rules.tao.values import Action, Data, State, Task
from hexstride.ruleset.interface import Status, TokenOrder
from hexstride.ruleset.play import Play
from hexstride.ruleset.words import Words


class Tasks:
    def __init__(self, data: Data, actions: dict[str, Action]) -> None:
        self.data = data
        self.actions = actions
        help = "Give up an action of several rounds."
        self.orders = (TokenOrder("abandon", "", help, self._abandon, True, "Abandon", group="Body", stand_in=True),)

    def is_busy(self, encounter: Encounter, token: Token) -> bool:
        """With something begun in an earlier round."""
        task = token.state_as(State).task
        return task is not None and task.began < encounter.round

    def begin(self, play: Play, token: Token, verb: str, rounds: int) -> None:
        if verb == "wake-up" and not passes(play, self.data, token, "wisdom"):
            rounds += 1
            play.log("note", token, "is slow to wake", notes=(f"{token.name} takes a second round to wake.",))
        if play.encounter.fight:
            self._work(play, token, Task(verb, play.encounter.round, rounds))

    def go_on(self, play: Play, token: Token) -> None:
        """At the start of a round."""
        task = token.state_as(State).task
        if task and task.rounds_left and not token.out_of_action:
            self._work(play, token, task)
        elif task:
            play.note(token, State, task=None)
            if task.rounds_left or task.began < play.encounter.round - 1:
                text = f"{'breaks off' if task.rounds_left else 'has finished'}: {self._title(task)}"
                play.log("note", token, text, notes=(f"{token.name} {text}.",))

    def statuses(self, encounter: Encounter, token: Token) -> Iterator[Status]:
        state = token.state_as(State)
        if state.task:
            more = counted(state.task.rounds_left, "more round") if state.task.rounds_left else "this round"
            step = " It may still take one free step." if state.free_step else ""
            badge = state.task.verb.partition("-")[0] + f" +{state.task.rounds_left}" * bool(state.task.rounds_left)
            yield Status(badge, f"Busy for {more}: {self._title(state.task)}.{step}")

    def _title(self, task: Task) -> str:
        return self.actions.get(task.verb, Action()).title(task.verb).lower()

    def _work(self, play: Play, token: Token, task: Task) -> None:
        counts = task.verb != "calm-mount" or passes(play, self.data, token, "wisdom")
        free_step = self.actions.get(task.verb, Action()).free_step
        play.note(token, State, task=Task(task.verb, task.began, task.rounds_left - counts), free_step=free_step)

    def _abandon(self, play: Play, token: Token, words: Words) -> None:
        words.end()
        state = token.state_as(State)
        if state.task is None or not (state.task.rounds_left or self.is_busy(play.encounter, token)):
            raise Refusal("not-allowed", f"{token.name} is not in the middle of anything.")
        token = play.mark_outset(token)
        play.log("action", token, f"gives up: {self._title(state.task)}")
        play.note(token, State, task=None, free_step=False)
