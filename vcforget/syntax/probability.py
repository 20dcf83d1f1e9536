"""What the notation of probability means as terms, and how such terms are recognised again.

A random variable is a function of OUTCOME, so a term is random if OUTCOME is free in it.
"""

import re
from collections.abc import Sequence
from itertools import combinations

from vcforget.errors import InputError
from vcforget.kernel import language
from vcforget.kernel.language import OUTCOME, SPACE, all_of, choose, eq, function
from vcforget.kernel.sorts import INT, NAMED_LAWS, POINT, REAL, Law, Sort
from vcforget.kernel.terms import Term, fresh, substitute, subterms, term, variable
from vcforget.syntax.matching import match, same

RANDOM: Sort = (POINT, REAL)
RANDOM_SEQUENCE: Sort = (INT, RANDOM)
HISTORY: Sort = (INT, RANDOM_SEQUENCE)
# What Past(t) has seen, until the whole statement is read and its sequences are known.
EVERY_SEQUENCE = variable("(past)", HISTORY)

LAWS = {
    "Normal": ("mean", "sd"),
    "Bernoulli": ("p",),
    "Binomial": ("n", "p"),
    "Uniform": ("low", "high"),
    "Exponential": ("rate",),
    "Poisson": ("mean",),
}
_ABOUT_THE_LAW = ("are_independent", "integrable", *NAMED_LAWS)


def is_random(t: Term) -> bool:
    return OUTCOME in t.free


def require_fixed(t: Term, role: str) -> Term:
    if is_random(t):
        raise InputError(
            f"{role} cannot be random, and {t} is. For a random stop or choice, sum over a fixed "
            "range with a factor such as Indicator(i <= N)"
        )
    return t


def past(time: Term, seen: Sequence[Term] = ()) -> Term:
    """The law of the outcome, given these sequences up to this time, or by default all of them."""
    if require_fixed(time, "the time of Past").sort != INT:
        raise InputError(f"the time of Past is an integer, and {time} may not be: see `integers`")
    j, i = variable("j", INT), variable("i", INT)
    match seen or [EVERY_SEQUENCE]:
        case [whole] if whole.sort == HISTORY:
            j, i = fresh(j, whole), fresh(i, whole)
            history = function(j, function(i, function(OUTCOME, whole(j, i, OUTCOME))))
        case _:
            history = language.history(*sorted({*seen}, key=lambda v: str(v.value)))
    return language.conditioned(SPACE, history, time, OUTCOME)


def mean(body: Term, law: Term = SPACE) -> Term:
    if not is_random(body) and SPACE not in body.free:
        inside = body.args[0] if body.op == "indicator" else body
        raise InputError(f"nothing in {inside} is random: list its random variables in `random`")
    for part in subterms(body):
        bound = part.args[0].args[0] if part.op in ("forall", "exists") else None
        if part.op in _ABOUT_THE_LAW or bound is OUTCOME:
            raise InputError(f"{part} is no event: make it a hypothesis or a claim of its own")
        if bound is not None and bound.sort == REAL:
            raise InputError(
                f"an event about every real {bound} may have no probability. For each {bound} by "
                f"itself, write ForAll(Pr(...) <= ..., {bound})"
            )
    return language.expect(law, OUTCOME, body)


def chance(event: Term, law: Term = SPACE) -> Term:
    return mean(language.indicator(event), law)


def variance(body: Term, law: Term = SPACE) -> Term:
    return mean((body - mean(body, law)) ** 2, law)


def covariance(x: Term, y: Term) -> Term:
    return mean((x - mean(x)) * (y - mean(y)))


def almost_surely(event: Term) -> Term:
    if OUTCOME not in subterms(event):
        _require_random(event, "AlmostSurely")
    return closed(event)


def _require_random(t: Term, role: str) -> None:
    if not is_random(t):
        raise InputError(f"{role} needs {t} to be random: list its random variables in `random`")


def independent_terms(body: Term, i: Term, within: Term = language.TRUE) -> Term:
    """The variables that `body` gives, for the integers i that meet the condition."""
    _require_random(body, "Independent")
    if i not in body.free:
        raise InputError(f"{body} does not vary with {i}, so it would be independent of itself")
    body = body if within is language.TRUE else choose(within, body, 0)
    return language.are_independent(SPACE, i, OUTCOME, body)


