"""The notebooks, their pictures, and the ways to take them away."""

import ast
import base64
import math
import re
from importlib import import_module
from types import SimpleNamespace
from xml.etree import ElementTree

import nbformat
import numpy as np
import pytest
import sympy
from chapters import NOTEBOOKS, cells, run
from ipywidgets import widget_serialization

import vcforget
from vcforget.book import agrees, confirm, confirming, exercise, figures, numbers
from vcforget.book.proof_map import PANELS, arrows, as_svg, description
from vcforget.book.refresh import CHECKOUT, COMMAND, rerun
from vcforget.commands.main import main
from vcforget.commands.notebooks import shipped
from vcforget.formulas import printed
from vcforget.proofs.findings import with_all_beneath


def texts(notebook):
    """Each cell's outputs, with only a mark for a picture, whose pixels depend on the fonts."""

    def text(output):
        data = output.get("data", {"stream": output.get("text")})
        return {kind: kind == "image/png" or value for kind, value in data.items()}

    # Generated source is left out, since another machine's roundings may favour another form.
    cells = [cell for cell in notebook.cells if "function.code" not in cell.source]
    return [[*map(text, cell.get("outputs", []))] for cell in cells]


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_committed_outputs_are_those_of_a_fresh_kernel(name):
    committed = texts(nbformat.reads(NOTEBOOKS[name], as_version=4))
    assert committed == texts(rerun(NOTEBOOKS[name])), f"{name} is stale: run `{COMMAND}`"
    amiss = r"unknown['\"]|Unknown|Undecided|differs from|cannot be compared|Warning|/home/|/tmp/"
    assert not re.search(amiss + r"|site-packages|\{'\w+': [\d(]", str(committed))
    assert not re.search(r"(\w) \\+ge ([01])\$, .{0,40}\1 \\+ge (?!\2)[01]\$", str(committed))
    assert "widget" not in NOTEBOOKS[name]  # without a kernel it would hide its picture


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_chapter_has_its_parts_and_its_links_lead_somewhere(name):
    text = NOTEBOOKS[name]
    assert "You will learn" in text
    assert "## Exercise" in text
    assert set(re.findall(r"\]\(([^)]+\.ipynb)\)", text)) <= set(NOTEBOOKS)


def test_each_equation_is_stated_before_its_number_is_used():
    prose = "\n".join(text for name in NOTEBOOKS for text in cells(name, "markdown"))
    for number in range(4, 19):
        assert prose.index(f"({number})") == prose.index(rf"\qquad ({number})") + len(r"\qquad ")


def test_the_steps_that_the_prose_names_exist():
    prose = "\n".join(text for name in NOTEBOOKS for text in cells(name, "markdown"))
    named = set(re.findall(r"`((?!vcforget|mine|function)[a-z]{2,}\.\w+)`", prose))
    assert "repaired.taper" in named
    assert [vcforget.step(name).id for name in named] == [*named]


# What the cells of the released notebooks ask for by id.
RELEASED_IDS = """
cited.sauer_shelah exponential.theorem_a exponential.theorem_b exponential.theorem_c
exponential.theorem_d exponential.theorem_n lyapunov.bound lyapunov.weights online.interval
online.one_time online.regret online.theorem_h online.theorem_m paper.clt_variance paper.eq11
paper.eq13 paper.eq14 paper.eq15 paper.eq16 paper.eq17 paper.eq18 paper.eq6 paper.eq7_algebra
paper.eq8_restored paper.factorial_step paper.kappa paper.points paper.sauer paper.theorem1
paper.theorem1_at_alpha paper.theorem2 paper.theorem2_restored probability.ville
repaired.best_rate repaired.drift repaired.effective_size repaired.ghost_samples
repaired.relative_tail repaired.sauer repaired.symmetrization repaired.tail repaired.theorem_b
repaired.theorem_c repaired.threshold repaired.truncation repaired.uniform_tail sauer.diagonal
weights.squares weights.tail
"""


def test_the_steps_that_copied_notebooks_show_keep_their_ids():
    assert [vcforget.step(id).id for id in RELEASED_IDS.split()] == RELEASED_IDS.split()


