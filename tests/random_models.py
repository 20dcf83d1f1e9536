"""Seeded random models, and random values in them for the variables of any statement."""

import itertools
import math
import random
from contextlib import suppress
from fractions import Fraction

from vcforget.kernel.enclosures import Enclosure
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.language import (
    all_of,
    choose,
    conjuncts,
    eq,
    expect,
    forall,
    function,
    independent,
    indicator,
    series,
    uniform,
)
from vcforget.kernel.models import FiniteModel
from vcforget.kernel.semantics import _ANY_LAW, ModelEvaluator, Scene
from vcforget.kernel.sorts import BOOL, CLASS, INT, MEMBER, PATH, POINT, REAL, Law
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.syntax.matching import as_boundedness

ERRS, LAWS = variable("errs", CLASS), variable("some_laws", (INT, Law(POINT)))
MEMBERS, SOME_PATH = variable("some_members", (INT, MEMBER)), variable("some_path", PATH)
K = variable("K")
REALS = [Fraction(x) for x in (-1, 0, "1/20", "1/4", "1/2", "3/4", 1, "3/2", 2, 3, 6)]
INTEGERS = {"n": [0, 1, 1, 2, 2], "h": [0, 1, 1, 1, 2], "N": [1, 2, 2, 3, 4, 6]}


def nearly_equal(x, y):
    return max(x.high, y.high) - min(x.low, y.low) < Enclosure.of(Fraction(1, 10**30)).low


def _factorising(law, family):
    """The first few members take the values of an outcome with the product of their chances."""
    z, other = (variable(name, law.sort.of) for name in ("some z", "some other"))
    events = [eq(family(i, z), family(i, other)) for i in range(3)]
    joint, *apart = (expect(law, z, indicator(p)) for p in (all_of(*events), *events))
    return forall(other, eq(joint, math.prod(apart)))


class Searching(ModelEvaluator):
    """Also tries quantifiers over integers and functions on a few values. That proves nothing."""

    def _compute(self, t, values):
        if t.op == "summable":
            return True
        if t.op == "are_independent":
            return self.value(_factorising(*t.args), values)
        if t.op == "choose" and t.sort == Law(POINT) and self.value(t.args[0], values) is None:
            return _ANY_LAW  # it depends on a sample past the horizon
        if t.op == "series" and (body := t.args[0]).args[1].op == "add":
            parts = (series(part, body.args[0], t.args[1]) for part in body.args[1].args)
            return self.value(Term("add", *parts), values)
        if t.op == "not" and t.args[0].op == "forall" and t.args[0].args[0].args[1].op == "not":
            bound, denied = t.args[0].args[0].args
            if as_boundedness(Term("exists", function(bound, denied.args[0]))) is not None:
                return True
        if t.op == "eq" and any(arg.sort == REAL for arg in t.args):
            x, y = (self.value(arg, values) for arg in t.args)
            is_only_tiny = t.args[1] is term(0) and (x.low > 0 or x.high < 0)  # as exp(-200) is
            if nearly_equal(x, y) and not is_only_tiny:
                return True
        return super()._compute(t, values)

    def _series(self, body, start, values):
        """If no geometric bound shows it, two terms of 0 at the horizon are taken for the end."""
        try:
            return super()._series(body, start, values)
        except RefusedError:
            each, stop = self.value(body, values), max(start, self.model.horizon)
            if not all(nearly_equal(each(Enclosure.of(stop + k)), Enclosure.of(0)) for k in (0, 1)):
                raise
            return self._fold(Enclosure.__add__, 0, each, start, stop)

    def _guarded(self, body, values):
        with suppress(RefusedError):
            return super()._guarded(body, values)
        return range(-1, 12 if body.args[1].op == "not" else 4)  # further in search of a witness

    def _outcomes(self, sort, law, scope):
        if law is None and (listed := self._some(sort)):
            return [(Enclosure.of(1), value) for value in listed]
        return super()._outcomes(sort, law, scope)

    def _some(self, sort):
        if sort == INT:
            return [*map(Enclosure.of, range(3))]
        if sort == ((INT, REAL), REAL):
            pairs = itertools.combinations(map(Enclosure.of, range(3)), 2)
            return [lambda f, i=i, j=j: f(i) * f(j) for i, j in pairs]
        if sort == (INT, BOOL):
            tables = itertools.product([False, True], repeat=2)
            return [lambda i, table=table: table[i.integer() % 2] for table in tables]
        if isinstance(sort, tuple) and sort[0] == MEMBER:
            results = self._some(INT) if sort[1] == INT else self.model.members()
            tables = itertools.product(results, repeat=len(self.model.table))
            return [table.__getitem__ for table in tables]
        return []