def independent(*parts: Term) -> Term:
    if len(parts) < 2:
        raise InputError("write Independent(X, Y), or Independent(X) for the terms of a sequence")
    for one, other in combinations(parts, 2):
        if same(one, other):
            raise InputError(f"{one} would be independent of itself: give its copy another name")
    i, body = fresh(variable("i", INT), *parts), term(0)
    for place, part in reversed([*enumerate(parts)]):
        _require_random(part, "Independent")
        body = choose(eq(i, place), part, body)
    return independent_terms(body, i)


def distributed(x: Term, law: str, *parameters: Term) -> Term:
    if len(parameters) != len(LAWS[law]):
        raise InputError(f"write {law}({', '.join(LAWS[law])})")
    _require_random(x, f"~ {law}")
    if any(map(is_random, parameters)):
        raise InputError(
            f"a parameter of {law} is random, which would make this a conditional law. State what "
            "you need of that as a mean, such as E[X[t] | Past(t - 1)] == P[t - 1]"
        )
    if law == "Binomial" and parameters[0].sort != INT:
        raise InputError(f"Binomial(n, p) counts {parameters[0]} trials: list it in `integers`")
    return Term(f"is_{law.lower()}", SPACE, function(OUTCOME, x), *parameters)


def refuse_variance(sd: Term) -> None:
    """Papers write N(0, σ²), and programs Normal(0, σ)."""
    if sd.op in ("mul", "div", "add"):
        for part in sd.args[: 1 if sd.op == "div" else 2]:
            refuse_variance(part)
    is_named = sd.op == "variable" and re.fullmatch(
        r"(?i)var(iance)?|(s|sigma|σ)_?(2|sq)", sd.value
    )
    if is_named or (sd.op in ("pow", "mul") and sd in (sd.args[0] ** 2, sd.args[0] * sd.args[0])):
        raise InputError(
            f"Normal takes a standard deviation, and {sd} looks like a variance. Write "
            "Normal(mean, sqrt(v)) for the variance v, and Normal(mean, sd=...) to insist"
        )


def closed(p: Term) -> Term:
    """With each relation about random variables said of every outcome, as far inside as can be."""
    if not is_random(p):
        return p
    if p.op == "forall":
        return language.forall(p.args[0].args[0], closed(p.args[0].args[1]))
    places = [place for place, part in enumerate(p.args) if is_random(part)]
    if p.op == "and" or (p.op, places) == ("implies", [1]) or (p.op == "or" and not places[1:]):
        return Term(p.op, *map(closed, p.args))
    return language.forall(OUTCOME, p)


def with_past(t: Term, sequences: Sequence[Term]) -> Term:
    if EVERY_SEQUENCE not in t.free:
        return t
    return substitute(t, {EVERY_SEQUENCE: past(term(0), sequences).args[1]})


def as_value_for(sort: Sort, value: Term) -> Term:
    """The variable X is a function of the outcome, and what is given for it is a formula."""
    if sort == RANDOM and value.sort in (REAL, INT):
        return function(OUTCOME, value)
    if isinstance(sort, tuple) and value.op == "lambda" and value.args[0].sort == sort[0] == INT:
        return function(value.args[0], as_value_for(sort[1], value.args[1]))
    return value


def _at_outcome(f: Term) -> Term | None:
    """The body of a function of the outcome, whatever name it has given that."""
    return f(OUTCOME) if f.args[0].sort == POINT and not is_random(f) else None


def _cases(body: Term, i: Term) -> list[Term]:
    """The values of a term that is one thing at i = 0, another at 1, and so on, and then 0."""
    found = list[Term]()
    while body.op == "choose" and body.args[0] is eq(i, len(found)) and i not in body.args[1].free:
        found.append(body.args[1])
        body = body.args[2]
    return found if body is term(0) else []


def head(t: Term) -> tuple[Term, list[Term]]:
    """What is applied, and to what."""
    arguments = list[Term]()
    while t.op == "apply":
        t, arguments = t.args[0], [t.args[1], *arguments]
    return t, arguments


Written = tuple[str, Sequence[Term]]


