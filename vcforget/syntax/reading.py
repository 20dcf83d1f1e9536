"""A claim and its hypotheses, each text, a SymPy object or a term, read as one statement."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import filterfalse
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from vcforget.errors import InputError
from vcforget.kernel.language import OUTCOME, all_of, function
from vcforget.kernel.sorts import BOOL, INT, REAL, SEQUENCE
from vcforget.kernel.terms import Term, substitute, subterms, variable
from vcforget.kernel.verdicts import Statement
from vcforget.syntax import confusions, randomness, sympy_bridge, sympy_stats, sympy_symbols
from vcforget.syntax.constructs import BadIndexError, stands_as_integer
from vcforget.syntax.declarations import Declared, kind_of, listed, taking
from vcforget.syntax.dependence import (
    indices_in,
    loose_index,
    refuse_false_constants,
    refuse_loose_indices,
)
from vcforget.syntax.known import RESERVED
from vcforget.syntax.parser import parse, parse_number
from vcforget.syntax.printing import as_text
from vcforget.syntax.probability import (
    EVERY_SEQUENCE,
    HISTORY,
    RANDOM,
    closed,
    with_past,
)
from vcforget.syntax.ranges import refuse_empty_ranges
from vcforget.syntax.sizes import refuse_huge
from vcforget.syntax.subscripts import refuse_false_sequences
from vcforget.syntax.tex.statements import in_our_text, is_latex

MAX_HYPOTHESES = 50
_EVALUATED = (
    "{} is already {}: Python or SymPy decided it while it was built, perhaps wrongly. "
    "a == b should be Eq(a, b) in SymPy and eq(a, b) for terms, and likewise a != b. "
    "Give it as text, or in SymPy as Eq, Ne, Le and so on with evaluate=False"
)


class _Wording(dict[Term, str]):
    """A term has no words but its own, which are worked out only if they are asked for."""

    def __missing__(self, proposition: Term) -> str:
        return as_text(proposition)


@dataclass(frozen=True)
class Reading:
    statement: Statement
    declared: Declared
    typed: Mapping[Term, str]  # the claim and each hypothesis, in the user's words
    as_terms: frozenset[Term] = frozenset()  # those of them that were given as terms
    seen: Sequence[Term] = ()  # by Past(t)
    used: frozenset[str] = frozenset()  # the names that were written, or that Past needs

    def proposition(self, value: Any) -> Term:
        """A line of a proof. One that joins relations about random variables is one event."""
        return closed(self._beside(value, _proposition(value, self.declared, "a line")))

    def number(self, value: Any) -> Term:
        return self._beside(value, _number(value, self.declared))

    def _beside(self, value: Any, result: Term) -> Term:
        if EVERY_SEQUENCE in result.free:
            result = with_past(result, self.seen or randomness.sequences_seen([result], ()))
        confusions.refuse_namesakes([*self.statement.variables, *result.free])
        if not isinstance(value, Term):
            refuse_false_sequences([result])
        return result

    def require_used(self, *names: Any) -> None:
        """If it was meant for another name, that one has been read as a constant."""
        for name in sorted(Declared.of(random=filterfalse(is_latex, names)).random - self.used):
            raise InputError(
                f"{name} is declared, and the statement has no {name}: is it misspelt?"
            )

    def __str__(self) -> str:
        given, by_kind = self.statement.given, {kind: list[str]() for kind in ("real", "integer")}
        for v in self.statement.variables:
            by_kind.setdefault(kind_of(v.sort), []).append(as_text(v))
        ranges = [f"{kind} {', '.join(some)}" for kind, some in by_kind.items() if kind and some]
        text = as_text(self.statement.claim) + f", for {' and '.join(ranges)}" * bool(ranges)
        text += f", given {'; '.join(map(as_text, given))}" * bool(given)
        hidden = ", ".join(_hidden_integers(all_of(self.statement.claim, *given)))
        return text + f", with {hidden} running over the integers" * bool(hidden)

    def contradiction(self, culprits: Sequence[Term]) -> str:
        listed = "".join(f"\n  {self.typed[hypothesis]}" for hypothesis in culprits)
        several = "these hypotheses contradict each other"
        return f"{several if culprits[1:] else 'this hypothesis contradicts itself'}:{listed}"


def _hidden_integers(t: Term) -> list[str]:
    """The bound integers that would print just as a real variable does."""
    functions = (part.args[0] for part in subterms(t) if part.op in ("limit", "forall"))
    hidden = (f.args[0] for f in functions if not stands_as_integer(*f.args))
    return [*dict.fromkeys(as_text(i) for i in hidden if i.sort == INT)]


def read(
    claim: Any, given: Any = (), integers: Any = (), random: Any = (), functions: Any = ()
) -> Reading:
    """The names in a term are taken as written. Those in text or SymPy must not mislead."""
    if isinstance(claim, bool | sympy.logic.boolalg.BooleanAtom):
        raise InputError(_EVALUATED.format("the claim", claim))
    lists = map(listed, (given, integers, random, functions))
    claim, hypotheses, declared = in_our_text(claim, *lists)
    if (count := sum(not isinstance(p, Term) for p in hypotheses)) > MAX_HYPOTHESES:
        raise InputError(f"a claim may have {MAX_HYPOTHESES} hypotheses, not {count}")
    symbols = _symbols([claim, *hypotheses])
    is_emptied = bool(symbols) and any(p is sympy.true for p in hypotheses)
    values = [*(p for p in hypotheses if not (is_emptied and p is sympy.true)), claim]
    names, implied = _names(values, symbols, declared)
    stated = _proposition(claim, names)
    parts = [*(_hypothesis(value, names, stated) for value in values[:-1]), stated]
    general = [v for p in values if isinstance(p, Term) for v in p.free if v.sort == HISTORY]
    seen = [v for v in general if v is not EVERY_SEQUENCE][:1]  # a lemma about whatever is seen
    seen = seen or randomness.sequences_seen(parts, declared.random)
    used = frozenset(v.value for v in all_of(*implied, *parts).free)
    if EVERY_SEQUENCE.value in used and not any(v.value in used for v in seen):
        used = used.union(v.value for v in seen)  # as in E[E[Y | Past(t)]]
    parts = randomness.stated(parts, seen)
    typed = _Wording({p: f"{as_text(p)}, as it was declared" for p in implied})
    typed |= {p: str(x).strip() for p, x in zip(parts, values, strict=True) if type(x) is not Term}
    statement = Statement(tuple(dict.fromkeys([*implied, *parts[:-1]])), parts[-1])
    confusions.refuse_namesakes([*statement.variables, *(variable(x, INT) for x in names.integers)])
    confusions.refuse_misdeclared(statement.variables, declared)
    if is_emptied:
        _require_symbols(statement, symbols)
    texts = [p for p in values if isinstance(p, str)]
    if typed:
        confusions.refuse_confusion(statement, [*typed])
        randomness.refuse_false_copies([*typed])
        refuse_loose_indices(statement.claim, {p: typed[p] for p in statement.given if p in typed})
        confusions.refuse_called_variables(statement, texts)
        for proposition in typed:
            refuse_empty_ranges(proposition, statement.given)
    if texts and "e" not in _spoken_for(values, symbols):
        confusions.refuse_bare_e(statement)
    refuse_false_constants(statement)
    # In the lines of a proof, the i of the statement's sums is an integer too.
    indices = indices_in(all_of(*parts)) - {v.value for v in statement.variables}
    names = replace(names, integers=names.integers | indices)
    return Reading(statement, names, typed, frozenset(parts).difference(typed), seen, used)


def read_number(text: str, *names: Any) -> Term:
    """A formula outside any statement, with the `integers`, `random` and `functions` in force."""
    refuse_false_sequences([result := parse_number(text, Declared.of(*names))])
    return result


def _spoken_for(values: Sequence[Any], symbols: Sequence[Any]) -> set[str]:
    """The names that terms and SymPy objects have for their variables."""
    variables = (v for p in values if isinstance(p, Term) for v in p.free)
    return {*(s.name for s in symbols), *(v.value for v in variables)}


def _names(
    values: Sequence[Any], symbols: Sequence[Any], declared: Declared
) -> tuple[Declared, list[Term]]:
    """What each name is, and the hypotheses that SymPy's symbols carry."""
    for name in sorted((declared.random | declared.functions) & RESERVED):
        raise InputError(f"{name} has a meaning of its own in text: rename it")
    if any(isinstance(p, str) for p in values):
        for name in {"E", "pi", "π"} & _spoken_for(values, symbols):
            raise InputError(f"{name} is a symbol, and in text it would be a constant: rename it")
    objects = [*filter(sympy_symbols.is_sympy, values)]
    drawn = sympy_stats.random_symbols(objects)
    whole = [s.name for s in symbols if s.is_integer and not isinstance(s, sympy.IndexedBase)]
    names = Declared.of(
        [*declared.integers, *whole],
        [*declared.random, *(x.name for x in drawn)],
        [*declared.functions, *(f.name for e in objects for f in e.atoms(AppliedUndef))],
    ).with_those_of(p for p in values if isinstance(p, Term))
    said = [p for symbol in symbols for p in sympy_symbols.declared(symbol, names.integers)]
    laws = sympy_stats.hypotheses(drawn, lambda e: _number(e, names))
    return names, [*(closed(_as_declared(p, names)) for p in said), *laws]


