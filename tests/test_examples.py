"""Every example runs, and prints what it sets out to show."""

import runpy
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"
PRINTS = {
    "quick_start": ["The answer is 1316.", "verified after 2 attempts"],
    "shadow_then_enforce": [
        "shadow: That is 1316.",
        "shadow: That is 742.",
        "logged: {'verified': 1, 'refuted': 1}",
        "enforced: That is 752.",
    ],
    "rag_chain": [
        "The company had 18,342 employees.",
        "  attempts: 2, fixed: []",
        "Growth: (8,412 - 7,486) / 7,486 = 12.37%.",
        "  attempts: 1, fixed: ['12.39']",
    ],
    "invoice": ["total 98.50 after 2 attempts"],
    "sql_agent": ["query: SELECT * FROM sales", "Total revenue is 48,200 + 31,750 + 27,900 = 107,850."],
    "streaming_chat": ["The answer is 1316.", "Sorry, I could not work that out reliably."],
    "without_langchain": ["refuted", "47 + 28 is 75, not 76", "best: The answer is 75."],
}


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.stem)
def test_example(path, capsys):
    runpy.run_path(str(path), run_name="__main__")
    assert capsys.readouterr().out.splitlines() == PRINTS[path.stem]