def test_the_findings_give_each_step_its_verdict():
    text = (CHECKOUT / "docs" / "findings.md").read_text(encoding="utf-8")
    assert all(vcforget.step(id).id == id for id in re.findall(r"`([a-z]+\.\w+)`", text))
    rows = re.findall(r"\| \**(Proved|False|Assumed)[^|`]*`([\w.]+)`", text)
    assert len(rows) >= 20
    words = {"proved": "Proved", "refuted": "False", "assumed": "Assumed"}
    assert [(words[vcforget.step(id).expected], id) for _, id in rows] == rows


def test_the_examples_of_our_pages_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    text = "".join((CHECKOUT / "docs" / f"{n}.md").read_text("utf-8") for n in ("book", "findings"))
    names, _ = run(re.findall(r"(?ms)^```python\n(.*?)^```", text))
    stated = dict(re.findall(r'(\w+)\.status  # "(\w+)"', text))
    assert stated == {name: names[name].status for name in ("mine", "bernstein")}
    for command, id in re.findall(r"(?m)^\W*vcforget (\w+ (?:--step )?([a-z]+\.\w+)[^#\n]*)", text):
        assert main(command.split()) == 0
        assert id.replace("_", r"\_") in capsys.readouterr().out


def test_cells_import_only_public_names():
    public = {"vcforget", *(f"vcforget.{m}" for m in ("book", "formulas", "proofs", "streams"))}
    for code in (code for name in NOTEBOOKS for code in cells(name, "code")):
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("vcforget"):
                assert node.module in public
                offered = {*import_module(node.module).__all__, "figures"}
                assert {each.name for each in node.names} <= offered


def test_the_ideas_name_steps_that_their_theorems_rest_on():
    prose = "\n".join(cells("08-repairs.ipynb", "markdown"))
    ideas = re.findall(r"## Theorem (\w): (.*?)\*\*The proof", prose, re.DOTALL)
    assert len(ideas) == 4
    for letter, idea in ideas:
        beneath = with_all_beneath([vcforget.step(f"exponential.theorem_{letter.lower()}")])
        assert set(re.findall(r"`(\w+\.\w+)`", idea)) <= {step.id for step in beneath}


def test_the_tail_in_mpmath_is_that_of_the_convolution():
    names, _ = run(cells("05-tails.ipynb", "code")[:4])
    values, chances = numbers.distribution(0.1, 0.5)
    for x in (0.05, 0.2, 0.3):
        assert names["true_tail"](x) == pytest.approx(
            chances[abs(values - 0.5) > x].sum(), rel=2e-3
        )


# For each chapter, the right answer in another form, and a wrong one.
ANSWERS = {
    "01": ("(1 - alpha)**(n + 1)/(1 - alpha)", "(1 - alpha)**(n + 1)"),
    "02": (1 - (sympy.Symbol("m", positive=True) - 1) / (sympy.Symbol("m") + 1), "2/m"),
    "03": (sympy.Rational(2, 6), 0.5),
    "04": ("2*(n + (n - 1)*(n - 2)/2)", "n**2 + n + 2"),
    "05": ("sqrt(V/2)*sqrt(log(2) - log(delta))", "-sqrt(V*log(2/delta)/2)"),
    "06": ("0.5*r", "r"),
    "07": ("-h/(kappa + t - 1)", "h/(1 - kappa)"),
    "08": (0.5, "0.51"),
    "09": ("(4*T + 2)/(3*T**2 + 3*T)", "4/(3*T)"),
    "10": ("1 - exp(-log(2)/H)", "log(2)/H"),
}


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_an_exercise_tells_right_from_wrong(name):
    (cell,) = (code for code in cells(name, "code") if code.startswith("answer = ...\n"))
    folded = r'<details><summary>Solution</summary>\s+`answer = "(.+)"`'
    (solution,) = re.findall(folded, "\n".join(cells(name, "markdown")))
    equivalent, wrong = ANSWERS[name[:2]]

    def marked(answer):
        return run([cell.replace("...", "mine", 1)], exercise=exercise, mine=answer)[1][-1]

    assert marked(solution).status == marked(equivalent).status == "proved"
    assert marked(wrong).status == "refuted"
    assert marked(wrong).witness
    assert "Witness" in marked(wrong).markdown
    assert marked(...).status is None
    assert "No answer yet" in marked(...).markdown
    in_greek = solution.replace("alpha", "α").replace("delta", "δ").replace("kappa", "κ")
    assert in_greek == solution or marked(in_greek).status == "proved"


