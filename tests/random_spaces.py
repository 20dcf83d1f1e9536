"""Statements of probability on seeded random spaces, in NumPy and SciPy.

Nothing is imported from the product. Of a term it reads only `op`, `args`, `value`, `sort` and
`free`, and what each operation means is written here afresh.
"""

import itertools
import operator
import random
from functools import cache, reduce

import numpy as np
from scipy import special, stats

INDICES = range(-1, 5)  # that stand for all integers
REALS = [0, 1e-4, -1e-4, 0.1, -0.1, 0.5, -0.5, 1, -1, 2.5, -2.5, 6, -6]  # and for all reals
NUMBERS = [0, 0, 1, 1, -1, 2, 3, 0.5, 0.5, 0.25, 0.75, 0.1, -0.5, 6]
DICE, SAMPLES = (0, 1, 2), 20_000
LAWS = {
    "is_bernoulli": stats.bernoulli,
    "is_binomial": stats.binom,
    "is_poisson": stats.poisson,
    "is_normal": stats.norm,
    "is_uniform": lambda a, b: stats.uniform(a, b - a),
    "is_exponential": lambda rate: stats.expon(scale=np.divide(1, rate)),
}
LAWS = {op: cache(law) for op, law in LAWS.items()}
OPERATIONS = {
    **{"add": np.add, "sub": np.subtract, "neg": np.negative, "mul": np.multiply, "abs": np.abs},
    **{"div": np.divide, "pow": np.float_power, "max": np.maximum, "min": np.minimum},
    **{name: getattr(np, name) for name in ("exp", "log", "sqrt", "cosh", "sinh", "tanh", "floor")},
    **{"ceiling": np.ceil, "pi": lambda: np.pi, "e": lambda: np.e, "normal_tail": stats.norm.sf},
    **{"factorial": special.factorial, "binomial": special.comb, "not": np.logical_not},
    "indicator": lambda p: 1.0 * p,
    "apply": lambda f, x: f(x),
}
FOLDS = {"sum": (np.add, 0), "product": (np.multiply, 1), "largest": (np.maximum, -np.inf)}
FOLDS["smallest"] = np.minimum, np.inf
CURVES = [abs, np.square, np.tanh, lambda x: x / 2, lambda x: 1 - 2 * x, lambda x: np.maximum(x, 0)]


class UnsureError(Exception):
    """Something has no value here, or cannot be estimated."""


@cache
def parts(t):
    return [t, *(part for arg in t.args for part in parts(arg))]


@cache
def _has_mean(t):
    return any(p.op == "expect" for p in parts(t))


def sorts(sort):
    return [sort[0], *sorts(sort[1])] if isinstance(sort, tuple) else [sort]


