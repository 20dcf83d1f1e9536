"""The tests that a generated function makes of its arguments."""

from collections.abc import Sequence
from functools import lru_cache

from vcforget.codegen import proving
from vcforget.codegen.stabilising import stabilised
from vcforget.kernel.definedness import defined
from vcforget.kernel.language import conjuncts
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import COMPARISONS


@lru_cache(maxsize=64)
def tests_of(given: tuple[Term, ...]) -> dict[Term, Term]:
    """Each test, in order, with the hypothesis that it is for. Together they amount to `given`.

    A hypothesis can overflow or cancel as any expression can, so its sides get stable forms too,
    proved wherever the earlier tests pass. What those tests imply is left out.
    """
    needs = [(part, p) for p in given for whole in (defined(p), p) for part in conjuncts(whole)]
    tests: dict[Term, Term] = {}
    passed: list[Term] = []
    for need, hypothesis in sorted(needs, key=lambda pair: not _is_simple(pair[0])):
        if _is_simple(need):
            tests.setdefault(need, hypothesis)
        elif proving.follows(need, passed):
            continue
        elif need.op in COMPARISONS and proving.follows(defined(need), passed):
            sides = (_stable(side, passed, list(tests)) for side in need.args)
            tests[Term(need.op, *sides)] = hypothesis
        else:
            tests[need] = hypothesis
        passed.append(need)
    return tests


def _is_simple(p: Term) -> bool:
    return p.op in COMPARISONS and not any(side.args and side.free for side in p.args)


def _stable(side: Term, passed: Sequence[Term], tests: Sequence[Term]) -> Term:
    if all(not arg.args for arg in side.args) and side.op != "pow":  # rounded only once
        return side
    return stabilised(proving.equality(side, side, passed, ()), tests).form.term
