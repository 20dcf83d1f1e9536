"""Instances of clauses: each hole is given a value, and each need is a subgoal of the search."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, conjuncts
from vcforget.kernel.sorts import INT, REAL, fits
from vcforget.kernel.terms import Term, fresh, substitute, subterms
from vcforget.syntax.matching import COMPARISONS, atoms, same
from vcforget.tactics.context import Context, attempt
from vcforget.tactics.loop import subgoal
from vcforget.tactics.tagged import clauses, congruence
from vcforget.tactics.tagged.abstracting import has_foreign
from vcforget.tactics.tagged.clauses import DOWN, EQUAL, ORDERS, UP, Clause, Trigger
from vcforget.tactics.tagged.matching import Match, blanked, holes, matches, sides
from vcforget.tactics.tagged.splitting import ONE, solved
from vcforget.tactics.tagged.tidying import agree, tidy

_MOST_PROPOSALS = 4
_DEEPEST = -2  # beyond its reach it still follows hypotheses, and lemmas that give values
_A_MATCH = 0.1  # of the budget


@dataclass(frozen=True)
class Bound:
    """A term that a part is at most, at least or equal to. No lemma is replayed until `shown`."""

    term: Term
    shown: Callable[[], Fact]
    is_strict: bool = False
    signs: tuple[Fact, ...] = ()  # that the lemma needed, and that the gap is likely to need too


def related(part: Term, way: int, bound: Term, *, strictly: bool = False) -> Term:
    relations = {UP: "lt", DOWN: "gt"} if strictly else {UP: "le", DOWN: "ge"}
    return Term(relations.get(way, "eq"), part, bound)


def shown(context: Context, need: Term) -> Fact:
    at_once = attempt(context.conclude, need)
    return subgoal(context, need) if at_once is None else at_once


@dataclass(frozen=True)
class Applier:
    """It takes a term as it stands. One that knows more can estimate it, or look inside it."""

    reach: int = 0  # through how many other lemmas it may go to settle a lemma's variables

    def estimates(
        self, context: Context, t: Term, way: int, over: Sequence[Term]
    ) -> Iterator[Term]:
        """Terms that may bound `t`, and that do not vary with the samples among `over`."""
        for trigger in clauses.from_hypotheses(context, t):
            yield from (bound.term for bound in self.bounds(context, t, way, trigger))
        yield t

    def plainer(self, context: Context, t: Term) -> Term:
        return tidy(t)

    def is_hopeless(self, context: Context, claim: Term) -> bool:
        return False

    def linked(self, context: Context, claim: Term) -> Fact:
        """The relation between a part and the instance of the pattern that it matched."""
        pair = claim.args if claim.op != "implies" else claim.args[::-1]
        return context.conclude(claim, *congruence.reasons(context, *pair))

    @property
    def deeper(self) -> Applier:
        return type(self)(self.reach - 1)

    def bounds(
        self, context: Context, part: Term, way: int, trigger: Trigger, wanted: Term | None = None
    ) -> Iterator[Bound]:
        """`wanted` is the bound that would just do, which may settle a variable of the lemma."""
        if trigger.bound is None or trigger.way not in (EQUAL, way):
            return
        clause, bound = trigger.clause, trigger.bound
        aim = None if wanted is None else related(bound, way, wanted)
        is_strict = clause.conclusion.op in ("lt", "gt")

        def is_useful(match: Match) -> bool:
            if any(same(part, other) for other in atoms(match.filled(bound))):
                return False
            return aim is None or not self.is_hopeless(context, match.filled(aim))

        # A lemma about any mean at all would lead from one to another without end.
        settler = Applier(self.reach) if clauses.fits_any_mean(trigger.part) else self
        for match in settler.instances(context, clause, trigger.part, part, aim, is_useful):
            pattern, value = match.filled(trigger.part), match.filled(bound)
            links = [] if same(part, pattern) else [related(part, way, pattern)]
            if all(self._is_linked(context, link) for link in links):
                claim = related(part, way, value, strictly=is_strict)
                signs = tuple(shown(context, match.filled(p)) for p in clause.needs if _is_sign(p))
                proof = partial(self.proof, context, claim, clause, match, links)
                yield Bound(value, proof, is_strict, signs)

    def _is_linked(self, context: Context, link: Term) -> bool:
        return attempt(self._link, context, link) is not None

    def _link(self, context: Context, link: Term) -> Fact:
        return context.remembered(
            (type(self).__name__, link), partial(self.linked, context, link), link
        )

    def concluded(self, context: Context, goal: Term, clause: Clause) -> Fact:
        """The goal, by a clause that concludes it."""

        def is_useful(match: Match) -> bool:
            return not any(_is_restated(match.filled(need), goal) for need in clause.needs)

        for match in self.instances(context, clause, clause.conclusion, goal, None, is_useful):
            claim = match.filled(clause.conclusion)
            links = [] if same(claim, goal) else [Term("implies", claim, goal)]
            if all(self._is_linked(context, link) for link in links):
                return self.proof(context, goal, clause, match, links)
        raise context.stuck(goal)

    def proof(
        self,
        context: Context,
        claim: Term,
        clause: Clause,
        match: Match,
        links: Sequence[Term] = (),
    ) -> Fact:
        reasons = clause.reasons(match.values)
        # A lemma may also suppose that its hypotheses are defined, which only its proof tells.
        tacit = reasons[0].given if clause.lemma else ()
        needs = dict.fromkeys([*map(match.filled, clause.needs), *conjuncts(all_of(*tacit))])
        met = [shown(context, need) for need in needs if need not in context.given]
        linking = [self._link(context, link) for link in links]
        return context.conclude(claim, *reasons, *met, *linking)

    def instances(
        self,
        context: Context,
        clause: Clause,
        pattern: Term,
        t: Term,
        aim: Term | None = None,
        is_useful: Callable[[Match], bool] = lambda _: True,
    ) -> Iterator[Match]:
        """Each has a value for every hole, and meets the needs. `aim` is what it is wanted for."""
        seen = set()
        for match in matches(pattern, t):
            for settled in self._settled(context, clause, match, aim):
                if (key := frozenset(settled.found)) not in seen and is_useful(settled):
                    seen.add(key)
                    needs = sorted(map(settled.filled, clause.needs), key=_cost)
                    if all(attempt(shown, context, need) is not None for need in needs):
                        yield settled

    def _settled(
        self, context: Context, clause: Clause, match: Match | None, aim: Term | None
    ) -> Iterator[Match]:
        context.budget.spend(_A_MATCH)
        if match is None or (match := self.paid(context, match)) is None:
            return
        needs = [*map(match.filled, clause.needs)]
        if unseen := [h for h in _histories(*needs, match.filled(clause.conclusion)) if holes(h)]:
            for history in _histories(*context.given):  # nothing but a hypothesis can name one
                for more in matches(unseen[0], history, match)[:1]:
                    yield from self._settled(context, clause, more, aim)
            return
        for need in (p for p in needs if not holes(p)):
            is_quick = _is_telling(need) or not atoms(need)
            if is_quick and attempt(shown, context, need) is None:
                return
            if not is_quick and self.is_hopeless(context, need):
                return
        if not (left := [x for x in clause.holes if x not in match.values]):
            yield match
            return
        if (
            clause.lemma is None
            and not match.pending
            and left[0].sort == REAL
            and not holes(all_of(*needs))
        ):
            yield from self._settled(
                context, clause, match.giving(left[0], ONE), None
            )  # any will do
        for more in self._next(context, match, [*filter(_names_a_hole, needs)], aim):
            if (paid := self.paid(context, more)) is not None and paid.found != match.found:
                yield from self._settled(context, clause, paid, aim)

    def paid(self, context: Context, match: Match) -> Match | None:
        """With each equation solved that has one hole left. None if one of them fails."""
        for place, (pattern, t) in enumerate(match.pending):
            if len(left := holes(pattern := match.filled(pattern))) > 1:
                continue
            rest = Match(match.found, (*match.pending[:place], *match.pending[place + 1 :]))
            if not left:
                is_wrong = not atoms(pattern, t) and not agree(pattern, t)
                return None if is_wrong else self.paid(context, rest)
            if left[0].sort in (REAL, INT) and (value := solved(pattern, t, left[0])) is not None:
                value = self.plainer(context, value)
                is_fit = fits(value.sort, left[0].sort)
                return self.paid(context, rest.giving(left[0], value)) if is_fit else None
        return match

    def _next(
        self, context: Context, match: Match, needs: Sequence[Term], aim: Term | None
    ) -> Iterator[Match]:
        """Ways to settle more holes: by the first need that names some, and then by the aim."""
        later = []  # a bound with a sum in it is a worse guide than a wanted one without
        for need in sorted(needs, key=_promise):
            seen = {match}
            for more in self._proposals(context, need, match):
                if more not in seen:
                    seen.add(more)
                    if aim is not None and _sums(more.filled(aim)) > _sums(match.filled(aim)) == 0:
                        later.append(more)
                    else:
                        yield more
                if len(seen) > _MOST_PROPOSALS:
                    break
            is_backward = aim is not None and aim.args[0].op == "variable"
            if _is_telling(need) or (_is_about_one_variable(need) and not is_backward):
                aim = None
            elif len(seen) == 1:
                continue
            # The aim can only be looser than the need allows, so it mends no hopeless bound.
            aims = [more.filled(aim) for more in seen - {match} if aim is not None]
            if all(not holes(p) and self.is_hopeless(context, p) for p in aims):
                aim = None
            break
        if aim is not None and len(holes(pattern := match.filled(aim.args[0]))) == 1:
            yield from matches(pattern, aim.args[1], match)
            yield match.owing(pattern, aim.args[1])
        yield from later

    def _proposals(self, context: Context, need: Term, match: Match) -> Iterator[Match]:
        """Values for holes of a need, at which it has a chance to hold."""
        for part in clauses.clauses_of(need) if self.reach >= _DEEPEST else ():
            over = part.arbitrary(context, need)
            claim, *guards = (substitute(p, over) for p in (part.conclusion, *part.needs))
            if holes(claim) and not holes(all_of(*guards)):
                inner = context.supposing(*guards)
                for pattern, t in self.deeper._likely(inner, claim, [*over.values()]):
                    for more in matches(pattern, t, match, (*over.values(),)):
                        yield self._with_plainer(inner, more, len(match.found))

    def _with_plainer(self, context: Context, match: Match, known: int) -> Match:
        new = (
            (x, self.plainer(context, t) if x.sort == REAL and not has_foreign(t) else t)
            for x, t in match.found[known:]
        )
        return Match((*match.found[:known], *new), match.pending)

    def _likely(
        self, context: Context, claim: Term, over: Sequence[Term]
    ) -> Iterator[tuple[Term, Term]]:
        """A pattern in the claim, and a term that would make the claim true in its place."""
        if claim.op not in ORDERS:
            for clause in clauses.concluding(context, claim):
                if clause.lemma is None or _is_telling(claim):
                    for match in self.instances(context, clause, clause.conclusion, blanked(claim)):
                        yield claim, match.filled(clause.conclusion)
            return
        small, large = sides(claim)
        for known, other, way in ((small, large, UP), (large, small, DOWN)):
            if not holes(known) and rational(known) is None:
                way = EQUAL if claim.op == "eq" else way
                yield from ((other, t) for t in self.estimates(context, known, way, over))
            elif known.op == "expect":
                for each in clauses.from_hypotheses(context, known):
                    for match in self.instances(context, each.clause, each.part, blanked(known)):
                        yield known, match.filled(each.part)


def _histories(*claims: Term) -> list[Term]:
    return [*dict.fromkeys(history for claim in claims for history in _histories_in(claim))]


@lru_cache(maxsize=2**12)
def _histories_in(claim: Term) -> list[Term]:
    return [t.args[1] for t in subterms(claim) if t.op == "conditioned"]


def _is_telling(need: Term) -> bool:
    """Whether it is a property, such as independence, that fails at once if nothing states it."""
    said = [clause.conclusion.op for clause in clauses.clauses_of(need)]
    return not any(op in (*COMPARISONS, "integrable", "summable", "exists", "or") for op in said)


def _is_restated(need: Term, goal: Term) -> bool:
    if need.op == goal.op == "integrable" and need.args[1].sort == goal.args[1].sort:
        z = fresh(goal.args[1].args[0], need, goal)
        return agree(need.args[1](z), goal.args[1](z))
    return same(need, goal)


def _is_sign(need: Term) -> bool:
    return need.op in ORDERS and any(rational(side) == 0 for side in need.args)


def _sums(t: Term) -> int:
    return sum(atom.op == "sum" for atom in atoms(t))


def _names_a_hole(need: Term) -> bool:
    """In what it concludes, and not only in its range."""
    said = (clause.conclusion for clause in clauses.clauses_of(need))
    return not {*holes(need)}.isdisjoint(holes(all_of(*said)))


def _promise(need: Term) -> tuple[bool, bool, bool]:
    """The least is the likeliest to settle a hole well."""
    is_finiteness, size = _cost(need)
    return not _is_telling(need), is_finiteness, not size


def _is_about_one_variable(need: Term) -> bool:
    """Whether it asks for the range or a mean of a random variable, which it is idle to guess."""
    clause = clauses.clauses_of(need)[0]
    claim, own = clause.conclusion, {x for _, x in clause.opened}
    known = [side for side in claim.args if claim.op in ORDERS and own.issuperset(holes(side))]
    is_random = any(x.sort not in (REAL, INT) for x in own)
    return any(t.op == "expect" or (is_random and t.op != "sum" and holes(t)) for t in known)


def _cost(need: Term) -> tuple[bool, int]:
    """That a mean is finite is the slowest to fail."""
    said = [clause.conclusion for clause in clauses.clauses_of(need)]
    return any(p.op == "integrable" for p in said), len(atoms(*said))