def _symbols(values: Sequence[Any]) -> list[Any]:
    by_name: dict[str, Any] = {}
    for value in filter(sympy_symbols.is_sympy, values):
        for symbol in sympy_symbols.symbols_of(value):
            if by_name.setdefault(symbol.name, symbol) != symbol:
                raise InputError(f"two different symbols are named {symbol.name}")
    for value in filter(sympy_symbols.is_sympy, values):
        for x in (limit.args[1] for limit in value.atoms(sympy.Limit)):
            if not x.is_integer and by_name.get(str(x), x).is_integer:  # x would become one too
                raise InputError(f"two different symbols are named {x}")
    return list(by_name.values())


def _require_symbols(statement: Statement, symbols: Sequence[Any]) -> None:
    """SymPy turns n > 0 into True for a positive n. That loses nothing only if n itself is here."""
    seen = {symbol.name for symbol in symbols}
    if unseen := [v.value for v in statement.variables if v.value not in seen]:
        raise InputError(
            f"a hypothesis is already True: SymPy decided it from what a symbol was declared to "
            f"be. It may have been about {' or '.join(unseen)}, whose declaration text does not "
            "carry. Give that hypothesis as text, or the whole claim in SymPy"
        )


def _hypothesis(value: Any, declared: Declared, claim: Term) -> Term:
    try:
        return _proposition(value, declared)
    except BadIndexError as error:
        for name in error.names:
            if name in indices_in(claim) - {v.value for v in claim.free}:
                raise loose_index(str(value).strip(), name, claim) from None
        raise


