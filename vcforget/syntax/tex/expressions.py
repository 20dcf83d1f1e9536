"""Arithmetic as it is typeset. What could be read in two ways is refused, with both spellings."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise
from typing import NoReturn

from vcforget.syntax.tex import constructs
from vcforget.syntax.tex.cursor import Cursor, Factors, Grammar
from vcforget.syntax.tex.formulas import ATOM, POWER, PRODUCT, SUM, Formula, built, called
from vcforget.syntax.tex.names import MARKS, in_text, is_name, is_numeral, starts_name, stem_of
from vcforget.syntax.tex.nodes import Node, Nodes, descendants, find, split, texts, written
from vcforget.syntax.tex.symbols import ACCENTS, BRACKETS, FUNCTIONS, IN_A_NUMBER

_TIMES = (r"\cdot", "*")
_ENCLOSING = {r"\lvert": "Abs", r"\lfloor": "floor", r"\lceil": "ceiling"}
_OPERATORS = (*FUNCTIONS, r"\max", r"\min")
_STARTS = (*BRACKETS, *_OPERATORS, *constructs.READERS, r"\frac", r"\sqrt", r"\binom", r"\Pr")
_WORD = re.compile(  # letters that spell a word, where TeX sets a product
    r"exp|log|ln|min|max|sup|inf|sin|cos|tan|abs|erf|sgn|[Vv]ar|Pr|KL|OPT|sqrt|(if|for|and)$"
    r"|[A-Za-z]*(?:([a-z])\1|[A-Za-z][aeiou][a-z]{2}|[A-Za-z]{2}[aeiou][a-z])"
)


def _is_in_a_quotient(node: Node) -> bool:
    return starts_name(node) or is_numeral([node]) or node.text in ("/", r"\frac", "_", *_TIMES)


class Expression(Cursor):
    """Reads one run of nodes from left to right. What a node encloses has a reader of its own."""

    def __init__(self, nodes: Nodes, reader: Grammar, place: Node) -> None:
        super().__init__(nodes, reader, place)
        self._open_bars = 0
        self._bar_may_open = False  # one that was taken to close

    def whole(self) -> Formula:
        result = self.sum()
        if self.peek():
            self.pop().unexpected()
        return result

    def sum(self) -> Formula:
        sign = self.pop().text if self.peek() in ("+", "-") else ""
        last = self.product(self.factors())
        result = built("-@1", SUM, last) if sign == "-" else last
        while self.peek() in ("+", "-"):
            node, term = self.pop(), self.product(self.factors())
            constructs.require_outside(node, last, term, is_added=sign != "-")
            result, last, sign = built(f"@ {node.text} @1", SUM, result, term), term, node.text
        return result

    def has_factor(self) -> bool:
        if (text := self.peek()) in ("", "|"):
            return text == "|" and not self._open_bars
        return text in _STARTS or text.isdigit() or starts_name(self.nodes[self.at])

    def factors(self, *, is_signed: bool = False) -> Factors:
        found: Factors = []
        sign = None
        while True:
            start = self.pop()
            if start.text == "-" and (sign or is_signed):
                found.append((sign, start, built("-@2", SUM, self.factor())))
            else:
                self.at -= 1
                found.append((sign, start, self.factor()))
            is_slash = self.peek() == "/"
            is_followed = self.has_factor() or is_slash or found[-1][2].is_loose
            if is_followed and sign and sign.text == "/":
                sign.refuse(r"what follows the divisor may be above the line or below: use \frac")
            sign = self.pop() if is_slash or self.peek() in _TIMES else None
            if sign is None and not self.has_factor():
                return found
            is_word = sign is None and self.peek() == r"\textrm"
            if is_word and re.fullmatch("[a-z]{2,}", self.nodes[self.at].value):
                self.pop().unexpected()  # as in x > 0 \text{always}

    def product(self, factors: Factors) -> Formula:
        result = last = factors[0][2]
        for place, (sign, start, last) in enumerate(factors[1:], 1):
            if last.is_random and any(factor.may_reach_on for *_, factor in factors[:place]):
                start.refuse("this may be inside the mean or outside: bracket it, or put it first")
            is_quotient = sign is not None and sign.text == "/"
            result = built("@1/@2" if is_quotient else "@1*@1", PRODUCT, result, last)
        return replace(result, reaching=last.reaching, is_loose=last.is_loose)

    def factor(self) -> Formula:
        node = self.pop()
        if (construct := constructs.reader_of(self, node)) is not None:
            return construct(self, node)
        if node.text in _OPERATORS:
            return self._function(node)
        result = self._named(node) if starts_name(node) else self.scripted(node, self._atom(node))
        if self.peek() == "!":
            result = called("factorial", result)
            if self.pop() and self.peek() == "!":
                node.refuse("n!! may be the double factorial: write (n!)! or a product")
            result = self.scripted(node, result)
        return result

    def scripted(self, node: Node, base: Formula) -> Formula:
        low, high = self.scripts()
        for is_low, script in enumerate((high, low)):
            if script and node.text in ("(", "[") and texts(script.parts[0]) == ["+"]:
                base = called("Max", base, Formula("0"))
                low, high = (None, high) if is_low else (low, None)
        if low is not None:
            low.refuse("only a name takes a subscript")
        if high is not None and node.text == r"\frac":
            high.refuse("this power may be of the fraction or of its top: put brackets")
        return base if high is None else built("@3**@3", POWER, base, self.inside(high))

    def _atom(self, node: Node) -> Formula:
        if is_numeral([node]):
            return self._numeral(node)
        if node.text == r"\frac":
            return built("@1/@2", PRODUCT, self.inside(node), self.inside(node, 1))
        if node.text == r"\binom":
            return called("binomial", self.inside(node), self.inside(node, 1))
        if node.text == r"\sqrt":
            return constructs.root(self, node)
        if node.text == "|":
            return self._bars(node)
        if node.text not in BRACKETS:
            node.unexpected()
        inside = node.parts[0]
        if node.value != BRACKETS[node.text]:
            node.refuse(f"this {node.text} is closed by {node.value}")
        if node.text in _ENCLOSING:
            return called(_ENCLOSING[node.text], self.inside(node))
        is_lone = is_name(inside) or all(map(_is_in_a_quotient, descendants(inside)))
        is_lone = is_lone or (node.text == r"\{" and find(inside, "+", "-") is None)
        if node.text != "(" and is_lone and self.peek() not in ("_", "^"):
            node.refuse(
                r"this may be a whole or a fractional part: write \lfloor or round brackets"
            )
        if find(inside, r"\if") is not None:
            return constructs.cases_in_line(self, node)
        return replace(self.inside(node), reaching=(), is_loose=False, may_reach_on=False)

    def _numeral(self, first: Node) -> Formula:
        start = self.at - 1
        while is_numeral(self.rest[:1]):
            self.pop()
        digits, after = self.nodes[start : self.at], self.rest[:3]
        typed = first.text + "".join(" " * bool(node.space) + node.text for node in digits[1:])
        if not re.fullmatch(r"(\d+|\d{1,3}( \d{3})+)(\.\d+)?|\.\d+", typed):
            first.refuse(rf"{typed} is not one number: put \cdot between two")
        if re.match(r"0\d", typed):
            first.refuse(f"{typed} may be the end of a number: {IN_A_NUMBER}")
        if after and after[0].text == r"\frac" and all(map(is_numeral, after[0].parts)):
            first.refuse(r"this may be a mixed number or a product: put + or \cdot in it")
        if re.match(r"[eE][-+]?\d", "".join(node.space + node.text for node in after)):
            first.refuse(r"this may be a power of ten: write \cdot 10^{-3}, or 2 \cdot e - 3")
        return Formula(typed.replace(" ", ""))

    def _bars(self, opening: Node) -> Formula:
        is_inner = self.at > 1 and self.nodes[self.at - 2].text not in ("+", "-", "|", *_TIMES, "/")
        if self._bar_may_open and is_inner:
            self._refuse_bars(opening)
        self._open_bars += 1
        inside = self.sum()
        if self.peek() != "|" or (inside.text.startswith("Abs(") and inside.binding == ATOM):
            self._refuse_bars(opening)
        self._open_bars -= 1
        self.pop()
        self._bar_may_open |= self.peek() != "|" and self.has_factor()
        return called("Abs", inside)

    def _refuse_bars(self, bar: Node) -> NoReturn:
        bar.refuse(r"these bars do not pair up in just one way: write \lvert x \rvert")

    def _function(self, node: Node) -> Formula:
        low, high = self.scripts()
        if low is not None and node.text != r"\log":
            low.refuse(rf"only \log takes a subscript, and not {node.text}")
        if high is not None and high.parts[0][0].text in ("-", "("):
            high.refuse("this may be a power, an inverse or a repetition: write the power outside")
        name, is_bracketed = node.token.text, self.peek() in ("(", "[", r"\{")
        if node.text not in FUNCTIONS:
            if not is_bracketed:
                node.refuse(f"write {name}(a, b)")
            pieces = split(self.pop().parts[0], ",")
            if not pieces[1:]:
                node.refuse(f"{name} of one term has no range: write {name}(a, b)")
            for before, after in pairwise(pieces if pieces[2:] else []):
                if is_numeral(before) and is_numeral(after[:1]) and not after[0].space:
                    node.refuse(f"put a space after a comma that parts two terms: {IN_A_NUMBER}")
            result = called(node.text[1:].title(), *(self.reader.number(p, node) for p in pieces))
            result = self.scripted(node, result)
        else:
            argument = self._argument(node, is_bracketed)
            result = called(FUNCTIONS[node.text], argument, *([self.inside(low)] if low else []))
            result = replace(result, reaching=argument.reaching)
        if high is None:
            return result
        return replace(built("@3**@3", POWER, result, self.inside(high)), reaching=result.reaching)

    def _argument(self, function: Node, is_bracketed: bool) -> Formula:
        name = function.token.text
        if is_bracketed:
            argument = self.inside(bracket := self.pop())
            is_joined = self.peek() == "(" and not self.nodes[self.at].space.strip()
            if self.peek() in ("^", "!") or (is_joined and function.text == r"\log"):
                bracket.refuse(
                    f"what follows {name}{written([bracket])} may be inside the {name} or outside: "
                    f"write ({name}(x))^2 or {name}(x^2), and \\cdot before a factor"
                )
            return replace(argument, reaching=(), is_loose=False)
        argument = self.factor()
        is_followed = self.peek() == "/" or (self.has_factor() and self.peek() != function.text)
        if argument.is_loose or is_followed:
            function.refuse(
                f"what follows may be inside the {name} or outside: write {name}(ab) or {name}(a) b"
            )
        return argument

    def _named(self, base: Node) -> Formula:
        if base.text in ACCENTS and texts(base.parts[0][1:]) == ["_"]:  # \hat{x_i} is \hat{x}_i
            self.splice(0, base.parts[0][1:])
            base = replace(base, parts=[base.parts[0][:1]])
        self._refuse_word(base)
        name, result, power = self.name(base)
        result = replace(result, is_random=name.removesuffix("[]") in self.names.declared["random"])
        if name.removesuffix("[]") in self.names.declared["functions"]:
            return self._applied(base, result, power)
        self.names.require_factor(base, name, self.rest[:2] if self.has_factor() else [])
        if power:
            exponent = self.reader.number(power, base)
            return (
                called("exp", exponent) if name == "E" else built("@3**@3", POWER, result, exponent)
            )
        return result

    def _applied(self, base: Node, function: Formula, power: Nodes) -> Formula:
        if power or self.peek() not in ("(", "["):
            f = written([base])
            base.refuse(f"{f} is a function: write {f}(x), and a power of its value as {f}(x)^2")
        arguments = [self.reader.number(x, base) for x in split(self.pop().parts[0], ",")]
        call = built(f"@({', '.join('@' * len(arguments))})", ATOM, function, *arguments)
        return self.scripted(base, replace(call, free=call.free - {function.text}))

    def _refuse_word(self, base: Node) -> None:
        letters = ""
        for node in self.nodes[self.at - 1 : self.at + 11]:
            if not (node.text.isalpha() and (node is base or not node.space)):
                break
            letters += node.text
        if len(letters) > 1 and _WORD.match(letters):
            base.refuse(
                rf"{letters} is set as a product of letters. Write a function as \log is, "
                rf"a name as \mathrm{{{letters}}}, and a product with spaces"
            )

    def name(self, base: Node) -> tuple[str, Formula, Nodes]:
        """What it is called, its formula, and its exponent if it has one."""
        stem, lows, high = stem_of(base), list[Node](), list[Node]()
        while self.peek() in ("_", "^", "'"):
            if (node := self.pop()).text == "_":
                lows.append(node)
            elif high and high[-1].text not in MARKS:
                node.refuse("a second ^ needs brackets around what it applies to")
            else:
                high += node.parts[0] if node.parts else [node]
        while high and high[0].text in MARKS:
            stem += f"_{MARKS[high.pop(0).text]}"
        is_word = len(high) == 1 and high[0].text in (r"\mathrm", r"\textrm")
        if is_word and len(high[0].value) == 1:
            base.refuse("an upright letter above may be a transpose or a label: write a subscript")
        if is_word and not self.names.is_number(high[0].value) and stem != "e":
            stem += f"_sup_{high.pop().value}"
        if high and self.names.may_be_label(stem, high):
            base.refuse("this superscript may be a label or an iterate: for a power write (x)^k")
        if texts(high) == ["("] and stem != "e" and find(high[0].parts[0], r"\if") is None:
            base.refuse("a superscript in brackets may be an index or a power: drop the brackets")
        for script in lows:
            if (label := self.names.label(stem, script)) is not None:
                stem += f"_{label}"
            elif script is lows[-1]:
                indices = [self.reader.number(x, script) for x in self.names.indices_in(script)]
                template = f"{self.names.sequence(base, stem)}[{', '.join('@' * len(indices))}]"
                return f"{in_text(stem)}[]", built(template, ATOM, *indices), high
            else:
                script.refuse("write two indices in one subscript, as in a_{i,j}")
        name = self.names.plain(base, stem)
        return name, Formula(name, free=frozenset([name]) - {"E", "pi"}), high
