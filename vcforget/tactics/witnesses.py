"""Looking for points that allow, refute or undefine a statement. The kernel replays each one."""

import itertools
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction

import sympy
import z3

from vcforget.kernel import facts, solver
from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.evaluation import Evaluator, rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE, TRUE, all_of, conjuncts, implies
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, substitute, term
from vcforget.kernel.verdicts import Statement
from vcforget.tactics import instances, prover, screening, symbolic
from vcforget.tactics.context import THOROUGH, Budget, Context, StuckError
from vcforget.tactics.matching import atoms

Point = dict[Term, Term]
_FEW_TRIES = 100  # a first look, before any proof is tried
_MAX_UNSURE = 6  # points that evaluation cannot settle, each of which costs a proof search


def replay(statement: Statement, status: str, point: Mapping[Term, Term], budget: Budget) -> Fact:
    """The fact that the kernel asks for of a witness."""
    goal = statement.showing(status, point)
    return prover.take_apart(Context(budget=budget), goal, (), _at_a_point)


def _at_a_point(context: Context, goal: Term, hints: object) -> Fact:
    # A sum is undefined if one term is, and the first few are the likely ones.
    sums = [a.args[0] for a in atoms(goal) if a.op == "forall" and a.args[0].args[0].sort == INT]
    examples = [facts.specialise(body, index) for body in sums for index in range(-1, 4)]
    return prover.comparison(context, goal, examples)


def find(
    statement: Statement, status: str, budget: Budget, *, tries: int
) -> tuple[Point, Fact] | None:
    """A point that shows the status, with its replay."""
    if any(v.sort not in (REAL, INT) for v in statement.variables):
        return None
    sought = {
        "proved": TRUE,
        "refuted": all_of(defined(statement.claim), ~statement.claim),
        "undefined": ~defined(statement.claim, generous=True),
    }[status]
    if sought == ~TRUE:
        return None
    given = [part for p in statement.hypotheses for part in conjuncts(p)]
    for point in _proposals(statement, given, sought, budget, tries):
        if set(point) != set(statement.variables):
            continue
        with suppress(StuckError, MalformedError):
            if Evaluator().value(statement.showing(status, point), {}) is False:
                continue
            return point, replay(statement, status, point, budget)
    return None


def _proposals(
    statement: Statement, given: list[Term], sought: Term, budget: Budget, tries: int
) -> Iterator[Point]:
    unsure = []
    for values in screening.points(given, statement.claim, tries):
        point = {v: term(value) for v, value in values.items()}
        if any(screening.truth(p, values) is False for p in given):
            continue
        verdict = screening.truth(all_of(*given, sought), values)
        if verdict:
            yield point
        elif verdict is None:
            unsure.append(point)
    context = Context(tuple(given), budget)
    yield from _models(statement, context, sought)
    if atoms(*given, sought):
        for inner, goal, _, _ in prover.normal_forms(
            context, ~sought if sought != TRUE else FALSE, ()
        ):
            yield from _solutions(statement, inner)
            yield from _models(statement, inner, ~goal)
    if sought == TRUE or tries > _FEW_TRIES:
        yield from unsure[:_MAX_UNSURE]


def _solutions(statement: Statement, context: Context) -> Iterator[Point]:
    """Points on an equation among the hypotheses, which a blind search would hardly meet."""
    equations = [p for p in context.given if p.op == "eq"]
    others = [p for p in context.given if p.op != "eq"]
    for equation in equations[:1]:
        inside = [v for atom in atoms(equation) for v in atom.free]
        for x in (v for v in equation.free if v.sort == REAL and v not in inside):
            tried = screening.points(others, all_of(equation, statement.claim), 200)
            allowed = (values for values in tried if screening.truth(all_of(*others), values))
            for values in itertools.islice(allowed, 3):
                point = {v: term(value) for v, value in values.items() if v != x}
                for root in symbolic.low_degree_roots(substitute(equation, point), x):
                    yield {**point, x: root}


def _models(statement: Statement, context: Context, sought: Term) -> Iterator[Point]:
    """z3's model of the problem. It knows little of exp and log, so the model may be spurious."""
    known = [
        implies(all_of(*fact.given), fact.claim)
        for fact in instances.signs(atoms(*context.given, sought), digits=30)
    ]
    mentioned = [Term("eq", v, v) for v in statement.variables]
    try:
        problem = solver.Problem([*context.given, sought, *known, *mentioned])
    except RefusedError:
        return
    names = {v: problem.names[v] for v in statement.variables}
    integers = "".join(f"(assert (is_int {name}))" for v, name in names.items() if v.sort == INT)
    for engine, text in (("nlsat", problem.text), ("smt", problem.text + integers)):
        context.budget.spend(5)
        search = solver.prepared(text, engine, THOROUGH, z3.Context())
        if search.check() == z3.sat:
            model = search.model()
            values = {v: model.eval(z3.Real(name, search.ctx), True) for v, name in names.items()}
            with suppress(symbolic.UntranslatableError):
                yield {v: _exact(value) for v, value in values.items()}
        if not integers:
            return


def _exact(value: z3.ExprRef) -> Term:
    """A rational, or an algebraic number that can be written with radicals."""
    if z3.is_rational_value(value):
        if len(value.as_string()) > 2000:
            raise symbolic.UntranslatableError("a very long number")
        return term(Fraction(value.as_fraction()))
    coefficients = [sympy.Rational(c.as_string()) for c in reversed(value.poly())]
    nearby = sympy.Rational(value.approx(40).as_string())
    polynomial = sympy.Poly(coefficients, sympy.Dummy())
    roots = sympy.roots(polynomial, cubics=False, quartics=False, filter="R")
    if not roots:
        raise symbolic.UntranslatableError("no root in radicals")
    root = symbolic.Bridge().to_term(min(roots, key=lambda r: abs((r - nearby).evalf(60))))
    return root if (number := rational(root)) is None else term(number)
