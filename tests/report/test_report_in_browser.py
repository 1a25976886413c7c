import html
import json
import os
import re
import shutil
import subprocess

import pytest
import sample_log

from carnot_guard import Check
from carnot_guard.report import render, summarise
from carnot_guard.sinks import Record

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --allow-file-access-from-files --dump-dom"""
MARKUP = """"'></div></style><script>document.title = 1</script><img src=x>{{ 7 * 7 }}"""
WIDTHS = [320, 390, 800, 1280]

# The report runs no script, so a page around it does the measuring. Frames can also be narrower than a window.
MEASURE = """<script>
onload = () => document.body.textContent = JSON.stringify([...document.body.children].map(frame => {
  const page = frame.contentDocument, all = query => [...page.querySelectorAll(query)];
  const box = node => node.getBoundingClientRect(), plot = box(all("#scores .plot")[0]);
  const dates = all(".dates span").map(box).filter(b => b.width);
  return {
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    active: all("script, img, link, iframe, [src], [href]").length,
    columns: all("#time .column").map(column => [...column.children].reduce((sum, i) => sum + box(i).height, 0)),
    crowded: dates.some((date, n) => n && date.left < dates[n - 1].right),
    threshold: (box(all(".threshold")[0]).left - plot.left) / plot.width,
    worst: [".prompt", "mark", "ins", ".reason"].map(query => all("article " + query)[0].textContent),
  };
}))</script>"""


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    if not BROWSER:
        pytest.skip("needs chromium on PATH")
    folder = tmp_path_factory.mktemp("report")
    sample_log.write(folder / "month", calls=6000)
    check = Check(ok=False, claim=MARKUP, stated=MARKUP, expected=MARKUP, span=(0, len(MARKUP)))
    texts = dict.fromkeys(["id", "model", "prompt", "reason"], MARKUP) | {"response": MARKUP + "9" * 600}
    record = Record(verdict="refuted", domain="other", false_claims=9, checks=(check,), **texts)
    (folder / "markup").write_bytes(record.to_line())
    (folder / "report.html").write_text(render(summarise([folder / "month", folder / "markup"])), "utf-8")
    frames = "".join(f'<iframe src="report.html" width="{width}"></iframe>' for width in WIDTHS)
    (folder / "frames.html").write_text(MEASURE + frames)
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [
        BROWSER,
        *FLAGS.split(),
        *as_root,
        f"--user-data-dir={folder}/profile",
        (folder / "frames.html").as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    return dict(zip(WIDTHS, json.loads(html.unescape(re.search("<body>(.*)</body>", dom)[1])), strict=True))


@pytest.mark.parametrize("width", WIDTHS)
def test_the_page_fits_and_its_charts_are_true(measured, width):
    page = measured[width]
    assert (page["overflow"], page["crowded"]) == (0, False)
    assert page["threshold"] == pytest.approx(0.354, abs=0.005)
    assert len(page["columns"]) == 30
    assert 16 <= page["columns"].index(max(page["columns"])) < 21  # The sample's bad week.


def test_logged_text_stays_text(measured):
    assert (measured[1280]["active"], measured[1280]["worst"]) == (0, [MARKUP] * 4)
