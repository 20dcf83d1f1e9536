"""When the form of a term shows that it stays bounded as some of its variables vary."""

from dataclasses import dataclass, replace
from functools import reduce

from vcforget.kernel.errors import RefusedError
from vcforget.kernel.language import bounded, forall, implies, summable
from vcforget.kernel.solver import small_power
from vcforget.kernel.sorts import BOOL, INT, REAL
from vcforget.kernel.terms import Term, fresh, variable

FOLDS = ("sum", "product", "largest", "smallest")  # of finitely many terms
_CONTINUOUS = ("neg", "abs", "add", "sub", "mul", "max", "min", "exp")


@dataclass(frozen=True)
class Scope:
    varying: frozenset[Term] = frozenset()
    bound: frozenset[Term] = frozenset()  # no condition may mention these

    def varied(self, *variables: Term) -> "Scope":
        return Scope(self.varying | {*variables}, self.bound | {*variables})

    def fixed(self, index: Term) -> "Scope":
        """Under a finite sum or product, whose terms may be bounded one at a time."""
        return replace(self.varied(index), varying=self.varying - {index})

    def is_constant(self, t: Term) -> bool:
        return self.varying.isdisjoint(t.free)

    def takes_few_values(self, t: Term) -> bool:
        """Whether `t` has finitely many values, as any function of a few indicators has."""
        if t.sort == BOOL or self.is_constant(t):
            return True
        match t.op, t.args:
            case op, [body, low, high] if op in FOLDS and self.is_constant(low + high):
                return self.fixed(body.args[0]).takes_few_values(body.args[1])
            case "sup", [body]:
                return self.varied(body.args[0]).takes_few_values(body.args[1])
        return t.sort in (REAL, INT) and bool(t.args) and all(map(self.takes_few_values, t.args))

    def bounding(self, t: Term) -> list[Term]:
        """Conditions under which `t` is bounded."""
        if self.takes_few_values(t):
            return []
        match t.op, t.args:
            case op, [*args] if op in _CONTINUOUS:
                return [condition for arg in args for condition in self.bounding(arg)]
            case "pow", [x, _] if (small_power(t) or 0) > 0:
                return self.bounding(x)
            case "div", [x, y] if self.is_constant(y):
                return self.bounding(x)
            case op, [body, low, high] if op in FOLDS and self.is_constant(low + high):
                return self.fixed(body.args[0]).bounding(body.args[1])
            case "expect" | "sup", [*_, body]:
                return self.varied(body.args[0]).bounding(body.args[1])
            case "series", [body, low]:
                return self.dominating(body, low)
            case "apply", [*_]:
                while t.op == "apply":
                    t = t.args[0]
                if t.op == "variable":
                    return self._closed(_bounded_function(t))
        raise RefusedError(f"the form of {t.op} does not show that it is bounded")

    def dominating(self, body: Term, low: Term) -> list[Term]:
        """When the terms are bounded multiples of those of a convergent series."""
        i = fresh(body.args[0], body, low)
        inner, coefficients, conditions = self.varied(i), [], []
        for factor in _factors(body(i)):
            if (self.bound - {i}).isdisjoint(factor.free) and not inner._looks_bounded(factor):
                coefficients.append(factor)
            else:
                conditions += inner.bounding(factor)
        if not coefficients:
            raise RefusedError("no factor of the terms could make the series converge")
        size = reduce(Term.__mul__, coefficients)
        self._closed(low)
        return conditions + self._closed(
            summable(size, i, low), forall(i, implies(low <= i, size >= 0))
        )

    def _looks_bounded(self, t: Term) -> bool:
        """Only a guess at which factors to compare with: either answer is sound."""
        try:
            return all(condition.op != "exists" for condition in self.bounding(t))
        except RefusedError:
            return False

    def _closed(self, *conditions: Term) -> list[Term]:
        if any(not self.bound.isdisjoint(condition.free) for condition in conditions):
            raise RefusedError("the bound would depend on a variable that varies")
        return list(conditions)


def _bounded_function(f: Term) -> Term:
    arguments: list[Term] = []
    applied = f
    while isinstance(applied.sort, tuple):
        arguments.append(variable(f"{f.value}_{len(arguments)}", applied.sort[0]))
        applied = applied(arguments[-1])
    return bounded(applied, *arguments)


def _factors(t: Term) -> list[Term]:
    return [f for arg in t.args for f in _factors(arg)] if t.op == "mul" else [t]
