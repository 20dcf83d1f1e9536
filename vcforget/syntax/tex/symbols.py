"""The commands that mean something in a formula, and their other spellings."""

from vcforget.syntax import letters
from vcforget.syntax.constructs import NO_VECTORS

# Text has one epsilon and one phi, which are TeX's var- ones.
_VARIANTS = [
    "epsilon",
    "varepsilon",
    "phi",
    "varphi",
    "vartheta",
    "varrho",
    "varsigma",
    "varpi",
    "varkappa",
    "Upsilon",
]
_LETTERS = letters.GREEK | dict(zip(_VARIANTS, "ϵεϕφϑϱςϖϰΥ", strict=True))
GREEK = {f"\\{name}": letter for name, letter in _LETTERS.items()}
RELATIONS = {"<": "<", ">": ">", "=": "==", r"\le": "<=", r"\ge": ">=", r"\ne": "!="}
ARROWS = (r"\implies", r"\impliedby", r"\iff")
LOGIC = (*ARROWS, r"\and", r"\or", r"\land", r"\lor", r"\neg", r"\forall")
FUNCTIONS = {f"\\{name}": name for name in ("exp", "log", "cosh", "sinh", "tanh")}
ACCENTS = (r"\hat", r"\bar", r"\tilde", r"\check", r"\breve", r"\dot", r"\ddot", r"\underline")
FONTS = (r"\mathcal", r"\mathscr", r"\mathfrak", r"\mathbb", r"\mathbf")
BRACKETS = {
    **{"(": ")", "[": "]", r"\{": r"\}", r"\lvert": r"\rvert"},
    **{r"\lfloor": r"\rfloor", r"\lceil": r"\rceil"},
}
GAP, ROW = r"\quad", "\\\\"
# What words stand for. No command is spelt so.
SURELY, INDEPENDENT, IID = r"\text{a.s.}", r"\text{independent}", r"\overset{iid}{\sim}"
VERBS = (r"\sim", r"\perp", INDEPENDENT, IID)  # of a statement about laws

_SPELLINGS = {
    r"\le": r"\leq \leqslant \leqq ≤ ⩽",
    r"\ge": r"\geq \geqslant \geqq ≥ ⩾",
    r"\ne": r"\neq ≠",
    "<": r"\lt",
    ">": r"\gt",
    ":=": r"\coloneqq \coloneq \eqqcolon \triangleq",
    ":": r"\colon",
    "-": "− –",
    "/": r"\div \slash",
    r"\cdot": r"\times \cdotp × · ⋅",
    "*": r"\ast",
    "'": r"\prime ′ ’",
    "|": r"\vert",
    r"\|": r"\Vert \lVert \rVert",
    "[": r"\lbrack",
    "]": r"\rbrack",
    r"\{": r"\lbrace",
    r"\}": r"\rbrace",
    r"\dots": r"\ldots \cdots \dotsc \dotsb \dotsm \vdots …",
    r"\infty": "∞",
    r"\in": "∈",
    r"\to": r"\rightarrow \longrightarrow →",
    r"\downarrow": r"\searrow",
    r"\uparrow": r"\nearrow",
    r"\implies": r"\Rightarrow \Longrightarrow",
    r"\impliedby": r"\Leftarrow \Longleftarrow",
    r"\iff": r"\Leftrightarrow \Longleftrightarrow",
    r"\land": r"\wedge",
    r"\lor": r"\vee",
    r"\neg": r"\lnot",
    r"\perp": r"\Perp \upmodels ⊥",
    r"\log": r"\ln",
    r"\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
    r"\binom": r"\dbinom \tbinom",
    r"\hat": r"\widehat",
    r"\bar": r"\overline",
    r"\tilde": r"\widetilde",
    r"\mathbb": r"\mathbbm \mathds",
    r"\mathbf": r"\bm \boldsymbol \vec",
    r"\mathrm": r"\operatorname \mathsf \mathtt",
    r"\text": r"\textrm \textnormal \textup \textit \textsf \textsc \textbf \texttt \mbox \hbox",
    r"\overset": r"\stackrel \underset",
    r"\underbrace": r"\overbrace",
    r"\nonumber": r"\notag",
    r"\intertext": r"\shortintertext",
    GAP: r"\qquad \hfill \eqno",
    ROW: r"\cr",
}
SYNONYMS = {other: usual for usual, others in _SPELLINGS.items() for other in others.split()}
SYNONYMS |= {letter: name for name, letter in GREEK.items()}

IN_A_NUMBER = r"a comma is not read in a number, so write 10\,000 and 0.5"
_REFUSALS = {
    r"\dots": r"dots leave the terms to be guessed: write a \sum or a \prod",
    r"\approx \simeq \cong \asymp \propto \ll \gg \lesssim \gtrsim": (
        r"it does not say how close or how large: state a bound with \le, or a \lim"
    ),
    r"\to": r"write \lim_{n \to \infty} a_n = a",
    r"\mid": r"it stands only in a mean or a chance, as in \mathbb{E}[x \mid \mathcal{F}_t]",
    r"\sup \inf": r"say that each value is within a bound, or write \max over a range of integers",
    r"\exists \cup \cap \bigcup \bigcap": (
        r"write events as in \Pr(\exists i \in [n]: A_i), or join them with \text{ or }"
    ),
    r"\top \langle \nabla \succeq \preceq \otimes": NO_VECTORS,
    r"\pm \mp": "it may mean both signs or either: write each out",
    r"\|": f"for the size of a number write |x|, since {NO_VECTORS}",
    r"\lg": r"its base may be 2 or 10: write \log_2 or \log_{10}",
    ":=": "a definition cannot be checked: put it in a `given` comment, and write = here",
    r"\equiv": "it may be an identity, a definition or a congruence: write =",
    r"\not \nleq \ngeq \nless \ngtr": "it may mean never or not always: mark the relation `false`",
    r"\land \lor": r"write \min or \max, or \text{ and } or \text{ or }",
    r"\infty": r"it may only end a range, or stand alone on one side of a relation",
    ",": r"write each relation out, and decimals with a point",
}
REFUSALS = {name: reason for names, reason in _REFUSALS.items() for name in names.split()}