def random_model(chance, points=2):
    def law():
        shares = [chance.randint(1, 4) for _ in range(points)]
        return tuple(Fraction(share, sum(shares)) for share in shares)

    rows = chance.sample(
        list(itertools.product([False, True], repeat=points)), chance.choice([2, 3])
    )
    return FiniteModel(tuple(rows), (law(), law()), horizon=3)


class Trial:
    """One model, with values that are redrawn until they meet a statement's hypotheses."""

    def __init__(self, seed, model=None, values=()):
        self.chance = random.Random(seed)
        self.model = model or random_model(self.chance)
        self.values = {SOME_PATH: (0, 1), **dict(values)}

    def evaluate(self, t):
        for v in t.free:
            if v not in self.values and v.sort not in (CLASS, Law(POINT), LAWS.sort, MEMBERS.sort):
                self.values[v] = self.drawn(v)
        terms = {v: self.values[v] for v in t.free if isinstance(self.values.get(v), Term)}
        if terms:
            return self.evaluate(substitute(t, terms))
        scene = Scene(self.model, self.values)
        return Searching(self.model).value(t, {v: scene.value_of(v) for v in t.free})

    def meets(self, hypotheses, attempts=40):
        parts = [part for p in hypotheses for part in conjuncts(p)]
        for _ in range(attempts):
            unmet = next((p for p in parts if self.evaluate(p) is not True), None)
            if unmet is None:
                return True
            self._redraw(unmet)
        return False

    def _redraw(self, hypothesis):
        """Solve for a variable that stands alone on one side, or else draw one afresh."""
        if hypothesis.op in ("eq", "le", "ge"):
            for lone, other in (hypothesis.args, hypothesis.args[::-1]):
                if lone.op == "variable" and lone.sort == REAL and other.free:
                    with suppress(RefusedError, MalformedError):
                        value = self.evaluate(other)
                        above = (hypothesis.op == "le") == (lone is hypothesis.args[1])
                        end = value.high if above else value.low
                        self.values[lone] = Fraction(int(end.p), int(end.q))
                        return
        if hypothesis.op == "forall" and K in hypothesis.free and self.values[K] < 100:
            self.values[K] = 2 * max(
                self.values[K], Fraction(1, 4)
            )  # the least that will do, nearly
            return
        if own := [v for v in hypothesis.free if v in self.values]:
            v = self.chance.choice(own)
            self.values[v] = self.drawn(v)

    def drawn(self, v):
        pick = self.chance.choice
        if v.sort in (REAL, INT):
            return pick(REALS if v.sort == REAL else INTEGERS.get(v.value, [-1, 0, 1, 1, 2, 2, 4]))
        if v.sort == MEMBER:
            return pick(self.model.members())
        if v.sort in (PATH, (INT, PATH)):
            return tuple(self.chance.randrange(len(self.model.table[0])) for _ in range(3))
        if v.value == "a":  # weights on two lags, so that every series is exact
            i, ratio = variable("i", INT), pick([Fraction(1, 3), Fraction(1), Fraction(2)])
            return function(i, indicator(i < 2) * (1 / (1 + ratio) * term(ratio) ** i))
        return self._term(v.sort, [])

    def _term(self, sort, scope):
        pick = self.chance.choice
        if isinstance(sort, tuple):
            bound = variable(f"x{len(scope)}", sort[0])
            return function(bound, self._term(sort[1], [*scope, bound]))
        if sort == Law(POINT) and scope and scope[-1].sort == POINT:
            return choose(self._event(scope[-1]), LAWS(0), LAWS(1))
        if isinstance(sort, Law):
            return self._law(sort.of, variable(f"x{len(scope)}", INT))
        if sort == BOOL:
            return all_of(*(self._event(v) for v in scope if v is scope[-1] or pick([True, False])))
        event = self._term(BOOL, scope)
        if sort == MEMBER:
            return choose(event, MEMBERS(0), MEMBERS(1))
        if sort == INT:
            return pick([0, 1, 1]) + indicator(event)
        return pick([-1, 0, 0, 0, Fraction(1, 2)]) + pick(
            [-1, Fraction(1, 2), 1, 1, 2]
        ) * indicator(event)

    def _law(self, sort, index):
        if isinstance(sort, tuple):
            inner = self._law(sort[1], variable(f"{index.value}'", INT))
            return independent(index, LAWS(index) if sort[1] == POINT else inner)
        return LAWS(self.chance.randrange(2)) if sort == POINT else uniform(2)

    def _event(self, v):
        while isinstance(v.sort, tuple):
            v = v(self.chance.randrange(2))
        if v.sort == POINT:
            return ERRS(MEMBERS(self.chance.randrange(3)), v)
        return ERRS(v, SOME_PATH(self.chance.randrange(2))) if v.sort == MEMBER else eq(v, 1)
