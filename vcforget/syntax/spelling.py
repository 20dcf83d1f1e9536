"""Mathematics as people type it, turned into Python's spelling with each column remembered."""

import re
from dataclasses import dataclass

_SIGNS = {
    **dict.fromkeys("≤⩽≦", "<="),
    **dict.fromkeys("≥⩾≧", ">="),
    **dict.fromkeys("−–", "-"),
    **dict.fromkeys("×·⋅∗", "*"),
    **{"≠": " != ", "=": "==", "^": "**", "÷": "/", "∞": " oo ", "√": " sqrt"},
    **{"∧": " and ", "∨": " or ", "¬": "~"},
}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = str.maketrans(f"{_RAISED}⁻", "0123456789-")
_NO_POWER_NEXT = rf"(?![{_RAISED}⁻]| ?(?:\^|\*\*))"  # x²^3 and √x² can be read in two ways
_TOKEN = re.compile(
    rf"(?P<power>⁻?[{_RAISED}]++){_NO_POWER_NEXT}"
    rf"|√(?P<root>(?:(?![{_RAISED}])[\w.])++){_NO_POWER_NEXT}(?! ?\()"
    r"|(?P<given>\|(?= ?Past ?\())"
    r"|(?P<law>(?<=[\w)\]])(?<!\band)(?<!\bor)(?<!\bnot) ?[~∼])"
    r"|√(?=\()|(?P<plain>[<>=!]=|=[<>]|√)|."
)
_HINTS = [
    (r"[\d)] ?[^\W\d]|[\d)] ?\(", "a product needs *"),
    (r"!(?!=)", "write factorial(n) for n!"),
    (r"\|", "write Abs(x) for |x|"),
    (r"\blambda\b", "write λ or lam for lambda"),
    (r"√", "write sqrt(...)"),
    (r",", "give each hypothesis apart, and write decimals with a point"),
    (r"\\|\{", "LaTeX goes between dollar signs"),
]


@dataclass(frozen=True)
class Spelling:
    typed: str
    python: str
    columns: tuple[int, ...]  # in `typed`, of each character of `python`

    def pointing(self, column: int, reason: str, *, hint: bool = False) -> str:
        spot = self.columns[column] if 0 <= column < len(self.columns) else len(self.typed)
        if hint and (keyword := re.search(r"\blambda\b", self.typed)):
            spot = keyword.start()  # Python complains later, where it misses the colon
        for pattern, advice in _HINTS if hint else ():
            if any(abs(found.start() - spot) <= 2 for found in re.finditer(pattern, self.typed)):
                reason += f" ({advice})"
                break
        return f"{reason}\n  {self.typed}\n  {' ' * spot}^"


def masked(text: str) -> str:
    """Python takes ₓ in a name and not ₁, and they are of one length in bytes."""
    return re.sub("[₀-₉]", "ₓ", text)


def is_name(text: str) -> bool:
    return text[:1].isidentifier() and masked(text).isidentifier()


def respelled(typed: str) -> Spelling:
    pieces, columns = list[str](), list[int]()
    if (event := typed.removesuffix(" a.s.")) != typed:
        whole = respelled(event)
        start = "AlmostSurely("
        return Spelling(typed, f"{start}{whole.python})", (*[0] * len(start), *whole.columns))
    for token in _TOKEN.finditer(typed):
        if token["power"]:
            piece = f"**({token['power'].translate(_LOWERED)})"
        elif token["given"] or token["law"]:
            piece = "," if token["given"] else " is "
        elif token["root"]:
            piece = f" sqrt({token['root']})"
        else:
            piece = token["plain"] or _SIGNS.get(token[0], token[0])
        pieces.append(piece if pieces else piece.lstrip())
        columns += [token.start()] * len(pieces[-1])
    return Spelling(typed, "".join(pieces), tuple(columns))
