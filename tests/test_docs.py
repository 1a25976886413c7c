"""Every example in the README and the docs runs, and says what really happens."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from openai_kit import serving

from carnot_guard import fix
from carnot_guard.claims.catalogue import RULES
from carnot_guard.conversation import read_conversation
from carnot_guard.pipeline import Judge

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
# A Python block, and the block of its output if one follows.
EXAMPLE = re.compile(r"^```python\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL)
TABLE = re.compile(r"^(\|.*)\n\|[-|]+\n((?:\|.*\n)+)", re.MULTILINE)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")
REFUTED = "A response that it refutes"


def run_examples(page, capsys):
    namespace = {"__name__": "__main__"}
    for code, output in EXAMPLE.findall(page.read_text()):
        exec(compile(code, str(page), "exec"), namespace)
        printed = capsys.readouterr().out
        assert not output or printed == output


def cells_of(line):
    cells = (cell.strip().strip("`") for cell in re.split(r"(?<!\\)\|", line)[1:-1])
    return [cell.replace("⏎", "\n").replace("\\|", "|") for cell in cells]


def rows_of(page, *headings):
    """The rows of a page's tables that have these headings, each as a dict."""
    tables = [(cells_of(head), body) for head, body in TABLE.findall((ROOT / page).read_text())]
    rows = [
        dict(zip(head, cells_of(line), strict=True))
        for head, body in tables
        if set(headings) <= set(head)
        for line in body.splitlines()
    ]
    assert rows, f"{page} has no table headed {headings}"
    return rows


def each_row(page, *headings):
    return pytest.mark.parametrize("row", rows_of(page, *headings), ids=lambda row: row[headings[0]][:40])


def prompt_of(row):
    return row.get("Prompt") or "Show the working."


def judged(prompt, response, **options):
    return Judge(**options).verify_or_raise(read_conversation(prompt), response)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page != README and EXAMPLE.search(page.read_text())], ids=lambda page: page.name
)
def test_python_examples(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    run_examples(page, capsys)


def test_the_readme_with_a_server_that_plays_the_models_part(monkeypatch, capsys):
    with serving() as server:
        server.replies[:] = re.findall(r"^  model, \w+: (.*)", README.read_text(), re.MULTILINE)
        for name in ("OPENAI_BASE_URL", "OPENAI_API_BASE"):
            monkeypatch.setenv(name, server.url)
        monkeypatch.setenv("OPENAI_API_KEY", "none")
        run_examples(README, capsys)
        assert len(server.requests) == len(server.replies) == 5


@pytest.mark.parametrize(
    "row",
    rows_of("docs/checks.md", "Response", "Verdict") + rows_of("CHANGELOG.md", "Response", "Verdict"),
    ids=lambda row: row["Response"][:40],
)
def test_verdicts(row):
    result, verdict = judged(prompt_of(row), row["Response"]), row["Verdict"].partition(":")[0]
    if verdict == "holds":
        assert {check.ok for check in result.checks if check.rule != "trace"} == {True}
    elif verdict == "not refuted":
        assert result.verdict not in ("refuted", "verified", "skipped")
    else:
        assert result.verdict == verdict


@each_row("docs/checks.md", "Because", "Response")
def test_claims_that_are_left_alone(row):
    result = judged(prompt_of(row), row["Response"])
    assert [each.because for each in result.abstentions] == [row["Because"]]
    assert result.verdict != "refuted"


@each_row("docs/figures.md", "Response", "Source", "Status")
def test_traced_figures(row):
    result = judged("Summarise it.", row["Response"], sources=[row["Source"]])
    assert [figure.status for figure in result.figures] == [row["Status"].partition(":")[0]]


@each_row("docs/figures.md", "Response", "Fixed")
def test_fixes(row):
    assert str(fix(prompt_of(row), row["Response"])) == row["Fixed"]


@each_row("docs/rules.md", "Rule", "Prompt", REFUTED)
def test_each_rule_refutes_its_example(row):
    result = judged(row["Prompt"], row[REFUTED], skip=())
    assert result.verdict == "refuted"
    assert row["Rule"] in [check.rule for check in result.checks if not check.ok]


def test_every_rule_is_listed():
    never_refutes = re.findall(r"^`([a-z-]+)` .*It never refutes", (ROOT / "docs/rules.md").read_text(), re.MULTILINE)
    listed = [row["Rule"] for row in rows_of("docs/rules.md", "Rule", REFUTED)] + never_refutes
    assert sorted(listed) == sorted(rule.name for rule in RULES)


def test_the_guide_to_adding_a_rule_works_when_followed(tmp_path):
    guide = (ROOT / "docs/architecture.md").read_text()
    shutil.copytree(ROOT / "carnot_guard", tmp_path / "carnot_guard")
    for name, code in re.findall(r"^```py\n# (\S+)\n(.*?)^```", guide, re.MULTILINE | re.DOTALL):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(code)
    catalogue = tmp_path / "carnot_guard/claims/catalogue.py"
    for diff in re.findall(r"^```diff\n(.*?)^```", guide, re.MULTILINE | re.DOTALL):
        lines = diff.splitlines(keepends=True)
        before, after = "".join(line[1:] for line in lines if line[0] == " "), "".join(line[1:] for line in lines)
        assert catalogue.read_text().count(before) == 1
        catalogue.write_text(catalogue.read_text().replace(before, after))
    environment = {**os.environ, "PYTHONPATH": str(tmp_path), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-q", "tests/claims/test_areas.py"]
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    links = [(page.parent / path if path else page, anchor) for path, anchor in LINK.findall(page.read_text())]
    assert [path.name for path, _ in links if not path.exists()] == []
    assert [(path.name, anchor) for path, anchor in links if anchor and anchor not in anchors_of(path)] == []
