"""What a reader types into a cell, made exact and summed, or refused in one sentence."""

from numbers import Real
from typing import Any

import sympy

from vcforget.errors import InputError
from vcforget.proofs.checking import check

# The weights may need a "sufficiently small α". These are tried in turn.
_FASTEST_RATES = [sympy.Rational(1, each) for each in (1, 2, 4, 10, 100)]
_MOST_DIGITS, _LONGEST_WINDOW, _HIGHEST_EXPANDED = 1000, 10**5, 6
_SECONDS = 5
_INFINITE = (sympy.oo, -sympy.oo, sympy.zoo, sympy.nan)
_ELSEWHERE = "`rederive`, in chapter 9, needs none"


def exact(value: Any) -> Any:
    """A number or a SymPy expression, with each float as the fraction that was meant by it."""
    if isinstance(value, Real) and not isinstance(value, bool | sympy.Expr):
        value = sympy.Number(value)
    if not isinstance(value, sympy.Expr) or value.has(*_INFINITE):
        raise InputError(f"Give a finite number or a SymPy expression, and not {value!r}.")
    return value.xreplace({x: sympy.nsimplify(x, rational=True) for x in value.atoms(sympy.Float)})


def require(condition: Any, sentence: str) -> None:
    """Stops the notebook with this sentence, unless the condition is plainly true."""
    if condition not in (True, sympy.true):
        raise InputError(sentence)


def series(term: Any, i: Any, start: Any = 0) -> Any:
    """SymPy's `Sum` from `start` on. A term with cases, such as a window, has one for each."""
    by_cases = sympy.piecewise_fold(term.rewrite(sympy.Piecewise))
    if not isinstance(by_cases, sympy.Piecewise):
        return sympy.Sum(term, (i, start, sympy.oo))
    if any(condition.free_symbols - {i} for _, condition in by_cases.args):
        raise InputError(f"A window must end at a number, and that of {term} does not.")
    sums = []
    for part, where in by_cases.as_expr_set_pairs(sympy.Interval(start, sympy.oo)):
        for stretch in where.args if isinstance(where, sympy.Union) else [where]:
            lags = sympy.Intersection(stretch, sympy.Integers)
            if part != 0 and not lags.is_empty:
                require(
                    lags.sup is sympy.oo or lags.sup <= _LONGEST_WINDOW,
                    f"A window may have {_LONGEST_WINDOW:,} samples at most.",
                )
                runs = [lags] if isinstance(lags, sympy.Range) else map(sympy.FiniteSet, lags)
                sums += [sympy.Sum(part, (i, run.inf, run.sup)) for run in runs]
    return sympy.Add(*sums)


def closed_form(sums: Any) -> Any:
    """SymPy's value for a `series`, in the case that it converges. `confirm` can check it."""
    found = sums.replace(sympy.Sum, _added).replace(sympy.Piecewise, _usual_case)
    functions = {type(each) for each in found.atoms(sympy.Function)}
    require(
        not found.has(sympy.Sum) and functions <= {sympy.exp, sympy.log},
        f"SymPy finds no elementary closed form for this sum: {_ELSEWHERE}.",
    )
    require(not found.has(*_INFINITE), "These weights have no finite sum.")
    require(
        all(abs(x.p) + x.q < 10**_MOST_DIGITS for x in found.atoms(sympy.Rational)),
        f"The closed form of this sum is too long to show: {_ELSEWHERE}.",
    )
    # SymPy would multiply out the (1 - α)**100 of a window, and turn exp into tanh.
    powers = (p for p in found.atoms(sympy.Pow) if p.exp.is_Integer and p.exp > _HIGHEST_EXPANDED)
    hidden = {power: sympy.Dummy() for power in powers}
    tidy = sympy.simplify(found.xreplace(hidden)).xreplace({x: p for p, x in hidden.items()})
    return tidy.rewrite((sympy.sinh, sympy.cosh, sympy.tanh), sympy.exp)


def _usual_case(*cases: Any) -> Any:
    """SymPy puts convergence first, or for a finite sum the exception that its ratio is 1."""
    return next(value for value, condition in cases if not isinstance(condition, sympy.Eq))


def _added(term: Any, limits: Any) -> Any:
    """SymPy sums q**i for a symbol q, but not exp(-α·i), so each ratio gets a symbol."""
    (i, first, last), ratios = limits, dict[Any, Any]()

    def geometric(power: Any) -> Any:
        base, exponent = power.as_base_exp()
        slope = exponent.diff(i)
        if base.has(i) or slope == 0 or slope.has(i) or (ratio := base**slope).is_number:
            return power
        return base ** exponent.subs(i, 0) * ratios.setdefault(ratio, sympy.Dummy()) ** i

    scale, rest = term.as_independent(i, as_Add=False)
    plain = rest.replace(lambda part: isinstance(part, sympy.Pow | sympy.exp), geometric)
    # With a symbol for its end too, a window is not written out term by term.
    end = sympy.Dummy(integer=True, positive=True) if ratios and last.is_finite else last
    added = scale * sympy.summation(plain, (i, first, end))
    return added.xreplace({end: last, **{q: ratio for ratio, q in ratios.items()}})


def as_weights(weight: Any, i: Any, alpha: Any) -> tuple[Any, Any]:
    """Weights in the lag `i` that add up to 1, and a rate below which they do.

    It prints what it had to change or could not confirm.
    """
    weight = exact(weight).rewrite(sympy.Heaviside, sympy.Piecewise)
    if others := sorted(map(str, weight.free_symbols - {i, alpha})):
        raise InputError(f"The weights may use only {i} and {alpha}: put a number for {others[0]}.")
    total = closed_form(sums := series(weight, i))
    require(total != 0, "These weights add up to 0.")
    claims = [sympy.Ge(weight, 0, evaluate=False), sympy.Eq(sums, total, evaluate=False)]
    for fastest in _FASTEST_RATES:
        given = [alpha > 0, alpha < fastest, i >= 0]
        found = [check(claim, given, timeout=_SECONDS).status for claim in claims]
        if {*found} <= {"proved", "unknown"}:
            break
    else:
        is_sign = found[0] in ("refuted", "undefined")
        fault = "are negative or undefined at some lag" if is_sign else "have no finite sum"
        raise InputError(f"These weights {fault}.")
    if "unknown" in found:
        print(f"The checker could not confirm that {claims[found.index('unknown')]}.")
    if fastest < 1:
        print(f"These weights need a small rate, so from here on α < {fastest}.")
    if total != 1:
        print(f"These weights add up to {total}, so from here on they are divided by that.")
    return weight / total, fastest