@pytest.mark.parametrize("wrong", [1, 2, "1/4", "0.51"])
def test_a_witness_does_not_give_the_answer_away(wrong):
    claim = "sqrt(8*answer) + 1/(2*answer) <= sqrt(8*v) + 1/(2*v)"
    marked = exercise(wrong, claim, given=["v > 0"])
    assert marked.status == "refuted"
    assert marked.witness is None or marked.witness["v"] != sympy.Rational(1, 2)
    assert r"v = \frac{1}{2}" not in marked.markdown


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("v", "must be a number, and yours has v"),
        ("1/2 +", "cannot be the answer"),
        ("v > 0", "cannot be the answer"),
        ([1], "cannot be the answer"),
        (True, "cannot be the answer"),
        ("1/0", "no real value"),
        (1 / 3, "use Rational, or text"),
    ],
)
def test_an_odd_answer_is_explained(answer, words):
    marked = exercise(answer, "Eq(3*answer*v, v)", ["v > 0"])
    assert marked.status != "proved"
    assert words in marked.markdown


def test_a_false_claim_about_a_sum_shows_both_sides():
    judged = confirm("Sum(j, (j, 1, n)) <= n + 2", ["n >= 3", "n <= 3"], ["n"])
    assert re.search(r"There .* is 6 and .* is 5\.", judged.markdown)


def test_undecided_is_never_a_pass(monkeypatch):
    undecided = vcforget.Verdict("unknown", "out of time")
    monkeypatch.setattr(confirming, "check", lambda *_, **__: undecided)
    alpha = sympy.Symbol("alpha")
    for judged in (
        confirm("x <= x"),
        agrees(alpha / (2 - alpha), "weights.squares"),
        exercise(1, "Eq(answer, 1)"),
    ):
        assert judged.status == "unknown"
        assert "Undecided" in judged.markdown
        assert "✓" not in judged.markdown


def test_a_result_agrees_on_the_whole_domain_of_its_step_or_not_at_all():
    alpha = sympy.Symbol("alpha", integer=True)
    assert agrees(alpha / (2 - alpha), "weights.squares").status == "proved"
    nearly = sympy.Min(alpha / (2 - alpha), sympy.Rational(99, 100), evaluate=False)
    assert agrees(nearly, "weights.squares").status == "refuted"
    assert agrees(sympy.oo, "weights.squares").status == "unknown"
    with pytest.raises(ValueError, match="no one formula"):
        agrees(alpha, "paper.eq6")


def test_the_map_is_read_off_the_proofs():
    paper, _, repaired, chernoff = map(arrows, PANELS.values())
    assert set(paper["paper.eq17_follows"]) == {"paper.eq14", "paper.eq15", "paper.eq16"}
    assert "paper.eq18" in paper["paper.theorem2_follows"]
    assert "cited.haussler" in repaired["exponential.theorem_c"]
    assert "cited.haussler" not in repaired["exponential.theorem_a"]
    assert "repaired.lemma_i_hoeffding" in chernoff["repaired.width_d"]
    assert "repaired.lemma_i_hoeffding" not in chernoff["repaired.theorem_d"]


def test_the_map_shows_every_false_equation():
    for number in (11, 13, 14, 15, 16, 17, 18):
        assert f"paper.eq{number} is refuted" in description()


def test_each_box_of_the_map_is_a_link():
    svg = as_svg(lambda name: f"steps/{name}.html?a&b")
    links = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}a")
    assert {tuple(link.attrib.values()) for link in links} == {
        (f"steps/{name}.html?a&b",) for names in PANELS.values() for name in names
    }


