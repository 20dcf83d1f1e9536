"""The checker's verdict on what a cell has worked out, and on a reader's answer."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import sympy

from vcforget.book.showing import Shown
from vcforget.derivations import chain
from vcforget.derivations.paper import derived, symmetrization
from vcforget.derivations.repaired import definitions, widths
from vcforget.errors import InputError
from vcforget.kernel.language import eq, ne
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, substitute, subterms, variable
from vcforget.kernel.verdicts import Statement
from vcforget.proofs.checking import Verdict, check
from vcforget.proofs.markdown import plain, quoted
from vcforget.proofs.terms import replace
from vcforget.syntax.declarations import listed
from vcforget.syntax.printing import as_latex, as_text
from vcforget.syntax.reading import Reading, read
from vcforget.syntax.sympy_bridge import as_expression, as_term

_ANSWER, _LOG = variable("answer"), variable("log_count")


def _last(claim: Term) -> Term:
    """The right side of the last relation in a claim."""
    return _last(claim.args[-1]) if claim.op == "and" else claim.args[1]


# The formula that a step is about, as a part of its claim.
_RESULTS: dict[str, Callable[[Term], Term]] = {
    "weights.squares": _last,
    "weights.tail": _last,
    "lyapunov.weights": _last,
    "repaired.effective_size": lambda _: derived.effective_size(),
    "repaired.threshold": lambda _: symmetrization.derived_threshold(),
    "repaired.truncation": lambda _: symmetrization.dropped_weight(),
    "paper.points": _last,
    "paper.sauer": lambda claim: claim.args[0],
    "paper.eq15": _last,
    "repaired.tail": _last,
    "repaired.relative_tail": _last,
    "paper.eq16": _last,
    "paper.eq17": _last,
    "paper.kappa": lambda _: derived.solved_kappa(),
    "paper.eq7_algebra": _last,
    "paper.eq8_restored": _last,
    "exponential.theorem_a": lambda _: substitute(
        widths.width_a(), widths.for_theorem_a(definitions.exponential())
    ),
    "repaired.best_rate": lambda _: widths.best_rate(),
}


@dataclass(frozen=True, repr=False)
class Judged(Shown):
    """`status` and `witness` are the checker's. Without an answer to judge, `status` is None."""

    status: str | None = None
    witness: Any = None


def confirm(
    claim: Any,
    given: Iterable[Any] = (),
    integers: Iterable[Any] = (),
    *,
    random: Iterable[Any] = (),
) -> Judged:
    """`vcforget.check`, with the claim typeset beside its verdict."""
    given, integers, random = listed(given), listed(integers), listed(random)
    reading = read(claim, given, integers, random)
    # What was written in SymPy is shown as SymPy shows it, like the cell's other results.
    own = {reading.proposition(p): p for p in (claim, *given) if _is_relation(p)}
    *hypotheses, stated = (
        sympy.latex(own[p]) if p in own else as_latex(p)
        for p in (*reading.statement.given, reading.statement.claim)
    )
    shown = f"Given ${'$, $'.join(hypotheses)}$:" * bool(hypotheses) + f"\n\n$${stated}$$"
    verdict = check(claim, given, integers, random=random)
    return _judged(verdict, reading.statement.claim, "✓ Proved.", "✗ False.", shown)


def _is_relation(value: Any) -> bool:
    return isinstance(value, sympy.Basic) and value is not sympy.true


def agrees(result: Any, id: str) -> Judged:
    """Whether a SymPy expression equals the formula that one of the package's steps is about."""
    statement = chain.step(id).statement
    if id not in _RESULTS:
        raise InputError(f"{id} has no one formula to compare with: try {', '.join(_RESULTS)}")
    if (ours := _RESULTS[id](statement.claim)) not in subterms(statement.claim):
        raise AssertionError(f"{id} no longer states {as_text(ours)}")
    # The step's hypotheses on numbers, and none that the cell's symbols were declared with.
    given = [p for p in statement.given if all(v.sort in (REAL, INT) for v in p.free)]
    # That the step's own formula is defined is left to its proof, which may need an induction.
    given += [part.args[0] >= 0 for part in subterms(ours) if part.op == "sqrt" and part.free]
    try:
        claim = eq(_number(read(eq(ours, ours), given), result), ours)
        verdict = _equality(claim, given)
    except InputError as error:
        return _unjudged(f"? This result cannot be compared with `{id}`.", error, "unknown")
    same, differs = f"✓ The same as in `{id}`.", f"✗ This result differs from that in `{id}`."
    if chain.step(id).expected != "proved":
        same = f"= The same formula as in `{id}`, which has it as printed."  # no tick for that
    said = "" if verdict.status == "proved" else f"That step has ${as_latex(ours)}$."
    return _judged(verdict, claim, same, differs, said)


