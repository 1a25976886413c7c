import json
import random
import shutil

import pytest
import sample_log
from playwright.sync_api import sync_playwright
from typer.testing import CliRunner

from carnot_guard import Check, Verification
from carnot_guard.cli import app
from carnot_guard.conversation import read_conversation
from carnot_guard.files import RowReader
from carnot_guard.report import render, summarise
from carnot_guard.results import Origin, TracedFigure
from carnot_guard.sinks import Record
from carnot_guard.sinks.record import Text

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
MARKUP = """"'></div></style></script><!--<script>document.title = 1</script><img src=x>{{ 7 * 7 }}\r\n&amp;"""
SHOWN = "article:not([hidden])"

MEASURE = """() => {
  const all = query => [...document.querySelectorAll(query)], box = node => node.getBoundingClientRect();
  const dates = all(".dates span").map(box).filter(b => b.width), line = box(all(".threshold")[0]).left;
  return {
    overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    crowded: dates.some((date, n) => n && date.left < dates[n - 1].right),
    spilling: all(".periods li").some(item => item.scrollWidth > item.clientWidth + 1),
    columns: all("#time .column").map(column => [...column.children].reduce((sum, i) => sum + box(i).height, 0)),
    misplaced: all("#thresholds .plot .suspect").some(i => box(i.parentNode).right < line - 1),
  };
}"""


@pytest.fixture(scope="module")
def browser():
    if not BROWSER:
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens the report of some records. The page may fetch nothing, and may raise no error."""
    context, complaints = browser.new_context(offline=True), []

    def opened(records):
        (tmp_path / "log").write_bytes(b"".join(record.to_line() for record in records))
        (tmp_path / "report.html").write_text(render(summarise([tmp_path / "log"])), "utf-8")
        page, address = context.new_page(), (tmp_path / "report.html").as_uri()
        page.on("request", lambda request: request.url == address or complaints.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error))
        page.goto(address)
        return page

    yield opened
    context.close()
    assert complaints == []


@pytest.fixture(scope="module")
def month():
    return list(sample_log.records(4000))


def hostile():
    span = (0, len(MARKUP))
    check = Check(ok=False, claim=MARKUP, stated=MARKUP, expected=MARKUP, span=span, rule=MARKUP)
    source = Origin(document=MARKUP, stated=MARKUP, span=span, label=MARKUP)
    figure = TracedFigure(stated=MARKUP, span=span, status="false", source=source, formula=MARKUP)
    verification = Verification(verdict="refuted", domain="other", reason=MARKUP, checks=[check], figures=[figure])
    call = {"role": "assistant", "content": "", "tool_calls": [{"id": "1", "name": "f", "args": {"x": MARKUP}}]}
    prompt = [("system", MARKUP), ("user", MARKUP * 30), call, {"role": "tool", "tool_call_id": "1", "content": MARKUP}]
    text = Text(prompt, MARKUP + "9" * 600, [MARKUP], whole=True)
    return Record.of(verification, text, id="x" * 300, model=MARKUP, time=None), text


def download(page, path):
    with page.expect_download() as started:
        page.click("#download")
    started.value.save_as(path)
    return path


def test_the_page_fits_any_width_and_its_charts_are_true(opened, month):
    page = opened([*month, hostile()[0]])
    page.select_option("[name=day]", "no date")
    page.evaluate("document.querySelectorAll('article:not([hidden]) details').forEach(each => each.open = true)")
    for width in (320, 390, 800, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        measured = page.evaluate(MEASURE)
        columns = measured.pop("columns")
        assert measured == {"overflow": 0, "crowded": False, "spilling": False, "misplaced": False}, width
        assert len(columns) == 30
        assert 16 <= columns.index(max(columns)) < 21  # The sample's bad week.


def test_every_failed_answer_can_be_reached_and_filtered(opened, month):
    page, failed = opened(month), [record for record in month if record.failed]
    assert page.locator(SHOWN).count() == 20
    page.click("#all")
    assert page.locator(SHOWN).count() == len(failed)
    filters = [
        ("verdict", "refuted", lambda record: record.verdict == "refuted"),
        ("model", "sample-small", lambda record: record.model == "sample-small"),
        ("rule", "equation", lambda record: "equation" in record.false_by_rule),
        ("day", "2026-06-18", lambda record: record.time.day == 18),
    ]
    for name, value, keeps in filters:
        page.select_option(f"[name={name}]", value)
        failed = list(filter(keeps, failed))
        assert f" of {len(failed)} with" in page.inner_text("#showing")
    assert sorted(page.locator(f"{SHOWN} .id").all_inner_texts()) == sorted(record.run_id for record in failed) != []


def test_paper_shows_the_figures_and_no_controls(opened, month):
    page = opened(month)
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator(".periods li:visible").count() == 30
    assert "from question (seats)" in page.locator(SHOWN).first.inner_text()
    assert page.locator("select:visible, button:visible").count() == 0


def test_logged_text_stays_text_and_comes_back_whole(opened, tmp_path):
    record, text = hostile()
    page = opened([record])
    assert (page.title(), page.locator("script, img, link, iframe, [src], [href]").count()) == ("Arithmetic report", 1)
    assert (page.text_content(".prompt"), page.text_content("article mark")) == (MARKUP * 30, MARKUP)
    page.click("button[value=unfair]")
    page.reload()
    [row] = RowReader([download(page, tmp_path / "marks.jsonl")])
    assert (row.prompt, row.response, row.sources) == (read_conversation(text.prompt), text.response, (MARKUP,))
    assert row.cell("correct") == "true"
    page.click("button[value=unfair]")
    assert page.is_disabled("#download")


def test_evaluate_and_train_read_the_marks(opened, tmp_path):
    rng, records = random.Random(0), []
    for number in range(300):
        boxes, each = rng.randint(12, 900), rng.randint(12, 90)
        prompt = f"Shop {number} has {boxes} boxes with {each} mugs in each. How many mugs does it have?"
        response = f"It has {boxes} × {each} = {boxes * each} mugs." if number % 2 else f"It has {boxes * each + 70}."
        records.append(Record(verdict="suspect", domain="arithmetic", prompt=prompt, response=response))
    page = opened(records)
    page.click("#all")
    page.evaluate("""document.querySelectorAll("article").forEach(article =>
        article.querySelector(`[value=${article.textContent.includes("×") ? "unfair" : "fair"}]`).click())""")
    assert page.inner_text("#marked") == "Marked: 150 fair, 150 unfair."
    marks = str(download(page, tmp_path / "marks.jsonl"))
    figures = json.loads(CliRunner().invoke(app, ["evaluate", marks, "--json"]).stdout)["guard"]
    assert (figures["right"], figures["wrong"], figures["false_alarm_rate"]["value"]) == (150, 150, 0)
    trained = CliRunner().invoke(app, ["train", marks, "-o", str(tmp_path / "model")])
    assert (trained.exit_code, "300 with their own label" in trained.stdout) == (0, True), trained.output
