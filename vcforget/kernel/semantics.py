"""What a probabilistic term means in a model. Evaluation can refute a statement, never prove it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import reduce
from typing import Any, get_args

from vcforget.kernel.enclosures import Enclosure
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.evaluation import Evaluator, Values
from vcforget.kernel.language import are_masses
from vcforget.kernel.models import ANY_POINT, FiniteModel, Memoriser, Mistakes, Outcomes
from vcforget.kernel.solver import small_power
from vcforget.kernel.sorts import BOOL, CLASS, INT, MEMBER, PATH, POINT, REAL, Law, Sort
from vcforget.kernel.spaces import Draws, Table
from vcforget.kernel.terms import Term

MAX_CASES = 10**6  # of all the sums, draws and quantifiers in one evaluation
Model = FiniteModel | Memoriser | Table | Draws
_ONE, _ANY_LAW = Enclosure.of(1), object()


@dataclass(frozen=True)
class Scene:
    """A model with values for variables: numbers, members by row, and paths by their points."""

    model: Model
    values: Mapping[Term, int | Fraction | tuple[int, ...]] = field(default_factory=dict)

    def evaluate(self, t: Term, most_cases: int = MAX_CASES) -> Any:
        """An enclosure of a number, or True, False or None (not sure) for a proposition."""
        if type(self.model) not in get_args(Model):
            raise MalformedError("only the kernel's own models are trusted")
        if isinstance(self.model, Table | Draws):
            return _by_writing(self.model, t)
        values = {v: self.value_of(v) for v in t.free}
        return ModelEvaluator(self.model, most_cases).value(t, values)

    def value_of(self, v: Term) -> Any:
        model, value = self.model, self.values.get(v)
        assert isinstance(model, FiniteModel | Memoriser)
        if v.sort == CLASS:
            return Mistakes(model)
        if v.sort == Law(POINT):
            return model.law(0)
        if v.sort == (INT, Law(POINT)):
            return lambda lag: model.law(lag.integer())
        if v.sort in (INT, REAL) and isinstance(value, int | Fraction):
            if v.sort == REAL or value.denominator == 1:
                return Enclosure.of(value)
        elif isinstance(model, FiniteModel):
            if v.sort == MEMBER and value in model.members():
                return value
            if v.sort == (INT, MEMBER):
                return _repeating(model.members())
            if v.sort in (PATH, (INT, PATH)) and isinstance(value, tuple) and value:
                path = _repeating([point % len(model.table[0]) for point in value])
                return path if v.sort == PATH else _repeating([path])
        raise MalformedError(f"{v} needs a value of sort {v.sort}, not {value!r}")


def _by_writing(space: Table | Draws, t: Term) -> Any:
    writer = space.writer()
    try:
        return writer.value(writer.write(t), {})
    except RefusedError:
        if t.sort != BOOL:
            raise
        return None


def _repeating(items: Sequence[Any]) -> Callable[[Enclosure], Any]:
    return lambda index: items[index.integer() % len(items)]


@dataclass(frozen=True)
class _Later:
    """Every lag from `start` on, at once."""

    start: int


@dataclass(frozen=True, eq=False)
class _Sample:
    """A random sequence, whose entries are drawn only when something looks at them."""

    drawn: dict[tuple[int, ...], Any]
    sort: Sort
    address: tuple[int, ...] = ()

    def resolved(self) -> Any:
        if isinstance(self.sort, tuple) and self.sort[0] == INT:
            return self
        if self.address not in self.drawn:
            raise _UndrawnError(self)
        return self.drawn[self.address]

    def __call__(self, index: Enclosure) -> Any:
        assert isinstance(self.sort, tuple)
        return replace(self, sort=self.sort[1], address=(*self.address, index.integer())).resolved()


class _UndrawnError(Exception):
    pass


class ModelEvaluator(Evaluator):
    def __init__(self, model: FiniteModel | Memoriser, most_cases: int = MAX_CASES) -> None:
        super().__init__(max_terms=most_cases)
        self.model: Any = model

    def _compute(self, t: Term, values: Values) -> Any:
        def value(part: Term) -> Any:
            return self.value(part, values)

        match t.op, t.args:
            case "variable", [] if isinstance(values[t], _Later):
                raise RefusedError("a lag past the horizon has no one value")
            case "apply", [_, i] if isinstance(values.get(i), _Later) and t.sort in (
                POINT,
                Law(POINT),
            ):
                return ANY_POINT if t.sort == POINT else _ANY_LAW
            case "lt", [i, end] if isinstance(later := values.get(i), _Later):
                return False if value(end).high <= later.start else None
            case "series", [body, low]:
                return self._series(body, value(low).integer(), values)
            case "independent", [laws]:
                return value(laws)
            case "uniform", [k] if value(k).low >= 0:
                self._spend(count := value(k).integer() + 1)
                return (Enclosure.of(Fraction(1, count)),) * count
            case "masses", [body, k] if value(are_masses(body, k)):
                return tuple(value(body)(Enclosure.of(j)) for j in range(value(k).integer() + 1))
            case "expect", [law, body]:
                cases = self._cases(body, value(law), values)
                return reduce(Enclosure.__add__, (chance * result for chance, result in cases))
            case "integrable", _:  # each of finitely many cases has finite ends
                return isinstance(value(Term("expect", *t.args)), Enclosure)
            case "sup", [body]:
                return reduce(Enclosure.maximum, (x for _, x in self._cases(body, None, values)))
            case "growth", [errs, n] if value(n).low >= 0:
                return Enclosure.of(self.model.growth(value(_uncurried(errs)), value(n).integer()))
            case "patterns", [f, n] if value(n).low >= 0 and type(self.model) is FiniteModel:
                places = [*map(Enclosure.of, range(value(n).integer()))]
                vectors = {
                    tuple(value(f)(w)(i).exact for i in places) for w in self.model.members()
                }
                if any(None in vector for vector in vectors):
                    raise RefusedError("the patterns are not known exactly")
                return Enclosure.of(len(vectors))
        return super()._compute(t, values)

    def _cases(self, body: Term, law: Any, values: Values) -> Iterator[tuple[Enclosure, Any]]:
        """The value of `body` in each case of a draw from `law`, or with no law, in every case."""
        function = self.value(body, values)
        pending: Outcomes = [(_ONE, {})]
        while pending:
            self._spend(1)
            chance, drawn = pending.pop()
            try:
                result = function(_Sample(drawn, body.args[0].sort).resolved())
            except _UndrawnError as undrawn:
                entry = undrawn.args[0]
                if entry.drawn is not drawn:
                    raise
                own = law and reduce(lambda laws, i: laws(Enclosure.of(i)), entry.address, law)
                outcomes = self._outcomes(entry.sort, own, {v: values[v] for v in body.free})
                pending += [(chance * p, {**drawn, entry.address: x}) for p, x in outcomes[::-1]]
            else:
                yield chance, result

    def _outcomes(self, sort: Sort, law: Any, scope: Values) -> Outcomes:
        if sort == INT and law is not None:
            self._spend(len(law))
            return [(chance, Enclosure.of(j)) for j, chance in enumerate(law)]
        if sort == MEMBER and law is None:
            paths = [lambda i, f=f: f(Enclosure.of(i)) for v, f in scope.items() if v.sort == PATH]
            return [(_ONE, member) for member in self.model.members(paths)]
        if sort != POINT:
            raise RefusedError(f"the values of sort {sort} cannot be listed")
        if law is _ANY_LAW:
            return [(_ONE, ANY_POINT)]
        cases: Outcomes = self.model.points(law, [x for v, x in scope.items() if v.sort == MEMBER])
        return cases

    def _instances(self, body: Term, values: Values) -> Iterable[bool | None]:
        if body.args[0].sort == INT:
            return super()._instances(body, values)
        return (result for _, result in self._cases(body, None, values))

    def _series(self, body: Term, start: int, values: Values) -> Enclosure:
        """The terms up to the horizon, and a geometric bound on the rest."""
        i, stop = body.args[0], max(start, self.model.horizon)
        scale, ratio = self._geometric(body.args[1], i, {**values, i: _Later(stop)})
        head: Enclosure = self._fold(Enclosure.__add__, 0, self.value(body, values), start, stop)
        if scale.exact == 0:
            return head
        if ratio.low < 0 or ratio.high >= 1:
            raise RefusedError("no geometric bound on the tail")
        return head + scale * ratio.power(Enclosure.of(stop), self.bits) / (_ONE + -ratio)

    def _geometric(self, t: Term, i: Term, values: Values) -> tuple[Enclosure, Enclosure]:
        """A scale and a ratio such that `t` lies in scale * ratio**i at every later lag."""
        match t.op, t.args:
            case "pow", [x, y] if y == i and i not in x.free:
                return _ONE, self.value(x, values)
            case "pow", [x, _] if (n := small_power(t)) is not None and n > 1:
                return self._geometric(reduce(Term.__mul__, [x] * n), i, values)
            case "mul", [x, y]:
                (a, p), (b, q) = self._geometric(x, i, values), self._geometric(y, i, values)
                return a * b, p * q
        return self.value(t, values), _ONE


def _uncurried(f: Term) -> Term:
    """The function that `f` only passes its argument on to, or else `f`."""
    argument, body = f.args
    passes_on = (
        body.op == "apply" and body.args[1] == argument and argument not in body.args[0].free
    )
    return body.args[0] if passes_on else f