class Space:
    """Three dice; or for named laws, many equally likely samples, with the tolerance they need.

    A sample is an array of outcomes, on an axis of its own for each binder.
    """

    def __init__(self, seed, *, is_sampled):
        self.chance, self.numbers = random.Random(seed), np.random.default_rng(seed)
        self.tolerance = 0.03 if is_sampled else 1e-9
        if is_sampled:
            self.faces = self.numbers.integers(2, size=(len(DICE), SAMPLES))
            self.chances = np.full(SAMPLES, 1 / SAMPLES)
        else:
            dice = [self._die() for _ in DICE]
            self.faces = np.array([*itertools.product(*(range(len(die)) for die in dice))]).T
            self.chances = np.prod([die[f] for die, f in zip(dice, self.faces, strict=True)], 0)
        self.values, self.changed, self.met = {}, {}, set()

    def _die(self):
        shares = np.array(self.chance.choice([[1, 1], [1, 1], [1, 3], [9, 1], [1, 2, 1]]))
        return shares / shares.sum()

    def drawn(self, v):
        *arguments, result = sorts(v.sort)
        if not arguments:
            whole = [0, 0, 1, 1, 2, 2, 3]
            return self.chance.choice({"real": NUMBERS, "integer": whole}.get(result, [0]))
        self.changed[v] = changed = {}
        kind = self.chance.choice(["own", "own", "past", "past", "common", "all"])
        values = self.chance.choice([[0, 1], [-1, 1], [0, 0.5, 1], [-1, 0, 0.5, 3], [1, 2, 4]])
        is_centred, is_steady = self.chance.random() < 0.5, self.chance.random() < 0.5
        steady = self.chance.choice(NUMBERS), self.chance.choice(CURVES)

        @cache
        def entry(*indices):
            if "point" in arguments:
                return self._column(indices, kind, values, is_centred)
            if "real" in arguments:
                return steady[1] if is_steady else self.chance.choice(CURVES)
            number = steady[0] if is_steady else self.chance.choice(NUMBERS)
            return {"integer": round(number), "proposition": number > 0}.get(result, number)

        def taking(*given):
            if len(given) < len(arguments):
                return lambda x: taking(*given, x)
            indices = tuple(int(x) for x, s in zip(given, arguments, strict=True) if s == "integer")
            found = changed[indices] if indices in changed else entry(*indices)
            if "point" in arguments:
                found = found[given[arguments.index("point")]]
                return found > 0 if result == "proposition" else found
            return found(sum(given[len(indices) :])) if "real" in arguments else found

        return taking()

    def _column(self, indices, kind, values, is_centred):
        """A function of the dice that it sees, perhaps with the mean 0 given the earlier ones."""
        time = indices[-1] if indices else self.chance.choice(DICE)
        seen = {"own": [time], "past": range(time + 1), "common": [0], "all": DICE}[kind]
        seen = [die for die in DICE if die in seen]
        keys = sum((3**die * self.faces[die] for die in seen), 0 * self.faces[0])
        column = np.array([float(self.chance.choice(values)) for _ in range(27)])[keys]
        if indices[1:]:  # as a history it shows the dice
            return 1.0 * keys
        earlier = keys % 3 ** seen[-1] if seen and kind == "past" else 0 * keys
        masses = np.bincount(earlier, self.chances)[earlier]
        means = np.bincount(earlier, self.chances * column)[earlier] / masses
        return column - means if is_centred else column

    def value(self, t, at, axes=0):
        def value(part):
            return self.value(part, at, axes)

        def under(f, x, more=0):
            return self.value(f.args[1], {**at, f.args[0]: x}, axes + more)

        outcomes = np.arange(len(self.chances)).reshape(-1, *[1] * axes)
        match t.op, t.args:
            case "number", _:
                return float(t.value)
            case "variable", _:
                if t not in at and t not in self.values:
                    self.values[t] = self.drawn(t)
                return at[t] if t in at else self.values[t]
            case "lambda", _:
                return lambda x: under(t, x)
            case (("lt" | "le" | "gt" | "ge" | "eq" | "ne"), [x, y]):
                is_estimate = _has_mean(t)
                return self._compared(t.op, value(x), value(y), is_estimate)
            case "choose", [guard, yes, no]:
                if np.ndim(is_met := value(guard)):
                    return np.where(is_met, value(yes), value(no))
                return value(yes if is_met else no)
            case "implies", [p, q]:
                return np.where(is_met, value(q), True) if np.any(is_met := value(p)) else True
            case "and", _:
                return _all(map(value, t.args))
            case "or", _:
                return ~_all(np.logical_not(value(p)) for p in t.args)
            case (("forall" | "exists"), [f]):
                each = (lambda x: x) if t.op == "forall" else np.logical_not
                if f.args[0].sort == "point":
                    return each(np.all(each(under(f, outcomes, 1)) & (outcomes >= 0), 0))
                tried = {"integer": INDICES, "real": REALS}[f.args[0].sort]
                return each(_all(each(under(f, x)) for x in tried))
            case op, [f, low, high] if op in FOLDS:
                terms = (under(f, i) for i in range(int(value(low)), int(value(high)) + 1))
                return reduce(FOLDS[op][0], terms, FOLDS[op][1])
            case "expect", [law, f]:
                terms = self._weights(law, at, axes) * under(f, outcomes, 1)
                is_heavy = np.abs(terms).max() > np.abs(terms).sum() / 300
                if self.tolerance > 1e-9 and is_heavy:
                    raise UnsureError
                return terms.sum(0)
            case "integrable", [_, f]:
                return np.isfinite(under(f, outcomes, 1)).all()
            case "are_independent", [_, family]:
                return self._are_independent([self._at_each(family, at, i) for i in INDICES])
            case op, [_, f, *given] if op in LAWS:
                column, law = self._at_each(f, at), LAWS[op](*(float(value(x)) for x in given))
                cuts = np.quantile(column, [0.1, 0.3, 0.5, 0.7, 0.9], method="lower")
                cuts = [*cuts - 1e-9, *cuts + 1e-9]
                is_inside = law.support()[0] <= column.min() <= column.max() <= law.support()[1]
                return is_inside and all(
                    abs((column <= x).mean() - law.cdf(x)) < 1e-3 for x in cuts
                )
        return OPERATIONS[t.op](*map(value, t.args))

    def _at_each(self, f, at, *indices):
        member = reduce(lambda g, i: g(i), indices, self.value(f, at, 1))
        return member(np.arange(len(self.chances))) + 0 * self.chances

    def _compared(self, op, x, y, is_estimate):
        if not np.ndim(x + y) and np.isnan(x - y):
            raise UnsureError
        tolerance = self.tolerance if is_estimate else 1e-9
        is_tie = np.abs(x - y) < tolerance * (np.minimum(np.abs(x), np.abs(y)) + 0.3)
        return getattr(operator, op)(np.where(is_tie, 0, x - y), 0)

    def _weights(self, law, at, axes):
        if law.op != "conditioned":
            return self.chances.reshape(-1, *[1] * axes)
        time, own = (self.value(x, at, axes) for x in law.args[2:])
        other = np.arange(len(self.chances)).reshape(-1, *[1] * axes)
        kept = self.chances[other]
        for j, i in itertools.product(range(3), range(INDICES[0], int(time) + 1)):
            seen = self._at_each(law.args[1], at, j, i)
            kept = kept * np.isclose(seen[other], seen[own])
        return kept / kept.sum(0)

    def _are_independent(self, columns):
        like = np.less_equal if self.tolerance > 1e-9 else np.isclose
        count = 4 if like is np.less_equal else len(self.chances)
        groups = [[like(column, column[outcome]) for column in columns] for outcome in range(count)]
        # All of those together are too rare for samples to show that two of them are alike.
        groups += itertools.combinations([column <= np.median(column) for column in columns], 2)
        for events in groups:
            apart = np.prod([self.chances @ event for event in events])
            if abs(self.chances @ np.all(events, 0) - apart) > self.tolerance / 3:
                return False
        return True

    def holds(self, p, at=None):
        with np.errstate(all="ignore"):
            return bool(self.value(p, at or {}))

    def meets(self, given, attempts):
        for _ in range(attempts):
            for p in (p for p in given if p not in self.met):
                if (unmet := self._unmet(p)) is not None:
                    break
                self.met.add(p)
            else:
                return True
            if self.chance.random() < 0.2 or not self._mended(*unmet):
                v = self.chance.choice([v for v in unmet[0].free if v in self.values] or [None])
                self.values.pop(v, None)
                self.met = {p for p in self.met if v not in p.free}
        return False

    def _unmet(self, p, at=None):
        """The innermost part that fails, and its indices."""
        at = at or {}
        try:
            if self.holds(p, at):
                return None
        except UnsureError:
            return p, at
        if p.op in ("and", "implies"):
            cases = [(q, at) for q in p.args[p.op == "implies" :]]
        elif p.op == "forall" and (bound := p.args[0].args[0]).sort == "integer":
            cases = [(p.args[0].args[1], {**at, bound: i}) for i in INDICES]
        else:
            return p, at
        return next(filter(None, itertools.starmap(self._unmet, cases)), (p, at))

    def _mended(self, p, at):
        """A variable gets the law that it should have, or the value that it is compared with."""
        try:
            if p.op in LAWS:
                levels = (np.arange(SAMPLES) + 0.5) / SAMPLES
                levels = self.numbers.permutation(levels) if self.chance.random() < 0.6 else levels
                with np.errstate(all="ignore"):
                    column = LAWS[p.op](*(float(self.value(x, at)) for x in p.args[2:])).ppf(levels)
                return self._set(p.args[1].args[1].args[0], at, column)
            sides = [p.args, p.args[::-1]] if p.op in ("eq", "le", "ge") else []
            self.chance.shuffle(sides)
            with np.errstate(all="ignore"):
                return any(self._set(x, at, self.value(y, at)) for x, y in sides if y.free)
        except (UnsureError, ZeroDivisionError):
            return False

    def _set(self, entry, at, value):
        indices = ()
        while entry.op == "apply" and entry.args[1].sort == "integer":
            entry, indices = entry.args[0], (int(self.value(entry.args[1], at)), *indices)
        is_free = entry.op == "variable" and entry not in at and sorts(entry.sort)[-1] == "real"
        if not is_free or not np.isfinite(value).all():
            return False
        self.value(entry, {})
        self.met = {p for p in self.met if entry not in p.free}
        if entry.sort == "real":
            self.values[entry] = float(value)
        else:
            self.changed[entry][indices] = value
        return True


