"""Words in a display: those that we read, and those that are only a reason and can be set aside."""

import re
from collections.abc import Sequence

from vcforget.syntax.tex.nodes import unread_words
from vcforget.syntax.tex.symbols import INDEPENDENT, SURELY
from vcforget.syntax.tex.tokens import Token, UnreadableError

CONDITIONS = (r"\forall", r"\for", r"\if")
_PHRASES = {
    r"\forall": "for all|for every|for each|for any",
    r"\for": "for",
    r"\if": "if|when|whenever|provided|provided that|assuming|where|with|as long as",
    r"\iff": "iff|if and only if",
    r"\and": "and",
    r"\or": "or",
    r"\otherwise": "otherwise|else",
    INDEPENDENT: "independent|are independent|mutually independent|are mutually independent"
    "|independent random variables|are independent random variables",
}
_KNOWN = {phrase: word for word, phrases in _PHRASES.items() for phrase in phrases.split("|")}
_LOOKS = re.compile(r"\\[ ,;:]|~|\\q?quad|\\emph|\\text[a-z]*|\\mathrm|\\mbox|[{}]")
_REFERENCE = re.compile(r"\\(eq|c|C|auto)?ref *\{.*?\}|\\cite\w* *(\[.*?\])?\{.*?\}")
_REASON = re.compile(r"\W*(by|since|as|because|using|from|see|cf|due to|via)\b", re.IGNORECASE)
_NAMES_A_FACT = re.compile(
    r"\b([A-Z][A-Za-z]|inequalit|lemma|theorem|definition|hypothesis|assumption|identity|convexity"
    r"|concavity|monotonicity|linearity|symmetry|induction|algebra|series|formula|rule|bound\b|choice"
    r"|collect|rearrang|expand|simplif|factor|cancel|substitut|telescop|reindex|complet|divid|sum"
    r"|multipl|integrat|differentiat|drop|group|swap|split|combin|plug|rewrit|(and|so|hence)\W*$)"
)
_LABEL = re.compile(r"\W*+[A-Za-z-]*+[ .]?[\d.]*+[a-z]?\W*")  # such as (iv), * or slip 2
_CONDITIONAL = re.compile(
    r"\b(if|iff|for|when|whenever|where|provid\w+|assum(e|ing)|suppos\w+|unless|otherwise|else"
    r"|given|only|not|no|never|false|fails?|wrong|except|some|long|large|small|enough|case|well"
    r"|probability|almost|always|\w+(?<!p)ly|asymp\w*|approx\w*|ignoring|neglecting|leading"
    r"|up to|subject|such|a\.s|a\.e|s\.t|w\.?h\.?p|w\.p|i\.o|mod|valid|holds?|requires?|needs?)\b"
    r"|\\(to|rightarrow|forall|exists)\b",
    re.IGNORECASE,
)
_RELATION = re.compile(r"[<>=≤≥]|\\(le|ge|leq|geq|leqslant|geqslant|ne|neq|in|ll|gg)\b")
# These state a reason after `since`, and a condition anywhere else.
_STATEMENT = re.compile(
    rf"{_RELATION.pattern}|\b(in|on|at|near|under|with"
    r"|(non-?)?(positive|negative|zero)|even|odd|integers?|whole|real|prime|finite|distinct)\b",
    re.IGNORECASE,
)
# Where no bracket shows the end of a reason, a relation after one of these may be a new claim.
_BREAK = re.compile(r"(?<![\\\w])(?!and\b)[A-Za-z]{2}|^\W*\([\d.]+\)|arrow|\\implie|\\iff")


def connectives(pieces: Sequence[str]) -> list[list[str]] | None:
    """The commands that stand for each piece of words, if all of the words are known."""
    pieces = [" ".join(_LOOKS.sub(" ", piece).split()) for piece in pieces]
    pieces = [re.sub(r"\ba\. ?s\.", "almost surely", piece) for piece in pieces]
    if re.match(r"\( ?[a-z]", pieces[0]) and pieces[-1].endswith(")"):
        pieces[0] = pieces[0][1:]
        pieces[-1] = pieces[-1][:-1]
    result = []
    for piece in pieces:
        found = re.fullmatch(r"([,.;:]?) ?(almost surely)?([,;]?) ?([a-z ]*?) ?([,.;:]?)", piece)
        if found is None or (found[4] and found[4] not in _KNOWN):
            return None
        words = found[1], found[2] and SURELY, found[3], _KNOWN.get(found[4]), found[5]
        result.append([word for word in words if word])
    return result


def opens_clause(words: str) -> bool:
    """Whether a later `and` could belong to what these words begin."""
    (said,) = connectives([words]) or [[]]
    return not {*said}.isdisjoint([*CONDITIONS, r"\or", r"\iff"])


def is_conditional(words: str) -> bool:
    return bool(_CONDITIONAL.search(words))


def is_reason(words: str) -> bool:
    return bool(_REASON.match(_LOOKS.sub(" ", words)))


def require_no_condition(place: Token, words: str, *, is_set_off: bool = True) -> None:
    """They must show that they are a reason, or be a label that is set off as a tag is."""
    plain = _LOOKS.sub(" ", _REFERENCE.sub("Lemma", words))
    is_name = _NAMES_A_FACT.search(plain) or (is_set_off and _LABEL.fullmatch(plain))
    if _STATEMENT.search(plain):
        is_harmless = is_reason(words) and not re.search(r"\b(so|hence|thus|then)\b", plain)
    else:
        is_harmless = is_reason(words) or bool(is_name)
    if not is_harmless or is_conditional(plain):
        raise UnreadableError(place, unread_words(words))
    if not is_set_off and _RELATION.search(plain) and _BREAK.search(_REASON.sub("", plain, 1)):
        raise UnreadableError(
            place,
            f"a relation in `{words}` may be a reason or one more claim: put all of the reason in "
            "brackets, or give the claim a row of its own",
        )