def _as_declared(t: Term, declared: Declared) -> Term:
    """A term from SymPy, whose symbols may have been declared random."""
    for v in (v for v in t.free if v.value in declared.random and v.sort in (REAL, SEQUENCE)):
        indices = [variable("i", INT)] * (v.sort == SEQUENCE)
        value = variable(v.value, taking([INT] * len(indices), RANDOM))(*indices, OUTCOME)
        t = substitute(t, {v: function(*indices, value) if indices else value})
    return t


def _proposition(value: Any, declared: Declared, role: str = "a hypothesis") -> Term:
    if isinstance(value, bool | sympy.logic.boolalg.BooleanAtom):
        raise InputError(_EVALUATED.format(role, value))
    if isinstance(value, Term):
        result = refuse_huge(value)
    elif sympy_symbols.is_sympy(value):
        sympy_symbols.symbols_of(value)
        result = _as_declared(sympy_bridge.as_term(value, declared.integers), declared)
    else:
        result = parse(value, declared)
    if result.sort != BOOL:
        shown = as_text(value) if isinstance(value, Term) else value
        raise InputError(f"{shown} is a number, where a relation such as x <= 1 is needed")
    if not isinstance(value, Term):
        confusions.refuse_asking_if_finite(result)
    return result


def _number(value: Any, declared: Declared) -> Term:
    if isinstance(value, Term):
        if refuse_huge(value).sort == BOOL:
            raise InputError(f"{as_text(value)} is a relation, where a number is needed")
        return value
    if isinstance(value, int | float | Fraction) and not isinstance(value, bool):
        value = sympy.Float(value) if isinstance(value, float) else sympy.Rational(value)
    if isinstance(value, sympy.Expr):
        sympy_symbols.symbols_of(value)
        return _as_declared(sympy_bridge.as_term(value, declared.integers), declared)
    return parse_number(value, declared)