def as_written(t: Term) -> Written | None:
    """The notation that gives this term, and its parts."""
    if t.op == "forall" and t.args[0].args[0].value.startswith(OUTCOME.value):
        event = _at_outcome(t.args[0])
        return None if event is None else _as_known(event) or ("a.s.", [event])
    if t.op == "and" and t.args:
        found = [as_written(p) if p.op == "forall" else None for p in t.args]
        events = [x[1][0] for x in found if x and x[0] == "a.s."]
        return ("a.s.", [all_of(*events)]) if len(events) == len(found) else None
    law = t.args[0] if t.args else t
    if t.op == "conditioned":
        return _as_past(t) if law is SPACE and t.args[3] is OUTCOME else None
    if t.op == "are_independent" and law is SPACE:
        return _as_independent(*t.args[1].args)
    is_given = t.op == "expect" and law.op == "conditioned" and as_written(law) is not None
    if not (law is SPACE or is_given) or t.op not in ("expect", *_ABOUT_THE_LAW):
        return None
    if (body := _at_outcome(t.args[1])) is None:
        return None
    if t.op in NAMED_LAWS:
        return t.op.removeprefix("is_").title(), [body, *t.args[2:]]
    if t.op == "integrable":
        return "finite", [language.expect(SPACE, OUTCOME, body)]
    kind, parts = _as_mean(body, law)
    return (f"{kind} given", [*parts, law]) if is_given else (kind, parts)


def _as_known(p: Term) -> Written | None:
    """Any other outcome that has the same past gives the same value."""
    other = p.args[0].args[0] if p.op == "forall" else p
    if other.sort != POINT or p.args[0].args[1].op != "implies":
        return None
    agree, equal = p.args[0].args[1].args
    (j, i, t), seen = (variable(name, INT) for name in "jit"), EVERY_SEQUENCE
    each = language.implies(i <= t, eq(seen(j, i, OUTCOME), seen(j, i, other)))
    found = match(language.forall(j, language.forall(i, each)), agree, (seen, t))
    if found is None or is_random(found[t]) or equal.op != "eq" or other in equal.args[0].free:
        return None
    is_one = same(substitute(equal.args[0], {OUTCOME: other}), equal.args[1])
    return ("known", [equal.args[0], past(found[t], [found[seen]])]) if is_one else None


def as_on_the_space(p: Term) -> Term:
    """For showing what is said of one law of samples as if its variables were named random ones."""

    def renamed(t: Term) -> Term:
        if t.op == "lambda" and (body := _at_outcome(t)) is not None:
            return function(OUTCOME, renamed(body))
        return Term(t.op, *map(renamed, t.args)) if t.args else SPACE if t in laws else t

    laws = [v for v in p.free if v.sort == SPACE.sort]
    whole = p if laws[1:] or any(v.sort == POINT for v in p.free) else renamed(p)
    means = (t for t in subterms(whole) if t.args and isinstance(t.args[0].sort, Law))
    return whole if all(map(as_written, means)) else p


def _as_mean(body: Term, law: Term) -> Written:
    if body.op == "indicator":
        return "Pr", body.args
    if body.op == "pow" and body.args[1] is term(2) and body.args[0].op == "sub":
        x, centre = body.args[0].args
        if same(centre, language.expect(law, OUTCOME, x)):
            return "Var", [x]
    return "E", [body]


def _as_past(law: Term) -> Written | None:
    (j, rest), time = law.args[1].args, law.args[2]
    body = rest.args[1].args[1] if rest.op == rest.args[-1].op == "lambda" else rest
    seen = [head(part)[0] for part in _cases(body, j) or [body]]
    if any(v.op != "variable" or v.sort not in (RANDOM_SEQUENCE, HISTORY) for v in seen):
        return None
    if seen[1:] and any(v.sort == HISTORY for v in seen):
        return None
    is_same = not is_random(time) and same(past(time, seen), law)
    return ("Past", [time, *(v for v in seen if v is not EVERY_SEQUENCE)]) if is_same else None


def _as_independent(i: Term, f: Term) -> Written | None:
    if f.op != "lambda" or (body := _at_outcome(f)) is None:
        return None
    if (parts := _cases(body, i))[1:]:
        return "Independent", parts
    if (v := head(body)[0]).op == "variable" and head(body)[1] == [i, OUTCOME]:
        return "Independent sequence", [v]
    if body.op == "choose" and body.args[2] is term(0):
        within, each, _ = body.args
        sides = [p.args for p in language.conjuncts(within) if p.op == "le"]
        ends = [pair[place] for place, pair in enumerate(sides[:2])]
        is_range = ends and within is all_of(ends[0] <= i, *(i <= end for end in ends[1:]))
        if is_range and all(end.sort == INT and not {i, OUTCOME} & {*end.free} for end in ends):
            return "Independent range" if ends[1:] else "Independent from", [each, i, *ends]
    return "Independent terms", [body, i]
