"""How LaTeX is read, and what is refused."""

import json
import re
from pathlib import Path

import pytest

from vcforget import check, papers
from vcforget.errors import InputError
from vcforget.kernel.terms import shape
from vcforget.proofs import theorem
from vcforget.syntax.reading import read

DATA = Path(__file__).parent / "data"


def cases(name):
    found = map(json.loads, (DATA / name).read_text("utf-8").splitlines())
    return [pytest.param(case, id=case["name"]) for case in found]


DECLARED = {"latex_readings.txt": {}, "latex_chances.txt": {"random": "XY", "functions": "fg"}}


def readings(kind):
    for file, names in DECLARED.items():
        for line in (DATA / file).read_text("utf-8").splitlines():
            if not line.startswith("  "):
                word, _, expected = line.partition(" ")
            elif word == kind:
                yield line.strip(), expected, names


def shapes(statement):
    return [*map(shape, (*statement.given, statement.claim))]


def links(folder, display, given=(), integers=(), preamble="", **names):
    is_display = display.startswith((r"\[", r"\begin"))
    lines = [preamble, r"\begin{document}"]
    for keyword, some in {"integers": integers, **names}.items():
        lines += [f"% vcforget: {keyword} ${name}$" for name in some]
    lines += [f"% vcforget: given ${hypothesis}$" for hypothesis in given]
    lines += ["% vcforget: check", display if is_display else rf"\[ {display} \]"]
    (file := folder / "paper.tex").write_text("\n".join(lines), "utf-8")
    return papers.read_paper(file).links


@pytest.mark.parametrize("case", cases("latex.jsonl"))
def test_a_display_gets_its_verdicts(case, tmp_path):
    found = links(tmp_path, case["display"], case["given"], case["integers"], case["preamble"])
    assert [link.status for link in found] == [link["status"] for link in case["links"]]
    meant = [
        read(link["text"], case["given_text"], case["integers_text"]) for link in case["links"]
    ]
    assert [link.statement.claim for link in found] == [each.statement.claim for each in meant]


@pytest.mark.parametrize("case", cases("latex_ambiguous.jsonl"))
def test_an_ambiguous_display_gets_none(case, tmp_path):
    (link,) = links(tmp_path, case["latex"], case["given"], case["integers"])
    assert (link.status, link.is_stated) == ("unknown", False)
    assert "no verdict" in link.outcome.failure


@pytest.mark.parametrize(("latex", "text", "names"), [*readings("read")])
def test_it_is_read_as_typeset(latex, text, names, tmp_path):
    (display, *given), (claims, *supposed) = latex.split(" ;; "), text.split(" ;; ")
    found = [link.statement for link in links(tmp_path, display, given, "nk", **names)]
    lists = {keyword: [*some] for keyword, some in names.items()}
    claims = re.split(r" \| (?!Past)", claims)
    meant = [read(claim, supposed, ["n", "k"], **lists).statement for claim in claims]
    assert [*map(shapes, found)] == [*map(shapes, meant)], found


@pytest.mark.parametrize(("latex", "reason", "names"), [*readings("refused")])
def test_it_is_refused(latex, reason, names, tmp_path):
    display, *given = latex.split(" ;; ")
    (link,) = links(tmp_path, display, given, "nk", **names)
    with pytest.raises(InputError) as error:
        _ = link.statement
    assert reason in str(error.value)


def test_a_condition_holds_from_its_row_or_for_the_whole_chain(tmp_path):
    def counts(first, last):
        display = rf"\begin{{align}} a &< b \\ &< c {first} \\ &< d {last} \end{{align}}"
        return [len(link.statement.given) for link in links(tmp_path, display)]

    condition = r"\quad\text{if } x > 0"
    assert counts("", condition) == [1, 1, 1]
    assert counts(condition, "") == [0, 1, 1]
    assert counts(condition, r"\quad\text{if } y > 0") == [0, 1, 2]


def test_check_takes_latex_between_dollar_signs():
    assert check(r"$\ln x \le x - 1$", given=["$x > 0$"]).status == "proved"
    assert check(r"$\ln x < x - 1$", given=["x > 0"]).witness == {"x": 1}
    assert check("alpha**n <= 1", [r"$0 < \alpha < 1$", r"$n \ge 0$"], ["$n$"]).status == "proved"
    assert check(r"$0 \le x^2 \le x$", given=["0 <= x <= 2"]).status == "refuted"
    assert check("$a_1 > 0$", ["ForAll(a[i] > 0, (i, 1, n))", "n >= 1"], ["n"]).status == "proved"
    assert check(r"$\sqrt[3]{-8} = -2$").status == "proved"
    with pytest.raises(ValueError, match=r"use \\frac"):
        check(r"$1/2x \le 1/x$", given=["x > 0"])


def test_random_names_may_be_latex_too():
    found = read(
        r"$\mathbb{E}[\hat\mu \eta_1] \le \ell(1)$", random=[r"$\hat\mu, \eta_t$"], functions="ell"
    )
    meant = read("E[mu_hat*eta[1]] <= ell(1)", random=["mu_hat", "eta"], functions="ell")
    assert found.statement == meant.statement


def test_a_theorem_takes_it_too():
    assert theorem("square", r"$x^2 \ge 0$").status == "proved"


@pytest.mark.parametrize(
    "latex", ["$x > 0", r"$\input{secret} > 0$", "$" + "(" * 900 + "x" + ")" * 900 + " > 0$"]
)
def test_bad_latex_is_an_input_error(latex):
    with pytest.raises(InputError):
        check(latex)
