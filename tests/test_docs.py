"""Every example in the README and the docs runs, and says what really happens."""

import re
from pathlib import Path

import pytest

from carnot_guard import verify

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A Python block, and the block of its output if one follows.
EXAMPLE = re.compile(r"^```python\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL)
ROW = re.compile(r"^\| (?:`(.+?)` \| )?`(.+)` \| (verified|refuted|not refuted)\b", re.MULTILINE)
LINK = re.compile(r"\]\((?!https?:)([^)#]+)")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(page.read_text())], ids=lambda page: page.name
)
def test_python_examples(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for code, output in EXAMPLE.findall(page.read_text()):
        exec(compile(code, str(page), "exec"), namespace)
        printed = capsys.readouterr().out
        assert not output or printed == output


@pytest.mark.parametrize(("prompt", "response", "verdict"), ROW.findall((ROOT / "docs/checks.md").read_text()))
def test_rows_of_the_checks_page(prompt, response, verdict):
    prompt, response = (
        text.replace("⏎", "\n").replace("\\|", "|") for text in (prompt or "Show the working.", response)
    )
    got = verify(prompt, response, skip=()).verdict
    assert got != "refuted" if verdict == "not refuted" else got == verdict


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    assert [link for link in LINK.findall(page.read_text()) if not (page.parent / link).exists()] == []