def _equality(claim: Term, given: list[Term]) -> Verdict:
    """Tried first with any number in place of a count's logarithm that both sides have."""
    mine, ours = map(_log_count, claim.args)
    if mine is not None and ours is not None and _LOG not in claim.free:
        general, *hypotheses = (
            replace(replace(p, mine, _LOG), ours, _LOG) for p in (claim, *given)
        )
        same_count = check(eq(mine.args[0], ours.args[0]), given).status == "proved"
        if same_count and (verdict := check(general, hypotheses)).status == "proved":
            return verdict
    return check(claim, given)


def _log_count(side: Term) -> Term | None:
    logs = (t for t in subterms(side) if t.op == "log")
    return next((t for t in logs if any(part.op == "factorial" for part in subterms(t))), None)


def exercise(
    answer: Any,
    claim: str,
    given: Iterable[Any] = (),
    integers: Iterable[Any] = (),
    *,
    uses: Iterable[str] = (),
) -> Judged:
    """Whether `claim` holds with `answer` in place of the variable of that name.

    The answer is text, SymPy or a number, in the variables `uses`, or `...` while there is none.
    """
    reading, allowed = read(claim, given, integers), listed(uses)
    if _ANSWER not in reading.statement.claim.free:
        raise InputError("an exercise's claim must mention `answer`")
    if answer is ... or answer is None or (isinstance(answer, str) and not answer.strip(". ")):
        return _unjudged("No answer yet.", "Put yours in place of the dots, and run the cell")
    try:
        value = _number(reading, answer)
        greek = {as_text(v): v for v in map(variable, allowed) if as_text(v) not in allowed}
        value = substitute(value, {v: greek[v.value] for v in value.free if v.value in greek})
        if odd := [v.value for v in value.free if v.value not in allowed]:
            wanted = f"may use only {', '.join(allowed)}" if allowed else "must be a number"
            raise InputError(f"the answer {wanted}, and yours has {', '.join(odd)}")
        filled = substitute(reading.statement.claim, {_ANSWER: value})
        statement = reading.statement
        verdict = check(filled, statement.given) if allowed else _hinting(filled, statement)
    except InputError as error:
        return _unjudged("✗ That cannot be the answer.", error)
    said = f"Your answer is ${as_latex(value)}$."
    return _judged(verdict, filled, "✓ Right.", "✗ Not right.", said)


def _hinting(filled: Term, question: Statement) -> Verdict:
    """The simplest witness against a wrong number may be the right one. Then another is sought."""

    def is_right(value: Term) -> bool:
        claim = substitute(question.claim, {_ANSWER: value})
        return check(claim, question.given).status == "proved"

    verdict = check(filled, question.given)
    point = verdict.witness or {}
    reals = {v: as_term(point[v.value]) for v in filled.free if v.sort == REAL and v.value in point}
    apart = [ne(v, value) for v, value in reals.items() if is_right(value)]
    if apart and (other := check(filled, [*question.given, *apart])).status == verdict.status:
        return other
    return Verdict(verdict.status, verdict.reason) if apart else verdict


def _number(reading: Reading, value: Any) -> Term:
    """Symbols are known by their names alone, whatever they were declared to be."""
    if isinstance(value, sympy.Expr):
        bare = {s: sympy.Symbol(s.name) for s in value.free_symbols}
        with sympy.evaluate(False):
            value = value.xreplace(bare)
    return reading.number(value)


def _unjudged(heading: str, why: object, status: str | None = None) -> Judged:
    words = " ".join(str(why).replace("`", "'").split())
    said = f"`{words}`" if isinstance(why, Exception) else f"{words}."
    return Judged(quoted(f"**{heading}** {said}"), f"{heading} {words}", status)


def _judged(verdict: Verdict, claim: Term, right: str, wrong: str, said: str) -> Judged:
    if verdict.status == "unknown":
        heading, ending = "? Undecided.", "The checker found neither a proof nor a witness."
    elif verdict.status == "proved":
        heading, ending = right, ""
    else:
        heading, ending = wrong, _failure(verdict, claim)
    markdown = quoted("\n\n".join(filter(None, [f"**{heading}** {said}", ending])))
    summary = f"{heading} {ending}".strip().replace("$", "").replace("`", "")
    return Judged(markdown, summary, verdict.status, verdict.witness)


def _failure(verdict: Verdict, claim: Term) -> str:
    point = verdict.witness or {}
    values = [f"${as_latex(variable(v))} = {sympy.latex(x)}$" for v, x in point.items()]
    where = f"Witness: {', '.join(values)}. There" if values else "Here"
    if verdict.status == "undefined":
        return f"{where} some part has no real value."
    if claim.op in ("eq", "le", "lt", "ge", "gt"):
        sides = [as_expression(side) for side in claim.args]
        sides = [e.subs({s: point.get(s.name, s) for s in e.free_symbols}) for e in sides]
        if all(e.is_number and not e.has(sympy.Sum, sympy.Product) for e in sides):
            left, right = (sympy.latex(sympy.N(e, 4)) for e in sides)
            if left != right:
                return f"{where} the two sides are about ${left}$ and ${right}$."
    if evaluated := verdict.reason.partition(", where ")[2]:  # the checker can add up a sum
        return f"{where} {plain(evaluated)}."
    return f"Witness: {', '.join(values)}." if values else ""