def _all(truths):
    found = np.True_
    for truth in truths:
        if not (found := found & truth).any():
            break
    return found


def can_try(given, claim):
    """Whether it is about one space, and has no series, integral or function of a sequence."""
    known = {*OPERATIONS, *FOLDS, *LAWS, "lt", "le", "gt", "ge", "eq", "ne", "and", "or", "implies"}
    known |= {"number", "variable", "lambda", "choose", "forall", "exists", "expect", "integrable"}
    every = [t for p in (*given, claim) for t in parts(p)]
    plain = {"real", "integer", "point", "proposition"}
    variables = [t for t in every if t.op == "variable"]
    laws = {v for v in variables if getattr(v.sort, "of", None) == "point"}
    is_plain = all(v in laws or {*sorts(v.sort)} <= plain for v in variables)
    return (
        is_plain
        and len(laws) < 2
        and {t.op for t in every} <= known | {"are_independent", "conditioned"}
    )


def trials(given, claim, wanted, *, seeds=60):
    """The truth of the claim in random models of the hypotheses."""
    is_sampled = any(t.op in LAWS for p in (*given, claim) for t in parts(p))
    found = 0
    for seed in range(seeds):
        space = Space(seed, is_sampled=is_sampled)
        try:
            if found < wanted and space.meets(given, attempts=60):
                yield space.holds(claim)
                found += 1
        except UnsureError:
            continue
        if found == wanted:
            break
