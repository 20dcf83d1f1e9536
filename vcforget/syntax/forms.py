"""How each operation is written, in plain text and in LaTeX. @0, @1... stand for its parts."""

import re
from collections.abc import Sequence
from itertools import count

from vcforget.syntax.probability import LAWS

# How tightly each kind of expression binds.
QUANTIFIER, IMPLIES, OR, AND, RELATION, SUM, BIG, PRODUCT, POWER, ATOM = range(10)

# A line may break at a mark, which says how tightly the operation after it binds.
MARKS = [chr(0xE000 + binding) for binding in range(ATOM + 1)]
MARK = re.compile(f"([{''.join(MARKS)}])")
AT_IMPLIES, AT_RELATION, AT_SUM = MARKS[IMPLIES], MARKS[RELATION], MARKS[SUM]
FIRST_RESORT, LAST_RESORT = AT_IMPLIES, MARKS[ATOM]

# op: (text, LaTeX, how tightly it binds, how tightly each argument must)
Form = tuple[str, str, int, tuple[int, ...]]
RELATIONS = {
    **{"lt": ("<", "<"), "le": ("≤", r"\le"), "gt": (">", ">"), "ge": ("≥", r"\ge")},
    **{"eq": ("=", "="), "ne": ("≠", r"\ne")},
}
FORMS: dict[str, Form] = {
    **{
        op: (f"@0{AT_RELATION} {text} @1", f"@0{AT_RELATION} {latex} @1", RELATION, (SUM, SUM))
        for op, (text, latex) in RELATIONS.items()
    },
    **{
        op: (f"{op}(@0)", rf"\{op}\left(@0\right)", ATOM, (0,))
        for op in ("exp", "log", "cosh", "sinh", "tanh")
    },
    **{op: (f"{op}(@0, @1)", rf"\{op}\left(@0, @1\right)", ATOM, (0, 0)) for op in ("max", "min")},
    "e": ("e", "e", ATOM, ()),
    "pi": ("π", r"\pi", ATOM, ()),
    "add": (f"@0{AT_SUM} + @1", f"@0{AT_SUM} + @1", SUM, (SUM, SUM)),
    "sub": (f"@0{AT_SUM} − @1", f"@0{AT_SUM} - @1", SUM, (SUM, BIG)),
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
    "implies": (
        f"@0{AT_IMPLIES} ⇒ @1",
        rf"@0{AT_IMPLIES} \Rightarrow @1",
        IMPLIES,
        (OR, QUANTIFIER),
    ),
    "uniform": ("uniform(0..@0)", r"\mathrm{uniform}(0..@0)", ATOM, (0,)),
    "choose": (
        "(@1 if @0, else @2)",
        r"\left(@1 \text{ if } @0 \text{, else } @2\right)",
        ATOM,
        (0, 0, 0),
    ),
    "lambda": ("@0 ↦ @1", r"@0 \mapsto @1", QUANTIFIER, (0, 0)),
    # From here on, a function argument counts as two: its variable and its body.
    "forall": (f"∀@0:{LAST_RESORT} @1", rf"\forall @0\colon{LAST_RESORT} @1", QUANTIFIER, (0, 0)),
    "exists": (f"∃@0:{LAST_RESORT} @1", rf"\exists @0\colon{LAST_RESORT} @1", QUANTIFIER, (0, 0)),
    "sum": ("Σ[@0=@2..@3] @1", r"\sum_{@0=@2}^{@3} @1", BIG, (0, BIG, 0, 0)),
    "series": ("Σ[@0≥@2] @1", r"\sum_{@0=@2}^{\infty} @1", BIG, (0, BIG, 0)),
    "product": ("Π[@0=@2..@3] @1", r"\prod_{@0=@2}^{@3} @1", BIG, (0, BIG, 0, 0)),
    "largest": ("max[@0=@2..@3] @1", r"\max_{@0 = @2, \dots, @3} @1", BIG, (0, BIG, 0, 0)),
    "smallest": ("min[@0=@2..@3] @1", r"\min_{@0 = @2, \dots, @3} @1", BIG, (0, BIG, 0, 0)),
    "integral": ("∫[@0=@2..@3] @1", r"\int_{@2}^{@3} @1 \, \mathrm{d}@0", BIG, (0, BIG, 0, 0)),
    "slope": (
        "(d/d@0 @1 at @0 = @2)",
        r"\left.\frac{\mathrm{d}}{\mathrm{d}@0} @1\right|_{@0=@2}",
        ATOM,
        (0, BIG, 0),
    ),
    "masses": (
        "masses[@0=0..@2](@1)",
        r"\mathrm{masses}_{@0=0}^{@2}\left(@1\right)",
        ATOM,
        (0,) * 3,
    ),
    "iterate": (
        "iterate(@0 ↦ @1; @2; @3)",
        r"\mathrm{iterate}\left(@0 \mapsto @1; @2; @3\right)",
        ATOM,
        (0, 0, 0, 0),
    ),
    "summable": (
        "Σ[@0≥@2] @1 converges",
        r"\sum_{@0=@2}^{\infty} @1 \text{ converges}",
        RELATION,
        (0, BIG, 0),
    ),
    "sup": ("sup[@0] @1", r"\sup_{@0} @1", BIG, (0, BIG)),
    "independent": ("Π[@0] @1", r"\bigotimes_{@0} @1", BIG, (0, BIG)),
    "growth": ("growth(@0 ↦ @1; @2)", r"\Pi_{@0 \mapsto @1}(@2)", ATOM, (0, 0, 0)),
    "patterns": ("#[@0](@1; @2)", r"\#_{@0}\left(@1; @2\right)", ATOM, (0, 0, 0)),
}
# The constructs that are not operations of the kernel.
FORMS |= {
    "Product": FORMS["product"],
    "Integral": FORMS["integral"],
    **{
        kind: (
            f"{sign}@0=@2..@3:{LAST_RESORT} @1",
            rf"\{kind.lower()} @0 = @2, \dots, @3\colon{LAST_RESORT} @1",
            QUANTIFIER,
            (0, 0, 0, 0),
        )
        for kind, sign in (("ForAll", "∀"), ("Exists", "∃"))
    },
    **{
        f"Limit{side}": (f"lim[@0→@2{text}] @1", rf"\lim_{{@0 \to @2{latex}}} @1", BIG, (0, BIG, 0))
        for side, text, latex in [
            ("", "", ""),
            ("+", "⁺", "{}^+"),
            ("-", "⁻", "{}^-"),
            ("+-", "", ""),
        ]
    },
    "diff": ("d/d@0 @1", r"\frac{\mathrm{d}}{\mathrm{d}@0} @1", SUM, (0, POWER)),
    "only if": ("(@1 if @0)", r"\left(@1 \text{ if } @0\right)", ATOM, (0, 0)),
}
_MEANS = [
    ("E", r"\mathbb{E}", "[", "]"),
    ("Var", r"\mathrm{Var}", "[", "]"),
    ("Pr", r"\Pr", "(", ")"),
]
_FAMILIES = {  # after the term and its index, the ends of the range
    "terms": ("−∞, ∞", "_{@1}"),
    "from": ("@2, ∞", r"_{@1 \ge @2}"),
    "range": ("@2, @3", "_{@1=@2}^{@3}"),
}
_LAWS = {
    **{law: ("@*", rf"\mathrm{{{law}}}", "@*") for law in LAWS},
    "Normal": ("@1, sd=@2", r"\mathcal{N}", "@1, @2"),  # the printer gives LaTeX the variance
    "Exponential": ("rate=@1", r"\mathrm{Exp}", r"\mathrm{rate} = @1"),
}
_ARE_INDEPENDENT = r" \text{ are independent}"
# What `probability.as_written` recognises. @* stands for all the parts that have no binding here.
CHANCE: dict[str, Form] = {
    **{
        kind: (f"{name}{a}@0{text}{b}", rf"{symbol}\left{a}@0{latex}\right{b}", ATOM, (0, 0))
        for name, symbol, a, b in _MEANS
        for kind, text, latex in [(name, "", ""), (f"{name} given", " | @1", r" \mid @1")]
    },
    **{
        f"Independent {kind}": (
            f"Independent(@0, (@1, {text}))",
            rf"\left(@0\right){latex}{_ARE_INDEPENDENT}",
            RELATION,
            (0, 0, 0, 0),
        )
        for kind, (text, latex) in _FAMILIES.items()
    },
    **{
        law: (
            f"@0 ~ {law}({text})",
            rf"@0 \sim {symbol}\left({latex}\right)",
            RELATION,
            (SUM,) if text == "@*" else (SUM, 0, 0),
        )
        for law, (text, symbol, latex) in _LAWS.items()
    },
    "Independent": ("Independent(@*)", rf"\{{@*\}}{_ARE_INDEPENDENT}", RELATION, ()),
    "Independent sequence": ("Independent(@0)", f"({{@0}}_i)_i{_ARE_INDEPENDENT}", RELATION, (0,)),
    "Past": ("Past(@0, @*)", r"\mathcal{F}^{@*}_{@0}", ATOM, (0,)),
    "a.s.": ("@0 a.s.", r"@0 \text{ a.s.}", AND, (AND,)),
    "known": ("@0 is known from @1", r"@0 \text{ is known from } @1", RELATION, (SUM, 0)),
    "finite": ("@0 < ∞", r"@0 < \infty", RELATION, (0,)),
}


def call_form(op: str, are_functions: Sequence[bool]) -> Form:
    """For an operation that has no notation of its own. A function counts as two parts."""
    holes = (f"@{place}" for place in count())
    parts = [f"{next(holes)} ↦ {next(holes)}" if each else next(holes) for each in are_functions]
    name, inside = op.replace("_", " "), ", ".join(parts)
    latex = rf"\text{{{name}}}\left({inside}\right)".replace("↦", r"\mapsto")
    return f"{op}({inside})", latex, ATOM, (0,) * inside.count("@")
