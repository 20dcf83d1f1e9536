"""Terms as plain text and as LaTeX, exactly as written. The LaTeX reads back as the same."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from vcforget.kernel.language import OUTCOME, iff, log
from vcforget.kernel.sorts import BOOL, INT, REAL
from vcforget.kernel.terms import Term, term, variable
from vcforget.syntax import probability
from vcforget.syntax.constructs import ABOVE, BELOW, NO_VALUE, QUANTIFIERS, End, as_written
from vcforget.syntax.declarations import kind_of
from vcforget.syntax.forms import (
    AND,
    AT_IMPLIES,
    AT_RELATION,
    AT_SUM,
    ATOM,
    CHANCE,
    FORMS,
    IMPLIES,
    LAST_RESORT,
    MARK,
    MARKS,
    OR,
    POWER,
    PRODUCT,
    QUANTIFIER,
    RELATION,
    RELATIONS,
    SUM,
    call_form,
)
from vcforget.syntax.letters import name_as_latex, name_as_text
from vcforget.syntax.matching import as_boundedness, match


@dataclass(frozen=True)
class Notation:
    """A short way to write every term that matches a pattern. @0, @1... stand for the holes."""

    pattern: Term
    holes: tuple[Term, ...]
    text: str
    latex: str
    binding: int = ATOM
    inner: int = QUANTIFIER  # how tightly what fills a hole must bind


_REACHES = re.compile(
    r"\\(sum|prod|lim|max_|min_|frac\{\\mathrm\{d\})"
)  # over a + that follows, it may seem
_BRACED_IN_LATEX = {"div": (0, 0), "pow": (ATOM, 0), "sqrt": (0,)}


_p, _q, _x, _y = variable("p", BOOL), variable("q", BOOL), variable("x"), variable("y")
_delta = variable("delta")
_TYPOGRAPHY = (
    Notation(
        iff(_p, _q),
        (_p, _q),
        f"@0{AT_IMPLIES} ⇔ @1",
        rf"@0{AT_IMPLIES} \iff @1",
        IMPLIES,
        RELATION,
    ),
    *(
        notation
        for chance, top, holes in ((_delta, "1", (_x,)), (_delta / _y, "@1", (_x, _y)))
        for text, latex in [(f"log({top}/δ)", rf"\log\frac{{{top}}}{{\delta}}")]
        for notation in (
            Notation(
                _x - log(chance), holes, f"@0{AT_SUM} + {text}", f"@0{AT_SUM} + {latex}", SUM, SUM
            ),
            Notation(
                -(_x * log(chance) / 2),
                holes,
                f"@0·{text}/2",
                rf"\frac{{1}}{{2}} \, @0 \, {latex}",
                PRODUCT,
                PRODUCT,
            ),
        )
    ),
)
_MIRRORED = {"gt": "lt", "ge": "le"}


def _square(t: Term) -> Term:
    return (t.args[0] if t.op == "abs" else t) ** 2


def as_range(claim: Term) -> tuple[Term, Term] | None:
    """The two rising comparisons of a claim that is written as 0 < x < 1 is."""
    if claim.op != "and" or len(claim.args) != 2:
        return None
    low, high = claim.args
    low = Term(_MIRRORED[low.op], *low.args[::-1]) if low.op in _MIRRORED else low
    if {low.op, high.op} <= {"lt", "le"} and low.args[1] == high.args[0]:
        return (low, high) if low.args[1].op == "variable" or low.args[0].op == "number" else None
    return None


def paired(claims: Iterable[Term]) -> list[Term]:
    """The claims, with neighbours joined where they make a range."""
    joined: list[Term] = []
    for claim in claims:
        if joined and as_range(joined[-1] & claim):
            joined[-1] &= claim
        else:
            joined.append(claim)
    return joined


def without_weaker(hypotheses: Sequence[Term]) -> list[Term]:
    """Less each x ≥ 0 that stands beside x ≥ 1, as when a step gathers those of its lemmas."""
    weaker = {p.args[0] >= 0 for p in hypotheses if p.op == "ge" and p is (p.args[0] >= 1)}
    return [p for p in hypotheses if p not in weaker]


def unmarked(shown: str) -> str:
    return MARK.sub("", shown)


def _fenced(latex: str) -> str:
    """In brackets that a row may break inside."""
    return rf"\bigl({latex}\bigr)"


def pieces(shown: str) -> list[tuple[int, str]]:
    """What lies between the marks, each with the binding of the mark before it."""
    first, *rest = MARK.split(shown)
    return [(QUANTIFIER, first), *zip(map(MARKS.index, rest[::2]), rest[1::2], strict=True)]


@dataclass
class Printer:
    """It marks where a line may break, alike in text and in LaTeX, and notes what it has shown."""

    latex: bool
    notations: Sequence[Notation] | None = None  # None is for a term exactly as it was written
    # The law of each variable that E and Pr need not name. None is for whatever is called ω.
    draws: Mapping[Term, Term] | None = None
    shown: dict[Term, tuple[str, int]] = field(default_factory=dict)
    named: dict[Term, Notation] = field(default_factory=dict)
    drawn: dict[Term, Term] = field(default_factory=dict)

    def show(self, t: Term, binding: int = QUANTIFIER) -> str:
        if t not in self.shown:
            self.shown[t] = self._parts(t, self.notations or ())
        shown, own = self.shown[t]
        if own >= binding:
            return shown
        return unmarked(rf"\left({shown}\right)" if self.latex else f"({shown})")

    def opened(self, t: Term, notations: Sequence[Notation]) -> str:
        """With only these notations for the whole, and all of them for its parts."""
        return self._parts(t, notations)[0]

    def filled(self, text: str, latex: str, arguments: Sequence[str]) -> str:
        template = latex if self.latex else text
        whole = re.sub(r"@(\d)", lambda hole: arguments[int(hole[1])], template)
        return whole if MARK.search(template) else unmarked(whole)

    def _by_notation(self, t: Term, notation: Notation) -> str | None:
        binds = notation.binding == QUANTIFIER
        if (values := match(notation.pattern, t, notation.holes, capturing=binds)) is None:
            return None
        shown = [self.show(values[hole], notation.inner) for hole in notation.holes]
        templates = [notation.text, notation.latex]
        if binds and all(re.search(r"@\d$", template) for template in templates):
            templates = [template[:-2] + LAST_RESORT + template[-2:] for template in templates]
        return self.filled(templates[0], templates[1], shown)

    def _parts(self, t: Term, notations: Sequence[Notation]) -> tuple[str, int]:
        if t.op == "variable":
            return (name_as_latex if self.latex else name_as_text)(t.value), ATOM
        if t.op == "number":
            return self._number(t.value)
        for notation in () if self.notations is None else (*notations, *_TYPOGRAPHY):
            if notation.pattern.op == t.op and (named := self._by_notation(t, notation)):
                if notation not in _TYPOGRAPHY:
                    self.named[t] = notation
                return named, notation.binding
        if t.op == "mul" and t.args[0].value == 1:
            self.show(t.args[1])
            return self.shown[t.args[1]]
        if t.op == "add" and t.args[1].op == "neg":
            return self._parts(t.args[0] - t.args[1].args[0], ())
        if (written := probability.as_written(t)) is not None:
            return self._chance(*written)
        if t.op in ("and", "or"):
            return self._connective(t)
        if (construct := self._construct(t)) is not None:
            return construct
        if t.op == "apply":
            return self._call(t), ATOM
        if t.op == "expect":
            return self._mean(t), ATOM
        if t.op == "integrable":  # under a Draw
            mean = self.show(Term("expect", *t.args))
            return self.filled("@0 < ∞", r"@0 < \infty", [mean]), RELATION
        if (arguments := as_boundedness(t)) is not None:
            shown = [self.show(arguments[0]), ", ".join(map(self.show, arguments[1:]))]
            return self.filled(
                "@0 is bounded in @1", r"@0 \text{ is bounded in } @1", shown
            ), RELATION
        return self._operation(t)

    def _chance(self, kind: str, parts: Sequence[Term]) -> tuple[str, int]:
        text, latex, own, bindings = CHANCE[kind]
        if kind == "Normal" and self.latex:
            sd = parts[2]
            parts = [
                *parts[:2],
                sd.args[0] if sd.op == "sqrt" else sd if sd is term(1) else _square(sd),
            ]
        if kind == "a.s." and parts[0].op == "not":
            bindings = (ATOM,)
        shown, rest = [*map(self.show, parts, bindings)], map(self.show, parts[len(bindings) :])
        text, latex = (form.replace("@*", f"@{len(shown)}") for form in (text, latex))
        whole = self.filled(text, latex, [*shown, ", ".join(rest)])
        return whole.replace(", )", ")").replace("^{}", ""), own

    def _construct(self, t: Term) -> tuple[str, int] | None:
        written = as_written(t)
        if t.op == "slope" and t.args[0].args[0] is t.args[1]:
            written = "diff", t.args[0].args
        elif t.op == "choose" and t.args[2] is NO_VALUE and written is None:
            written = "only if", t.args[:2]
        if written is None or (t.op in QUANTIFIERS and {*written[1]} & {ABOVE, BELOW}):
            return None
        text, latex, own, bindings = FORMS[written[0]]
        shown = [*map(self._end, written[1], bindings)]
        if self.latex:
            shown = self._unambiguous(written[0], [x for x in written[1] if type(x) is Term], shown)
        return self.filled(text, latex, shown), own

    def _end(self, end: End, binding: int) -> str:
        if isinstance(end, Term):
            return self.show(end, binding)
        return (("∞", r"\infty") if end is ABOVE else ("−∞", r"-\infty"))[self.latex]

    def _goes_unsaid(self, sample: Term) -> bool:
        if sample.op != "variable":
            return False
        return sample.value.startswith("omega") if self.draws is None else sample in self.draws

    def _mean(self, t: Term) -> str:
        """A mean over all the samples that occur needs no subscript, however many there are."""
        law, (sample, body) = t.args[0], t.args[1].args
        text, latex, shown = "[@0]", "", []
        if self._goes_unsaid(sample) and not any(map(self._goes_unsaid, t.free)):
            self.drawn[sample] = law
            while body.op == "expect" and self._goes_unsaid(body.args[1].args[0]):
                law, (sample, body) = body.args[0], body.args[1].args
                self.drawn[sample] = law
        else:
            text, latex, shown = "[@1~@2](@0)", r"_{@1 \sim @2}", [*map(self.show, (sample, law))]
        name, symbol = ("Pr", r"\Pr\nolimits") if body.op == "indicator" else ("E", r"\mathbb{E}")
        inside = self.show(body.args[0] if body.op == "indicator" else body)
        return self.filled(name + text, rf"{symbol}{latex}\left[@0\right]", [inside, *shown])

    def _operation(self, t: Term) -> tuple[str, int]:
        text, latex, own, bindings = FORMS.get(t.op) or call_form(
            t.op, [x.op == "lambda" for x in t.args]
        )
        opens = t.op not in ("lambda", "choose")
        args = [x for a in t.args for x in (a.args if opens and a.op == "lambda" else [a])]
        if self.latex:
            bindings = _BRACED_IN_LATEX.get(t.op, bindings)
        shown = [*map(self.show, args, bindings)]
        if t.op == "mul" and self.latex and self._needs_dot(args[0], args[1], *shown):
            latex = r"@0 \cdot @1"
        if t.op == "forall" and args[0].sort in (INT, REAL):
            latex = latex.replace("@0", rf"@0 \in \mathbb{{{'Z' if args[0].sort == INT else 'R'}}}")
        if self.latex:
            shown = self._unambiguous(t.op, args, shown)
        if t.op == "mul" and not self.latex:
            if self._is_quotient(args[0]):
                shown[0] = f"({shown[0]})"
            elif shown[0].isdigit() and re.match(r"[(√]|[A-Za-zΑ-ω](?![A-Za-z_])", shown[1]):
                text = "@0@1"
        if t.op == "div" and not self.latex and args[0].op == "div" and self._is_quotient(args[0]):
            shown[0] = f"({shown[0]})"
        if t.op == "pow" and not self.latex and shown[1] in ("2", "3"):
            return unmarked(shown[0]) + "²³"[int(shown[1]) - 2], POWER
        return self.filled(text, latex, shown), own

    def _needs_dot(self, left: Term, right: Term, before: str, after: str) -> bool:
        """Whether the two side by side could be one number, or a function and its argument."""
        while left.op == "mul" and left not in self.named:
            left = left.args[1]
        if re.match(r"\{?\d|\\frac\{\d", after) or before.endswith(r"}{\delta}"):
            return True
        if left.op == "expect" and right.op != "expect":  # or it might be inside the mean
            return True
        if re.match(r"\{?\\left\(", after):
            is_factor = left.op in ("number", "add", "sub") or left in right.free
            return not is_factor or r"\text" in after
        return bool(re.match(r"\{*(\\mathrm|\\Delta|[dE]\b|E_)", self.show(left)))

    def _unambiguous(self, op: str, args: Sequence[Term], shown: list[str]) -> list[str]:
        """The parts of an operation, with the brackets that TeX's braces would not show."""
        if op in ("add", "sub"):
            last = args[0]
            while last.op in ("add", "sub", "neg", "mul") and last not in self.named:
                last = last.args[-1]
            if _REACHES.match(end := self.show(last)) and shown[0].endswith(end):
                return [rf"{shown[0].removesuffix(end)}\left({end}\right)", shown[1]]
        if op == "pow":
            is_fenced = args[0].op in ("exp", "log", "cosh", "sinh", "tanh", "expect")
            is_fenced |= args[0].op in ("variable", "apply") and shown[1].startswith(r"\pi")
            base = (
                rf"\left({shown[0]}\right)" if is_fenced and args[0] not in self.named else shown[0]
            )
            return [
                base,
                re.sub(r"^\\mathrm(?=\{\w+\}$)", r"\\mathit", shown[1]),
            ]  # or it is a label
        if op in ("product", "Product", "largest", "smallest") and args[1].op == "mul":
            return [shown[0], self.show(args[1], POWER), *shown[2:]]
        if op == "implies" and self.shown[args[1]][1] == IMPLIES:
            return [shown[0], _fenced(shown[1])]
        return shown

    def _is_quotient(self, t: Term) -> bool:
        """As it was shown, which may be by a name."""
        return t.op in ("div", "number") and self.shown[t][1] == PRODUCT

    def _connective(self, t: Term) -> tuple[str, int]:
        if not t.args:
            word = "true" if t.op == "and" else "false"
            return rf"\text{{{word}}}" if self.latex else word, ATOM
        if self.notations is not None and (ends := as_range(t)):
            low, high = (RELATIONS[end.op][self.latex] for end in ends)
            shown = [self.show(part, SUM) for part in (*ends[0].args, ends[1].args[1])]
            template = f"@0{AT_RELATION} {low} @1{AT_RELATION} {high} @2"
            return self.filled(template, template, shown), RELATION
        own = AND if t.op == "and" else OR
        parts = paired(t.args) if t.op == "and" and self.notations is not None else t.args
        joiner = MARKS[own] + (rf" \text{{ {t.op} }} " if self.latex else f" {t.op} ")
        shown = [self.show(part, AND) for part in parts]
        if self.latex and own == OR:
            shown = [
                _fenced(x) if self.shown[p][1] == AND else x
                for p, x in zip(parts, shown, strict=True)
            ]
        return joiner.join(shown), own

    def _call(self, t: Term) -> str:
        """The indices of a sequence or an array are set apart, and the outcome goes unsaid."""
        f, arguments = probability.head(t)
        shown, indices, sort = self.show(f, ATOM), list[str](), f.sort
        # A function of a sample that a Draw names is shown as a call.
        is_drawn = kind_of(sort).startswith("random") and arguments[-1] is not OUTCOME
        if f.op == "variable" and kind_of(sort) and not is_drawn:
            while isinstance(sort, tuple) and sort[0] == INT and arguments:
                # In LaTeX a product needs its dot, or it would be two indices.
                indices.append(self.show(arguments.pop(0)).replace(r" \, ", r" \cdot "))
                sort = sort[1]
        if indices:
            latex = "{@0}_{@1}" if shown[1:] else "@0_{@1}"
            shown = self.filled("@0[@1]", latex, [shown, ", ".join(indices)])
        if arguments and arguments != [OUTCOME]:
            shown = unmarked(f"{shown}({', '.join(map(self.show, arguments))})")
        return shown

    def _number(self, value: Fraction) -> tuple[str, int]:
        sign, size = ("" if value >= 0 else "-" if self.latex else "−"), abs(value)
        if (bits := max(map(int.bit_length, size.as_integer_ratio()))) > 4000:
            return f"(a number of {bits} bits)", ATOM
        places = next((n for n in range(13) if (size * 10**n).denominator == 1), None)
        if places == 0:
            shown, own = str(size), ATOM
        elif places is not None and (size.denominator > 8 or size == Fraction(3, 2)):
            digits = str(int(size * 10**places)).rjust(places + 1, "0")
            shown, own = f"{digits[:-places]}.{digits[-places:]}", ATOM
        else:
            parts = [str(size.numerator), str(size.denominator)]
            shown, own = self.filled("@0/@1", r"\frac{@0}{@1}", parts), PRODUCT
        return sign + shown, SUM if sign else own


def as_text(t: Term, notations: Sequence[Notation] | None = None) -> str:
    """With any list of notations, even an empty one, it also writes 0 < x < 1, ⇔ and log(1/δ)."""
    return unmarked(Printer(False, notations).show(t))


def as_latex(t: Term, notations: Sequence[Notation] | None = None) -> str:
    return unmarked(Printer(True, notations).show(t))


def _as_mathematics(t: Term) -> str:
    return _as_a_leaf(t) if t.value is not None else as_text(t)


# The kernel knows no printer, and a person should never be shown le[mul[…]].
_as_a_leaf, Term.__repr__ = Term.__repr__, _as_mathematics  # type: ignore[method-assign]
