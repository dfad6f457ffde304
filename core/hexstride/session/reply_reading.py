"""Finding the orders in what the players wrote. What is in doubt is marked, and is never guessed at."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from hexstride.commands.dispatch import token_orders
from hexstride.engine.arguments import token_named
from hexstride.model.encounter import Encounter
from hexstride.model.tokens import Token
from hexstride.rulesets.registry import rules_of
from hexstride.session.reply_routes import is_place

_WORD = re.compile(r"(?<!\w)-?\d+(?:\.\d+)?,\s?-?\d+(?:\.\d+)?|\w+(?:['’.-]\w+)*|,")
_ARROW = re.compile(r"-+>|=>|[→⇒➡]|(?<=[A-Za-z]\d)[->](?=[A-Za-z]+\d)|(?<=[A-Za-z]\d\d)[->](?=[A-Za-z]+\d)")
# A sentence that corrects the one before it is read together with that one.
_SENTENCE_END = re.compile(r"(?<=[;!?.…])\s++(?!(?:no|wait|actually|sorry|oops|or|i mean)\b)|;", re.IGNORECASE)
_QUOTED = re.compile(
    r"(\[quote\b[^\]\n]*\].*?(?:\[/quote\]|\Z)|^[ \t]*>[^\n]*|~~[^\n~]*~~|^-{2,} ?Original Message\b.*)",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)
# Brackets hold an aside, unless they are part of the route, as in "to (E2)" and "(via C1)".
_ASIDE = re.compile(r"(?<!\bto )[(\[](?!via\b|through\b)([^()\[\]]*)[)\]]", re.IGNORECASE)
_LEAD_IN = re.compile(
    r"((,|will|shall|then|now|also|just|first|next|i|i['’]ll|she|he|they|is|\w+ly|(going|wants|tries) to) )*"
)
_CONDITION = re.compile(r"\b(if|unless|maybe|perhaps|otherwise|else|until|once|when)\b|\?", re.IGNORECASE)
_DOUBT_BEFORE = re.compile(r"\b(not|never|\w+n['’]t|dont|should|could|would|might|can|did|or|said|wrote|last)\b")
_SAYS_MOVE = re.compile(r"\b(mov(e|es|ing)|go(es)?|walks?|runs?|rush(es)?|steps?)\b", re.IGNORECASE)
_ATTACK = re.compile(
    r"\b(attack|hit(?! points)|strike|stab|slash|swing|shoot|fires|throw|cast|charge|punch|bite|smite)(e?s|ing)?\b",
    re.IGNORECASE,
)
_MOVE_WORDS = frozenset(("go", "walk", "run", "head", "advance", "retreat"))
_LONGEST_NAME, _LONGEST_LEAD_IN, _MOST_ARGUMENTS = 6, 5, 40


class WrittenOrder(NamedTuple):
    """A token and a verb that were found in a sentence, with the words that follow them."""

    sentence: str
    token: Token
    verb: str
    words: list[str]
    exact: bool  # The verb is written just as in an order, and so is unlikely to be prose.
    doubtful: bool  # It may be a question, a condition or a remark.


class Unplayed(NamedTuple):
    """Words that name a token with a cell or an attack, and that are not played."""

    sentence: str
    why: Literal["quoted", "not understood", "attack"]


class _Clause(NamedTuple):
    start: int
    arguments_start: int
    token: Token
    verb: str
    exact: bool = False
    doubtful: bool = False


def _words(text: str) -> list[str]:
    return [word.replace(" ", "") for word in _WORD.findall(_ARROW.sub(" to ", text).replace("_", " "))]


def _stems(word: str) -> list[str]:
    """List what a verb may be without its ending: "moves" and "moving" both give "move"."""
    bare = word.removesuffix("ing")
    from_ing = [bare, f"{bare}e", bare[:-1]] if bare != word else []
    return [word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word), *from_ing]


def _has_another_attack(sentence: str, orders: list[WrittenOrder]) -> bool:
    """Tell whether a sentence speaks of an attack that none of its orders stands for."""
    verbs = {order.verb.split("-")[0] for order in orders}
    return any(verbs.isdisjoint(_stems(found[0].casefold())) for found in _ATTACK.finditer(sentence))


class ReplyReader:
    """Reads replies against what the players know, so that no hidden token's name is ever recognised."""

    def __init__(self, known: Encounter) -> None:
        self._known = known

    def read(self, text: str) -> Iterator[WrittenOrder | Unplayed]:
        for number, part in enumerate(_QUOTED.split("\n".join(text.splitlines()))):
            for line in filter(None, map(str.strip, part.split("\n"))):
                if number % 2 == 0:
                    yield from self._read_line(line)
                elif self._names_a_token(line) and self._names_a_cell(line):
                    yield Unplayed(line, "quoted")

    def _read_line(self, line: str) -> Iterator[WrittenOrder | Unplayed]:
        subject = None
        # "I move to E2" names nobody, but somebody is waiting for it to be played.
        about_a_token = self._names_a_token(line) or _SAYS_MOVE.search(line)
        for sentence in filter(None, map(str.strip, _SENTENCE_END.split(line))):
            main = _ASIDE.sub(" ", sentence)
            orders = list(self._orders(main, sentence, subject, doubtful=bool(_CONDITION.search(main))))
            for aside in _ASIDE.findall(sentence):
                orders += self._orders(aside, sentence, None, doubtful=True)
            yield from orders
            subject = orders[-1].token if orders else subject
            if about_a_token and self._names_a_cell(sentence) and (not orders or self._leaves_out(main, orders)):
                yield Unplayed(sentence, "not understood")
            elif (about_a_token or subject) and _has_another_attack(sentence, orders):
                yield Unplayed(sentence, "attack")

    def _leaves_out(self, text: str, orders: list[WrittenOrder]) -> bool:
        """Tell whether a token with no order is named with a cell, as in "Ann move C1 and Bo sneaks to C3"."""
        ordered = {order.token.id for order in orders}
        for part in re.split(r",\s|\b(?:and|while|but|then)\b", text):
            words = _words(part)
            named = self._name_at(words, 0)
            if named and named[0].id not in ordered and self._names_a_cell(" ".join(words[named[1] :])):
                return True
        return False

    def _orders(self, text: str, sentence: str, subject: Token | None, *, doubtful: bool) -> Iterator[WrittenOrder]:
        words, clauses, at = _words(text), list[_Clause](), 0
        while at < len(words):
            clause = self._clause_at(words, at, clauses[-1].token if clauses else subject)
            clauses += [clause] if clause else []
            at = clause.arguments_start if clause else at + 1
        if clauses and self._lists_tokens(words[: clauses[0].start]):
            return  # In "Ann and Bo move to E2 and E3", it is not clear who goes where.
        if clauses and _DOUBT_BEFORE.search(" ".join(words[: clauses[0].start]).casefold()):
            doubtful = True
        for clause, end in zip(clauses, [*(each.start for each in clauses[1:]), len(words)], strict=False):
            following = self._up_to_another_subject(words[clause.arguments_start : end][:_MOST_ARGUMENTS], clause.token)
            # In "Ann moves to E2 or Bo moves to E2", neither is certain.
            doubtful |= end < len(words) and words[end - 1].casefold() == "or"
            yield WrittenOrder(
                sentence, clause.token, clause.verb, following, clause.exact, doubtful or clause.doubtful
            )

    def _lists_tokens(self, words: list[str]) -> bool:
        """Tell whether the words end with a name and "and", and that name begins a part of the sentence."""
        starts = (at for at in range(len(words)) if at == 0 or words[at - 1].casefold() in (",", "then", "both"))
        names = filter(None, (self._name_at(words, at) for at in starts))
        return any([word.casefold() for word in words[end:]] in (["and"], [",", "and"]) for _, end in names)

    def _up_to_another_subject(self, words: list[str], token: Token) -> list[str]:
        """Cut the words short where they turn to someone else, as at "and Bo sidles to B5"."""
        for at, word in enumerate(words):
            named = self._name_at(words, at + 1) if word.casefold() in (",", "and", "while", "but", "then") else None
            if named and named[0].id != token.id:
                return words[:at]
        return words

    def _clause_at(self, words: list[str], at: int, subject: Token | None) -> _Clause | None:
        """Read the start of an order: "Ann moves", "Ann to E2", "move Ann", or "and opens" after another."""
        if named := self._name_at(words, at):
            token, after = named
            if clause := self._verb_after_lead_in(words, at, after, token):
                return clause
            rest = [word.casefold() for word in words[after : after + 3]]
            if at == 0 or words[at - 1].casefold() in (",", "and", "then"):
                if len(rest) > 1 and (
                    (rest[0] in ("to", "from") and is_place(rest[1])) or (is_place(rest[0]) and rest[1] == "to")
                ):
                    return _Clause(at, after, token, "move")
                if len(rest) == 1 and is_place(rest[0]):
                    return _Clause(at, after, token, "move", doubtful=True)
            return None
        word = words[at].casefold()
        if word in ("move", "moving") and (named := self._name_at(words, at + 1)) and not is_place(words[at + 1]):
            return _Clause(at, named[1], named[0], "move")
        if subject and word in ("and", "then", ",", "she", "he", "they"):
            return self._verb_after_lead_in(words, at, at + 1, subject)
        return None

    def _verb_after_lead_in(self, words: list[str], start: int, after: int, token: Token) -> _Clause | None:
        verbs = {verb for verb, order in token_orders(rules_of(self._known, token)).items() if order.players}
        folded = [word.casefold() for word in words[after : after + _LONGEST_LEAD_IN + 2]]
        for skipped, word in enumerate(folded[: _LONGEST_LEAD_IN + 1]):
            if not _LEAD_IN.fullmatch("".join(f"{each} " for each in folded[:skipped])):
                continue
            end, following = after + skipped + 1, "".join(folded[skipped + 1 : skipped + 2])
            if word == "going" and following == "to" and not any(map(is_place, words[end + 1 : end + 2])):
                continue
            for stem in _stems(word):
                if f"{stem}-{following}" in verbs:
                    return _Clause(start, end + 1, token, f"{stem}-{following}", exact=True)
                if stem == "follow" != word:
                    # The order `follow` repeats a route step by step, which is not what "Bo follows" means.
                    return _Clause(start, end, token, "move", doubtful=True)
                if stem in verbs:
                    return _Clause(start, end, token, stem, exact=stem == word)
                if stem in _MOVE_WORDS:
                    return _Clause(start, end, token, "move")
        return None

    def _name_at(self, words: list[str], at: int) -> tuple[Token, int] | None:
        """Find the token whose name starts at this word, and the number of the word after its name."""
        for end in range(min(len(words), at + _LONGEST_NAME), at, -1):
            name = " ".join(words[at:end]).replace(" ,", ",")
            token = token_named(self._known, name) or token_named(self._known, re.sub("['’](s|ll)$", "", name))
            # A label such as "An" is too like a word of prose, unless it is written just as on the token.
            if token and (len(name) > 2 or name[0].isupper() or name == token.name.casefold()):
                return token, end
        return None

    def _names_a_token(self, text: str) -> bool:
        words = _words(text)
        return any(self._name_at(words, at) for at in range(len(words)))

    def _names_a_cell(self, text: str) -> bool:
        return any(map(is_place, _words(text)))
