"""What the letters of one statement are: numbers, terms of sequences, or perhaps functions.

That depends on all of its formulas, so they are read twice, and the first reading only takes notes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from vcforget.syntax.constructs import NO_VECTORS
from vcforget.syntax.tex.nodes import WORDS, Node, Nodes, descendants, find, split, texts, written
from vcforget.syntax.tex.symbols import ACCENTS, FONTS, GREEK
from vcforget.syntax.tex.words import is_conditional

MARKS = {"'": "prime", "*": "ast", r"\star": "star", r"\dagger": "dagger"}  # as in x^*
_LOW_MARKS = {
    **{mark: f"sub_{word}" for mark, word in MARKS.items()},
    **{"+": "sub_plus", "-": "sub_minus", r"\infty": "infty", r"\max": "max", r"\min": "min"},
}
_RESERVED = {"lambda": "λ", "E": "𝐸", "I": "𝐼"}  # our text has other uses for these
_CONSTANTS = {"e": "E", "pi": "pi"}
_GROWTH = ("O", "o", "O_cal", "Theta", "Omega", "O_tilde", "O_cal_tilde", "O_rm")
_USUAL_FUNCTIONS = ("f", "g", "F", "phi", "varphi", "psi", "Phi", "Psi", "ell", "Gamma", *_GROWTH)
_USUAL_OPERATORS = ("d", "Delta")  # as in dx and Δx


def starts_name(node: Node) -> bool:
    is_letter = len(node.text) == 1 and node.text.isascii() and node.text.isalpha()
    return is_letter or node.text in GREEK or node.text in (*ACCENTS, *FONTS, *WORDS)


def is_name(nodes: Nodes) -> bool:
    """Whether it is one name, perhaps with a prime or a subscript."""
    return bool(nodes) and starts_name(nodes[0]) and {*texts(nodes[1:])} <= {"_", "'"}


def is_numeral(nodes: Nodes) -> bool:
    return bool(nodes) and all(node.text in [*"0123456789."] for node in nodes)


def are_subscripts(names: Iterable[str], nodes: Nodes) -> bool:
    scripts = (n for node in descendants(nodes) if node.text == "_" for n in node.parts[0])
    return {*names} <= {node.text.lstrip("\\") for node in scripts}


def is_index(node: Node) -> bool:
    """Whether it is a subscript that is neither a word nor a mark."""
    inside = texts(node.parts[0]) if node.text == "_" else []
    is_word = {*inside} & {*WORDS} or (len(inside) > 2 and "".join(inside).isalpha())
    return bool(inside) and not is_word and inside[0] not in _LOW_MARKS


def in_text(stem: str) -> str:
    return _RESERVED.get(stem, stem)


def stem_of(node: Node) -> str:
    if node.text in WORDS:
        if is_conditional(node.value):
            node.unexpected()
        return node.value + "_rm" * (len(node.value) == 1 and node.value != "e")
    if not node.parts:
        return node.text.removeprefix("\\")
    inside = node.parts[0]
    if len(inside) != 1 or not starts_name(inside[0]):
        node.refuse(f"{node.token.text} makes a name of one letter, and not of {written(inside)}")
    stem = stem_of(inside[0])
    if node.text in (r"\mathbb", r"\mathbf"):
        node.refuse(f"{written([node])} is not a real number, and {NO_VECTORS}")
    return f"{stem}_{node.text[1:].removeprefix('math')}"


class Names:
    def __init__(self) -> None:
        self.is_settled = False  # whether this is the second reading
        self.formula = 0  # which is being read: 0 is the display, and the others are hypotheses
        self.declared: dict[str, set[str]] = defaultdict(set)  # by the keyword of the comment
        self.sequences: set[str] = set()
        self._bound: list[str] = []  # the indices around what is being read
        self._bare: dict[str, set[int]] = {}  # with the formulas that have it
        self._indices: set[str] = set()  # bound anywhere
        self._labels: dict[str, set[str]] = defaultdict(set)
        self._numbers: dict[str, set[int]] = defaultdict(set)  # where no function could stand

    def is_integer(self, name: str) -> bool:
        return name in self._bound or name in self.declared["integers"]

    def binds_any(self, names: Iterable[str]) -> bool:
        return any(name in self._bound for name in names)

    def is_number(self, name: str) -> bool:
        return self.is_integer(name) or name in self._numbers or name in ("E", "pi")

    @contextmanager
    def binding(self, *indices: str) -> Iterator[None]:
        outer, self._bound = self._bound, [*self._bound, *indices]
        self._indices.update(indices)
        yield
        self._bound = outer

    def stands_as_number(self, name: str) -> None:
        self._numbers[name].add(self.formula)

    def settle(self) -> None:
        """b_i is a term of a sequence if a sum runs over i, as are x_s and x_t beside s or t."""
        for stem, labels in self._labels.items():
            are_numbers = any(len(x) == 1 and x in self._bare for x in labels)
            if labels & self._indices or (len(labels) > 1 and are_numbers):
                self.sequences.add(stem)
        self.is_settled = True

    def is_local(self, name: str) -> bool:
        """Whether the hypothesis that is being read is the only formula to have it."""
        stems = (stem for stem in self._bare if in_text(stem) == name)
        formulas = self._numbers.get(name, set()).union(*(self._bare[stem] for stem in stems))
        return self.is_settled and self.formula > 0 and formulas == {self.formula}

    def is_taken(self, name: str) -> bool:
        return name in self._bare or name in self._bound or self._is_declared(name)

    def _is_declared(self, stem: str) -> bool:
        return in_text(stem) in self.declared["random"] | self.declared["functions"]

    def may_be_label(self, stem: str, superscript: Nodes) -> bool:
        """As π is in V^π, and as k is in x^k beside x^*."""
        has_optimum = f"{stem}_ast" in self._bare or f"{stem}_star" in self._bare
        is_step = has_optimum and any(map(starts_name, superscript))
        return stem != "e" and (superscript[0].text == r"\pi" or is_step)

    def _is_own_name(self, stem: str, mark: str) -> bool:
        """Whether a hypothesis has the marked letter, and no formula has the plain one."""
        return stem not in self._bare and any(self._bare.get(f"{stem}_{mark}", ()))

    def _require_own_declaration(self, base: Node, stem: str) -> None:
        """Beside a random X, nobody would take X' or X̄ for a constant."""
        while base.text in ACCENTS:
            base = base.parts[0][0]
        if in_text(stem_of(base)) in self.declared["random"] and not self._is_declared(stem):
            base.refuse(
                f"{written([base])} is listed in `random`, and here it has a mark that makes "
                "another name: list that too, or use another letter if it is a constant"
            )

    def plain(self, base: Node, stem: str) -> str:
        self._require_own_declaration(base, stem)
        if stem in _CONSTANTS and not self.is_integer(stem) and not self._is_declared(stem):
            return _CONSTANTS[stem]
        self._bare.setdefault(stem, set()).add(self.formula)
        return in_text(stem)

    def sequence(self, base: Node, stem: str) -> str:
        r"""In \eta_t = \eta/t there is both a sequence and a number."""
        self._require_own_declaration(base, stem)
        self.sequences.add(stem)
        is_twofold = stem in self._bare and not self._is_declared(stem)
        return f"{stem}_seq" if is_twofold else in_text(stem)

    def indices_in(self, script: Node) -> list[list[Node]]:
        """a_{ij} is a_{i,j}. Were a product meant, a would have one index elsewhere, and clash."""
        nodes = script.parts[0]
        are_letters = all(starts_name(n) and self.is_integer(in_text(_spelling(n))) for n in nodes)
        return [[node] for node in nodes] if are_letters else split(nodes, ",")

    def label(self, stem: str, script: Node) -> str | None:
        """The subscript as a part of the name, or None if it is an index."""
        nodes = script.parts[0]
        if texts(nodes) == ["+"] and self.is_settled and not self._is_own_name(stem, "sub_plus"):
            script.refuse("this may be a positive part, which is (x)_+, or a name: use another")
        if len(nodes) == 1 and nodes[0].text in _LOW_MARKS:
            return _LOW_MARKS[nodes[0].text]
        if texts(nodes) == ["("]:
            script.refuse("a subscript in brackets may be a rank: drop the brackets")
        if not all(starts_name(n) or n.text in [*"0123456789,"] for n in nodes):
            return None
        letters = [_spelling(node) for node in nodes if starts_name(node)]
        label = "_".join("".join(map(_spelling, part)) for part in split(nodes, ","))
        indices = [x for x in letters if self.is_integer(in_text(x))]
        is_word = len(nodes) == len(letters) > 2 and len(indices) < len(letters)
        if label in ("min", "max") or (is_word and not {*indices} & {*self._bound}):
            return label
        is_multiple = len(letters) == 1 and is_numeral(nodes[:-1]) and label[:-1] not in "01"
        pieces = self.indices_in(script)
        are_whole = len(indices) == len(letters) and all(
            len(x) == 1 or is_numeral(x) for x in pieces
        )
        if indices and (are_whole or is_multiple):
            return None
        if indices:
            script.refuse(
                f"the subscript {written(nodes)} may be two indices, which must be "
                r"integers, a product, which takes \cdot, or a word, which takes \mathrm"
            )
        is_sequence = stem in self.sequences or self._is_declared(stem)
        if is_sequence and all(map(is_numeral, pieces)):
            return None
        is_letter = len(label) == 1 or label in self._indices or bool(pieces[1:])
        if is_sequence and is_letter and nodes[0].text not in WORDS:
            script.refuse(
                f"the index {label} must be an integer: list it in an `integers` comment, "
                rf"or end the formula with \text{{ for }} {label} = 1, \dots, n"
            )
        self._labels[stem].add(label)
        return label

    def require_factor(self, base: Node, name: str, after: Nodes) -> None:
        """Takes note of a name that stands before `after`, and asks if it may act on that."""
        stem, is_bracket = stem_of(base), bool(after) and after[0].text in ("(", "[", r"\{")
        is_word = base.text in WORDS and stem != "e"
        is_operator = is_word or stem == "E" or (name in _USUAL_OPERATORS and is_name(after[:1]))
        if not is_bracket and not (after and is_operator):
            return self.stands_as_number(name)
        inside = after[0].parts[0] if is_bracket else []
        if stem == "E" and is_bracket:
            base.refuse(r"E may be a mean, which is \mathbb{E}, or a factor, which takes \cdot")
        if not self.is_settled:
            return None
        is_raised = texts(after[1:2]) == ["^"]
        is_lone = (is_name(inside) or is_numeral(inside)) and stem != "e"
        is_needed = is_raised or find(inside[1:], "+", "-") is not None
        is_doubtful = stem in _USUAL_FUNCTIONS or (is_bracket and not is_needed)
        if is_doubtful and name not in ("E", "pi", *self._bound):
            is_known = self.formula in self._numbers.get(name, ())
        else:
            is_known = self.is_number(name)
        if is_lone or not is_known or "," in texts(inside):
            shown, argument = written([base]), written(after[:1])
            if stem in _GROWTH and is_bracket:
                base.refuse(f"{shown}{argument} hides a constant: state the bound with it")
            base.refuse(
                f"{shown} may be a function of {argument} or a factor. For a product write "
                rf"{shown} \cdot {argument}, and list a function in a `functions` comment"
            )


def _spelling(node: Node) -> str:
    return node.value if node.text in WORDS else stem_of(node)
