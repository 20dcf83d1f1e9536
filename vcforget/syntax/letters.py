"""Names and words as they are printed. Whatever they hold, in LaTeX they stay text."""

import re
import unicodedata

_LOWER = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau"
_OTHERS = "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega ell"
GREEK = dict(zip(f"{_LOWER} {_OTHERS}".split(), "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩℓ", strict=True))
UNSPOKEN = {"(outcome)": "omega", "(space)": "ℙ"}
_DIGITS, _LOWERED = "0123456789", "₀₁₂₃₄₅₆₇₈₉"
_ACCENTS = {"\u0304": r"\bar", "\u0302": r"\hat", "\u0303": r"\tilde"}
_LETTER = re.compile(f".[{''.join(_ACCENTS)}]?", re.DOTALL)
_MATHEMATICAL = {
    **{letter: f"\\{name}" for name, letter in GREEK.items()},
    **{lowered: f"{{}}_{digit}" for digit, lowered in zip(_DIGITS, _LOWERED, strict=True)},
    **{"²": "{}^2", "³": "{}^3", "ʰ": "{}^h", "ⁿ": "{}^n", "′": "{}'", "−": "-", "|": "|"},
    **{"<": "<", ">": ">", "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "≃": r"\simeq", "∞": r"\infty"},
    **{"·": r"\cdot", "×": r"\times", "√": r"\surd", "→": r"\to", "↦": r"\mapsto", "…": r"\dots"},
    **{"∀": r"\forall", "∃": r"\exists", "⇒": r"\Rightarrow", "⇔": r"\Leftrightarrow"},
    **{"⌊": r"\lfloor", "⌋": r"\rfloor", "⌈": r"\lceil", "⌉": r"\rceil", "±": r"\pm"},
    "ℙ": r"\mathbb{P}",
}
_IN_WORDS = {
    **{letter: f"\\{letter}" for letter in "#$%&_{}"},
    **{"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}", "[": "{[}", "]": "{]}", "*": "{*}"},
    **{"–": "--", "—": "---", '"': "''", "’": "'", "‘": "`", "“": "``", "”": "''"},
}


def name_as_text(name: str) -> str:
    stem, index, primes = _parts(name)
    lowered = index.translate(str.maketrans(_DIGITS, _LOWERED))
    return (
        GREEK.get(stem, stem)
        + (lowered if index.isdigit() else index and f"_{index}")
        + "′" * primes
    )


def name_as_latex(name: str) -> str:
    stem, index, primes = _parts(name)
    return _word(stem) + (f"_{{{_word(index)}}}" if index else "") + "'" * primes


def words_as_latex(text: str) -> str:
    """For a paragraph, in ASCII."""

    def written(letter: str) -> str:
        if mathematical := _mathematical(letter):
            return f"${mathematical}$"
        return " " if letter.isspace() else _IN_WORDS.get(letter) or _ascii(letter)

    return "".join(map(written, _LETTER.findall(text)))


def _parts(name: str) -> tuple[str, str, int]:
    bare = name.rstrip("'")
    if bare in UNSPOKEN:
        return UNSPOKEN[bare], "", len(name) - len(bare)
    stem, _, index = bare.partition("_")
    return (
        (stem, index, len(name) - len(bare))
        if stem and index
        else (bare, "", len(name) - len(bare))
    )


def _word(word: str) -> str:
    def written(letter: str) -> str:
        if mathematical := _mathematical(letter):
            return f"{{{mathematical}}}" if len(letters) > 1 else mathematical
        plain = letter.isalnum() or letter in "()[],.:;+-*/=!?"
        return r"\ " if letter == " " else _ascii(letter) if plain else r"\_"

    letters = _LETTER.findall(GREEK.get(word, word))
    safe = "".join(map(written, letters))
    return safe if len(letters) == 1 else rf"\mathrm{{{safe}}}"


def _mathematical(letter: str) -> str | None:
    if len(letter) == 2:
        return f"{_ACCENTS[letter[1]]}{{{_word(letter[0])}}}"
    return _MATHEMATICAL.get(letter)


def _ascii(letter: str) -> str:
    """Without its accent, or by its number if it has no Latin form."""
    if letter.isascii() and letter.isprintable():
        return letter
    bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return bare if bare.isalnum() else f"(U+{ord(letter):04X})"