def test_a_picture_is_saved_as_its_suffix_says(tmp_path):
    picture = figures.weights()
    starts = {"w.pdf": b"%PDF", "w.SVG": b"<?xml", "w.jpg": b"\xff\xd8", "w.png": b"\x89PNG"}
    for name, start in {**starts, "w": b"\x89PNG"}.items():
        picture.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    with pytest.raises(ValueError, match=r"cannot be saved as \.docx"):
        picture.save(tmp_path / "w.docx")
    assert not (tmp_path / "w.docx").exists()


def test_the_map_in_the_readme_is_fresh():
    assert description().encode() in (CHECKOUT / "docs" / "proof-map.png").read_bytes()


@pytest.mark.parametrize("name", ["weights", "distribution", "growth", "tail", "widths", "drift"])
def test_sliders_redraw_at_both_ends(name):
    picture = getattr(figures, name)()
    *sliders, image = picture.widget().children
    drawn = set()
    for end in (0, -1):
        for slider in sliders:
            slider.value = slider.options[end][1]
        drawn.add(bytes(image.value))
    assert len(drawn) == 2
    assert base64.b64decode(picture._repr_mimebundle_()["image/png"]) == picture.png


def test_in_a_kernel_the_picture_is_an_output_apart_from_its_sliders(monkeypatch):
    outputs = []
    monkeypatch.setattr("IPython.get_ipython", lambda: SimpleNamespace(kernel=None))
    for module in ("display", "core.display_functions"):
        monkeypatch.setattr(f"IPython.{module}.display", lambda data, **_: outputs.append(data))
    picture = figures.weights()
    picture._ipython_display_()
    *_, sliders, still = outputs
    assert any("widget-view" in kind for kind in sliders)
    assert still.keys() == {"text/plain", "image/png"}
    assert base64.b64decode(still["image/png"]) == picture.png

    # A reloaded page gets the state of the widgets again, but no update of another output.
    (view,) = (data for kind, data in sliders.items() if "widget-view" in kind)
    box = widget_serialization["from_json"](f"IPY_MODEL_{view['model_id']}", None)
    slider, image, _ = box.children
    assert image.layout.display == "none"
    slider.value = 0.5
    assert (image.layout.display, bytes(image.value)) == (None, figures.weights(alpha=0.5).png)


def test_the_exact_distribution_has_the_derived_moments():
    values, chances = numbers.distribution(0.1, 0.3)
    assert values @ chances == pytest.approx(0.3, abs=1e-4)
    assert (values - 0.3) ** 2 @ chances == pytest.approx(0.21 * 0.1 / 1.9, rel=1e-3)


def test_the_simulated_supremum_has_its_known_values():
    # With each sample on a copy of its own, some member is right on all, and the gap is 1/2.
    assert numbers.suprema(10**5, 0.5, runs=5) == pytest.approx(0.5)
    # With one copy it is the maximum of a Brownian motion less half its end: √(2V/π) on average.
    mean = math.sqrt(2 * 0.005 / 1.995 / math.pi)
    assert numbers.suprema(1, 0.005, runs=400).mean() == pytest.approx(mean, rel=0.1)


def test_the_lower_bound_is_between_the_printed_width_and_ours():
    for h, alpha in ((1, 1e-6), (100, 0.01)):
        as_printed = printed.theorem1_width(h=h, alpha=alpha, delta=0.05)
        assert as_printed < numbers.lower_bound(h, alpha) < vcforget.width(h=h, alpha=alpha)
    rates = np.geomspace(1e-8, 0.5, 20)
    assert all([numbers.lower_bound(7, rate) for rate in rates] <= vcforget.width(h=7, alpha=rates))


def test_copying_overwrites_nothing(tmp_path, capsys):
    folder, first = tmp_path / "my book", next(iter(NOTEBOOKS))
    folder.mkdir()
    (folder / first).write_text("my notes")
    assert main(["notebooks", str(folder)]) == 0
    copied = {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}
    assert copied == {**shipped(), first: "my notes"}
    assert "kept" in capsys.readouterr().out


def test_copying_onto_a_file_is_an_error(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["notebooks", str(tmp_path / "file")]) == 2
    assert "cannot write" in capsys.readouterr().err
