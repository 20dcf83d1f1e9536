"""Terms as plain text and as LaTeX, exactly as written."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from vcforget.kernel.terms import Term
from vcforget.syntax.matching import as_boundedness, match

# How tightly each kind of expression binds.
QUANTIFIER, IMPLIES, OR, AND, RELATION, SUM, BIG, PRODUCT, POWER, ATOM = range(10)

GREEK = {
    **{"alpha": "α", "delta": "δ", "epsilon": "ε", "theta": "θ", "kappa": "κ", "pi": "π"},
    **{"sigma": "σ", "tau": "τ", "phi": "φ", "psi": "ψ", "omega": "ω", "ell": "ℓ"},
    **{"Delta": "Δ", "Psi": "Ψ", "eta": "η"},
}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Notation:
    """A short way to write every term that matches a pattern. @0, @1... stand for the holes."""

    pattern: Term
    holes: tuple[Term, ...]
    text: str
    latex: str
    binding: int = ATOM
    inner: int = QUANTIFIER  # how tightly what fills a hole must bind


# op: (text, LaTeX, how tightly it binds, how tightly each argument must)
_Form = tuple[str, str, int, tuple[int, ...]]
_RELATIONS = {
    **{"lt": ("<", "<"), "le": ("≤", r"\le"), "gt": (">", ">"), "ge": ("≥", r"\ge")},
    **{"eq": ("=", "="), "ne": ("≠", r"\ne")},
}
_FORMS: dict[str, _Form] = {
    **{
        op: (f"@0 {text} @1", f"@0 {latex} @1", RELATION, (SUM, SUM))
        for op, (text, latex) in _RELATIONS.items()
    },
    **{
        op: (f"{op}(@0)", rf"\{op}\left(@0\right)", ATOM, (0,))
        for op in ("exp", "log", "cosh", "sinh", "tanh")
    },
    **{op: (f"{op}(@0, @1)", rf"\{op}\left(@0, @1\right)", ATOM, (0, 0)) for op in ("max", "min")},
    "e": ("e", "e", ATOM, ()),
    "pi": ("π", r"\pi", ATOM, ()),
    "add": ("@0 + @1", "@0 + @1", SUM, (SUM, SUM)),
    "sub": ("@0 − @1", "@0 - @1", SUM, (SUM, BIG)),
    "neg": ("−@0", "-@0", SUM, (BIG,)),
    "mul": ("@0·@1", r"@0 \, @1", PRODUCT, (PRODUCT, PRODUCT)),
    "div": ("@0/@1", r"\frac{@0}{@1}", PRODUCT, (PRODUCT, POWER)),
    "pow": ("@0^@1", "{@0}^{@1}", POWER, (ATOM, ATOM)),
    "sqrt": ("√@0", r"\sqrt{@0}", POWER, (ATOM,)),
    "abs": ("|@0|", r"\left|@0\right|", ATOM, (0,)),
    "floor": ("⌊@0⌋", r"\left\lfloor @0 \right\rfloor", ATOM, (0,)),
    "ceiling": ("⌈@0⌉", r"\left\lceil @0 \right\rceil", ATOM, (0,)),
    "factorial": ("@0!", "@0!", POWER, (ATOM,)),
    "binomial": ("C(@0, @1)", r"\binom{@0}{@1}", ATOM, (0, 0)),
    "normal_tail": ("Q(@0)", r"Q\left(@0\right)", ATOM, (0,)),
    "indicator": ("1[@0]", r"\mathbf{1}\left[@0\right]", ATOM, (0,)),
    "not": ("not @0", r"\neg @0", RELATION, (ATOM,)),
    "implies": ("@0 ⇒ @1", r"@0 \Rightarrow @1", IMPLIES, (OR, QUANTIFIER)),
    "uniform": ("uniform(0..@0)", r"\mathrm{uniform}(0..@0)", ATOM, (0,)),
    "choose": (
        "(@1 if @0, else @2)",
        r"\left(@1 \text{ if } @0 \text{, else } @2\right)",
        ATOM,
        (0, 0, 0),
    ),
    "lambda": ("@0 ↦ @1", r"@0 \mapsto @1", QUANTIFIER, (0, 0)),
    # From here on, a function argument counts as two: its variable and its body.
    "forall": ("∀@0: @1", r"\forall @0\colon @1", QUANTIFIER, (0, 0)),
    "exists": ("∃@0: @1", r"\exists @0\colon @1", QUANTIFIER, (0, 0)),
    "sum": ("Σ[@0=@2..@3] @1", r"\sum_{@0=@2}^{@3} @1", BIG, (0, BIG, 0, 0)),
    "series": ("Σ[@0≥@2] @1", r"\sum_{@0=@2}^{\infty} @1", BIG, (0, BIG, 0)),
    "summable": (
        "Σ[@0≥@2] @1 converges",
        r"\sum_{@0=@2}^{\infty} @1 \text{ converges}",
        RELATION,
        (0, BIG, 0),
    ),
    "sup": ("sup[@0] @1", r"\sup_{@0} @1", BIG, (0, BIG)),
    "independent": ("Π[@0] @1", r"\bigotimes_{@0} @1", BIG, (0, BIG)),
    "expect": ("E[@1~@0](@2)", r"\mathbb{E}_{@1 \sim @0}\left[@2\right]", ATOM, (0, 0, 0)),
    "growth": ("growth(@0 ↦ @1; @2)", r"\Pi_{@0 \mapsto @1}(@2)", ATOM, (0, 0, 0)),
    "patterns": ("#[@0](@1; @2)", r"\#_{@0}\left(@1; @2\right)", ATOM, (0, 0, 0)),
}
_BRACED_IN_LATEX = {"div": (0, 0), "pow": (ATOM, 0), "sqrt": (0,)}


@dataclass(frozen=True)
class _Printer:
    latex: bool
    notations: Sequence[Notation]

    def show(self, t: Term, binding: int = QUANTIFIER) -> str:
        shown, own = self._parts(t)
        if own >= binding:
            return shown
        return rf"\left({shown}\right)" if self.latex else f"({shown})"

    def _fill(self, text: str, latex: str, arguments: Sequence[str]) -> str:
        template = latex if self.latex else text
        return re.sub(r"@(\d)", lambda hole: arguments[int(hole[1])], template)

    def _parts(self, t: Term) -> tuple[str, int]:
        for notation in self.notations:
            if notation.pattern.op == t.op:
                values = match(
                    notation.pattern, t, notation.holes, capturing=notation.binding == QUANTIFIER
                )
                if values is not None:
                    shown = [self.show(values[hole], notation.inner) for hole in notation.holes]
                    return self._fill(notation.text, notation.latex, shown), notation.binding
        if t.op == "variable":
            return self._name(t.value), ATOM
        if t.op == "mul" and t.args[0].value == 1:
            return self._parts(t.args[1])
        if t.op == "number":
            return self._number(t.value)
        if t.op in ("and", "or"):
            return self._connective(t)
        if t.op == "apply":
            return self._call(t), ATOM
        if t.op == "expect" and t.args[1].args[0].value.startswith("omega"):
            return self._over_samples(t.args[1].args[1]), ATOM
        if (arguments := as_boundedness(t)) is not None:
            shown = [self.show(arguments[0]), ", ".join(map(self.show, arguments[1:]))]
            return self._fill(
                "@0 is bounded in @1", r"@0 \text{ is bounded in } @1", shown
            ), RELATION
        return self._operation(t)

    def _over_samples(self, body: Term) -> str:
        """A mean over the samples, however many experiments there are, needs no subscript."""
        while body.op == "expect" and body.args[1].args[0].value.startswith("omega"):
            body = body.args[1].args[1]
        if body.op == "indicator":
            return self._fill("Pr[@0]", r"\Pr\left[@0\right]", [self.show(body.args[0])])
        return self._fill("E[@0]", r"\mathbb{E}\left[@0\right]", [self.show(body)])

    def _operation(self, t: Term) -> tuple[str, int]:
        text, latex, own, bindings = _FORMS[t.op]
        opens = t.op not in ("lambda", "choose")
        args = [x for a in t.args for x in (a.args if opens and a.op == "lambda" else [a])]
        if self.latex:
            bindings = _BRACED_IN_LATEX.get(t.op, bindings)
        shown = [*map(self.show, args, bindings)]
        if t.op == "mul" and self.latex and re.match(r"\{?\d|\\frac\{\d", shown[1]):
            latex = r"@0 \cdot @1"
        if t.op == "mul" and not self.latex:
            if args[0].op == "div" or (args[0].op == "number" and "/" in shown[0]):
                shown[0] = f"({shown[0]})"
            elif shown[0].isdigit() and re.match(r"[(√]|[A-Za-zΑ-ω](?![A-Za-z_])", shown[1]):
                text = "@0@1"
        if t.op == "div" and not self.latex and args[0].op == "div":
            shown[0] = f"({shown[0]})"
        if t.op == "add" and args[1].op == "neg":
            return self._parts(args[0] - args[1].args[0])
        if t.op == "pow" and not self.latex and shown[1] in ("2", "3"):
            return shown[0] + "²³"[int(shown[1]) - 2], POWER
        return self._fill(text, latex, shown), own

    def _connective(self, t: Term) -> tuple[str, int]:
        if not t.args:
            word = "true" if t.op == "and" else "false"
            return rf"\text{{{word}}}" if self.latex else word, ATOM
        own = AND if t.op == "and" else OR
        joiner = rf" \text{{ {t.op} }} " if self.latex else f" {t.op} "
        return joiner.join(self.show(part, AND) for part in t.args), own

    def _call(self, t: Term) -> str:
        arguments: list[str] = []
        while t.op == "apply":
            arguments.insert(0, self.show(t.args[1]))
            t = t.args[0]
        return f"{self.show(t, ATOM)}({', '.join(arguments)})"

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
            shown, own = self._fill("@0/@1", r"\frac{@0}{@1}", parts), PRODUCT
        return sign + shown, SUM if sign else own

    def _name(self, name: str) -> str:
        stem, _, index = name.rstrip("'").partition("_")
        primes = name[len(name.rstrip("'")) :]
        if not self.latex:
            lowered = index.translate(_SUBSCRIPTS) if index.isdigit() else index and f"_{index}"
            return GREEK.get(stem, stem) + lowered + primes.replace("'", "′")
        head = f"\\{stem}" if stem in GREEK else _upright(stem)
        return head + (f"_{{{_upright(index)}}}" if index else "") + primes


def _upright(word: str) -> str:
    safe = "".join(letter if letter.isalnum() else r"\_" for letter in word)
    return safe if len(word) == 1 else rf"\mathrm{{{safe}}}"


def as_text(t: Term, notations: Sequence[Notation] = ()) -> str:
    return _Printer(False, notations).show(t)


def as_latex(t: Term, notations: Sequence[Notation] = ()) -> str:
    return _Printer(True, notations).show(t)


def named_values(point: Mapping[Term, Term]) -> str:
    return ", ".join(f"{as_text(v)} = {as_text(value)}" for v, value in point.items())
