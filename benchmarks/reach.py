"""How many labelled claims `check` decides, beside bare SymPy and bare z3 on the same claims."""

import argparse
import json
import multiprocessing
import operator
import statistics
import time
from collections import Counter
from pathlib import Path

import sympy
import z3

from vcforget import check
from vcforget.kernel.language import all_of, conjuncts, unfold
from vcforget.kernel.sorts import INT
from vcforget.syntax.parser import parse

DATA = Path(__file__).parents[1] / "tests" / "data"
SETS = ("obligations", "traps", "reach", "lemmas", "probability", "probability_variants")
FILES = [DATA / f"{name}.jsonl" for name in SETS]
PEER_SECONDS = 10
SHARED = {
    name: getattr(operator, name) for name in ("add", "sub", "mul", "neg", "lt", "le", "gt", "ge")
}
SHARED |= {"div": operator.truediv, "pow": operator.pow}
SIGNS = {"gt": "positive", "ge": "nonnegative", "lt": "negative", "le": "nonpositive"}


def ours(case):
    declared = {kind: case.get(kind, ()) for kind in ("integers", "random", "functions")}
    return check(case["claim"], case["given"], **declared).status


def _parsed(case):
    given = all_of(*(parse(text, case["integers"]) for text in case["given"]))
    return parse(case["claim"], case["integers"]), list(conjuncts(given))


def _in_sympy(t, symbols):
    if t.op == "variable":
        return symbols.setdefault(t, sympy.Symbol(t.value, integer=True))  # the index of a sum
    if t.op in ("number", "e", "pi"):
        return {"e": sympy.E, "pi": sympy.pi}.get(t.op) or sympy.Rational(t.value)
    if t.op in ("sum", "series"):
        index, body, *ends = (_in_sympy(part, symbols) for part in (*t.args[0].args, *t.args[1:]))
        return sympy.summation(body, (index, *ends, sympy.oo)[:3])
    function = SHARED.get(t.op) or getattr(sympy, t.op, None) or getattr(sympy, t.op.title())
    return function(*(_in_sympy(arg, symbols) for arg in t.args))


def bare_sympy(case):
    """Signs as assumptions, then simplify, and in one variable solve for where the claim fails."""
    claim, given = _parsed(case)
    symbols = {}
    for v in all_of(claim, *given).free:
        own = [(p.op, p.args[1].value) for p in given if p.op in SIGNS and p.args[0] is v]
        own += [
            ({"lt": "gt", "le": "ge"}.get(p.op), p.args[0].value) for p in given if p.args[-1] is v
        ]
        signs = {SIGNS[op]: True for op, end in own if op and end == 0}
        symbols[v] = sympy.Symbol(v.value, real=True, integer=v.sort == INT or None, **signs)
    simple = sympy.simplify(_in_sympy(claim, symbols))
    if simple in (sympy.true, sympy.false):
        return "proved" if simple else "refuted"
    if len(symbols) == 1:
        failing = sympy.And(~simple, *(_in_sympy(p, symbols) for p in given)).as_set()
        failing &= sympy.Integers if case["integers"] else sympy.Reals
        return {True: "proved", False: "refuted"}.get(failing.is_empty, "unknown")
    return "unknown"


def _in_z3(t, opaque):
    t = unfold(t)
    if t.op == "variable":
        return z3.ToReal(z3.Int(t.value)) if t.sort == INT else z3.Real(t.value)
    if t.op == "number":
        return z3.RealVal(t.value)
    args = [_in_z3(arg, opaque) for arg in t.args]
    known = {**SHARED, "eq": operator.eq, "and": z3.And, "or": z3.Or, "not": z3.Not}
    known |= {"sqrt": z3.Sqrt, "max": lambda a, b: z3.If(a < b, b, a)}
    known |= {"floor": lambda a: z3.ToReal(z3.ToInt(a))}
    if t.op in known:
        return known[t.op](*args)
    opaque.add(t.op)
    return z3.Function(t.op, *[z3.RealSort()] * (len(args) + 1))(*args)


def bare_z3(case):
    """exp and its like are unknown functions, so a model that uses one is not counted."""
    claim, given = _parsed(case)
    solver, opaque = z3.Solver(), set()
    solver.add(*(_in_z3(p, opaque) for p in (~claim, *given)))
    answer = solver.check()
    refuted = answer == z3.sat and not opaque
    return "proved" if answer == z3.unsat else "refuted" if refuted else "unknown"


def within_limit(peer, case):
    with multiprocessing.Pool(1) as pool:
        try:
            return pool.apply_async(peer, [case]).get(PEER_SECONDS)
        except Exception:  # a peer that fails or runs out of time has decided nothing
            return "unknown"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=FILES)
    for file in parser.parse_args().files:
        cases, totals = [*map(json.loads, file.read_text().splitlines())], {}
        peers = () if "random" in cases[0] else (bare_sympy, bare_z3)  # neither can state those
        for checker in (*peers, ours):
            counts, times = Counter(), []
            for case in cases:
                start = time.perf_counter()
                status = ours(case) if checker is ours else within_limit(checker, case)
                times.append(time.perf_counter() - start)
                right = (status == "proved") == (case["truth"] == "true")
                counts[status if status == "unknown" else "right" if right else "wrong"] += 1
            totals[checker] = sum(times)
            score = f"{counts['right']:3} of {len(cases)} decided, {counts['wrong']} wrong"
            spent = f"median {statistics.median(times):.2f} s, longest {max(times):.1f} s"
            ratio = f", total {sum(times) / totals[bare_sympy]:.2f} of SymPy's" if peers else ""
            print(f"{file.stem:12} {checker.__name__:11} {score}; {spent}{ratio}", flush=True)


if __name__ == "__main__":
    main()
