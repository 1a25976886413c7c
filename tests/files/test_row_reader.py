import csv
import gzip
import io
import json
import random
from datetime import datetime

import duckdb
import openpyxl
import pytest

from carnot_guard.files import BadRow, Columns, FileError, RowReader, formats

HEADER = ["id", "prompt", "response"]
ROWS = [("007", 'What is 1,500 + 2?\nSay "just" the sum; thanks', "1,502"), ("8", "| a | b |, 3 × 0.5", "1.50")]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
JSONL = "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in OBJECTS)


def table(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(name, content, *options):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return [plain(row) for row in RowReader([name], *options)]

    return read


def plain(row):
    return str(row) if isinstance(row, BadRow) else (row.id, row.prompt.question, row.response)


SAME_ROWS = {
    "clean.csv": table(),
    "unix.csv": table(lineterminator="\n"),
    "old-mac.csv": table(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "bom.csv": "\ufeff" + table(quoting=csv.QUOTE_ALL),
    "semicolons.csv": table(delimiter=";"),
    "tabs.tsv": table(delimiter="\t"),
    "pipes.txt": table(delimiter="|"),
    "sep.csv": "sep=;\r\n" + table(delimiter=";"),
    "title.csv": "[Export] May, June, July, all\n\n" + table(delimiter=";"),
    "title-like-a-column.csv": "Conversations,,\n" + table(),
    "empty-rows.csv": table([[], HEADER, ["", "", ""], ROWS[0], [" "], ROWS[1], []]),
    "joined.csv": table([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "trailing-separator.csv": table([[*row, ""] for row in (HEADER, *ROWS)]),
    "synonyms.CSV": table([[" ID", "Question ", "Model Output"], *ROWS]),
    "gzipped.csv.gz": gzip.compress(table().encode(), mtime=0),
    "clean.jsonl": JSONL,
    "windows.jsonl": "\ufeff" + JSONL.replace("\n", "\r\n\r\n"),
    "commas.jsonl": JSONL.replace("\n", ",\n"),
    "numbers.jsonl": JSONL.replace('"8"', "8").replace('"1.50"', "1.50"),
    "gzipped.jsonl.gz": gzip.compress(JSONL.encode(), mtime=0),
    "no-suffix": JSONL,
    "spaced.log": JSONL.replace('{"', '{ "'),
    "lines.json": JSONL,
    "array.json": "\ufeff" + json.dumps(OBJECTS),
    "indented.json": json.dumps(OBJECTS, indent=2),
    "indented-objects.json": "\n".join(json.dumps(item, indent=2) for item in OBJECTS),
}


@pytest.mark.parametrize("name", SAME_ROWS)
def test_every_way_of_saving_gives_the_same_rows(read, name):
    assert read(name, SAME_ROWS[name]) == ROWS


@pytest.mark.parametrize("name", ["semicolons.csv", "gzipped.jsonl.gz", "indented.json"])
def test_standard_input(monkeypatch, name):
    content = SAME_ROWS[name]
    stream = io.BytesIO(content.encode() if isinstance(content, str) else content)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(stream))
    assert [plain(row) for row in RowReader(["-"])] == ROWS


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_named_encoding(read, encoding):
    assert read("rows.csv", table().encode(encoding), None, encoding) == ROWS


def test_parquet(read):
    duckdb.sql("""COPY (SELECT 7 AS "Id", 1.50::DECIMAL(4, 2) AS response, now() AS time,
        [{role: 'user', content: 'What is 3 / 2?'}] AS messages) TO 'a[1].parquet'""")
    duckdb.sql("COPY (SELECT 'another' AS prompt, 'file' AS response) TO 'a1.parquet'")
    assert read("a[1].parquet", None) == [("7", "What is 3 / 2?", "1.50")]


@pytest.mark.parametrize("seed", range(10))
def test_any_text_survives_any_format_and_buffer_size(read, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(formats, "_CHUNK", rng.randint(20, 90))
    rows = [
        (str(n), *("x" + "".join(rng.choices('a1 ,;\t|"\n\r[]{}\\×\u2028', k=30)) for _ in "pr")) for n in range(130)
    ]
    objects = [dict(zip(HEADER, row, strict=True)) for row in rows]
    assert read("a.csv", table([HEADER, *rows], delimiter=rng.choice(",;\t|"))) == rows
    assert read("a.json", json.dumps(objects, indent=rng.choice([None, 1]))) == rows
    assert read("a.jsonl", "\n".join(json.dumps(item, ensure_ascii=False) for item in objects)) == rows


def test_a_long_cell(read):
    assert read("a.csv", table([HEADER, ("1", "p", "r\n" * 600_000)])) == [("1", "p", "r\n" * 600_000)]


@pytest.mark.parametrize(
    ("name", "bad", "message"),
    [
        ("a.jsonl", b'{"prompt": "cut', "a.jsonl:3: not valid JSON"),
        ("a.jsonl", b"[" * 100_000, "a.jsonl:3: not valid JSON"),
        ("a.jsonl", b"null", "a.jsonl:3: not a JSON object"),
        ("a.jsonl", b'{"prompt": "p"}', "a.jsonl:3: no response column"),
        ("a.jsonl", b'{"prompt": "p", "response": null}', "a.jsonl:3: the response is missing"),
        ("a.jsonl", b'{"messages": [{"role": "user", "content": "p"}]}', "a.jsonl:3: no response"),
        ("a.jsonl", b'{"messages": [{"role": "ai", "tool_calls": [1]}]}', "a.jsonl:3: the messages are not"),
        ("a.jsonl", b'{"prompt": "2 \xd7 3", "response": "6"}', "a.jsonl:3: not UTF-8 text"),
        ("a.csv", b"1,What is 1,500 + 1?,1501", "a.csv:5: 4 cells under 3 columns"),
        ("a.csv", b"1,only a prompt", "a.csv:5: the response is missing"),
        ("a.csv", b'1,"a" b,c', "a.csv:5: unbalanced quotes"),
        ("a.csv", b'1,a,"never closed', "a.csv:5: unbalanced quotes"),
        ("a.jsonl", b'{"prompt": {"0": "p"}, "response": "r"}', "a.jsonl:3: the prompt is an object"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_row_is_placed_and_the_rest_go_on(read, name, bad, message):
    before, after = (JSONL, JSONL) if name == "a.jsonl" else (table(), table(ROWS))
    rows = read(name, before.encode() + bad + b"\n" + after.encode())
    assert rows.pop(2).startswith(message)
    assert rows == ROWS * 2


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("absent.csv", None, "No such file"),
        ("a.csv", "foo;bar\n1;2\n", r"no prompt column \(found: foo, bar\); name it with --prompt-column"),
        ("a.csv", "Title\n\nprompt;bar\n1;2\n", r"no response column \(found: prompt, bar\)"),
        ("a.csv", "prompt,response,Response\n1,2,3\n", "two columns are named 'response'"),
        ("a.jsonl", '{"prompt": "p", "text": "r"}', "--response-column"),
        ("a.csv", table().encode("utf-16"), "--encoding"),
        ("a.xlsx", b"PK\x03\x04...", "not readable as a workbook"),
        ("a.parquet", b"PAR1...", "not readable as Parquet"),
        ("a.jsonl.gz", gzip.compress(JSONL.encode(), mtime=0)[:-12], "cut short"),
        ("a.json", json.dumps(OBJECTS)[:-9], "a.json#2: not valid JSON"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_unusable_file_names_the_cause(read, name, content, message):
    with pytest.raises(FileError, match=message):
        read(name, content)


def test_open_quotes_cost_only_their_own_rows(read):
    rows = read("a.csv", 'id,prompt,response\n1,p,"r\n2,p,r\n3,p,"r\n4,p,r\n5,p,r\n')
    assert [row[:7] if isinstance(row, str) else row[0] for row in rows] == ["a.csv:2", "2", "a.csv:4", "4", "5"]


def test_a_file_named_twice_is_read_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.jsonl").write_text(JSONL, "utf-8")
    assert list(map(plain, RowReader(["a.jsonl", tmp_path / "a.jsonl"]))) == ROWS


def test_a_bad_second_file_is_found_before_any_work(tmp_path):
    (tmp_path / "a.jsonl").write_text(JSONL, "utf-8")
    with pytest.raises(FileError, match="absent"):
        next(iter(RowReader([tmp_path / "a.jsonl", tmp_path / "absent"])))


USER, ASSISTANT = {"role": "user", "content": "q"}, {"role": "assistant", "content": "a"}
COMPLETION = {"model": "m", "created": 1780000000, "choices": [{"message": ASSISTANT}]}
GEMINI = [{"role": role, "parts": [{"text": text}]} for role, text in [("user", "q"), ("model", "a")]]
BLOCKS = [{"type": "reasoning", "text": "hidden"}, {"type": "output_text", "text": "a"}]


@pytest.mark.parametrize(
    "item",
    [
        {"Question": "q", "Answer": "a"},
        {"question": "q", "answer": "reference", "completion": "a"},
        {"instruction": "q", "input": "", "output": "a"},
        {"messages": [{"role": "user", "content": "earlier"}, {"role": "assistant", "content": "b"}, USER, ASSISTANT]},
        {"messages": [USER, ASSISTANT], "answer": "reference"},
        {"messages": [USER, ASSISTANT], "prompt": None, "response": None},
        {"messages": None, "prompt": "q", "response": "a"},
        {"messages": json.dumps([USER, ASSISTANT])},
        {"messages": str([USER, ASSISTANT])},
        {"inputs": {"Question": "q"}, "outputs": {"answer": "a"}},
        {"inputs": {"messages": [USER]}, "outputs": {"messages": [USER, ASSISTANT]}},
        {"prompt": "q", "response": {"model": "m", "message": ASSISTANT}},
        {"messages": [USER], "response": ASSISTANT},
        {"prompt": [USER], "completion": [ASSISTANT]},
        {"messages": [USER, {"role": "assistant", "content": BLOCKS}]},
        {
            "messages": [
                {"type": kind, "data": {"type": kind, "content": c}} for kind, c in [("human", "q"), ("ai", "a")]
            ]
        },
        {"conversations": [{"from": "human", "value": "q"}, {"from": "gpt", "value": "a"}]},
        {"request": {"messages": [USER]}, "response": COMPLETION},
        {"request": json.dumps({"messages": [USER]}), "response": json.dumps(COMPLETION)},
        {"request": {"input": "q", "prompt": {"id": "pmpt_1"}, "conversation": "conv_1"}, "response": "a"},
        {"request": {"contents": [GEMINI[0]]}, "response": {"candidates": [{"content": GEMINI[1]}]}},
        {"contents": GEMINI},
        {"messages": [USER], "response": {"output": {"message": {"role": "assistant", "content": [{"text": "a"}]}}}},
        {"User": "ann", "Message": "q", "Reply": "a"},
        {"User": "q", "Assistant": "a"},
        {"Conversation": "Ticket 1", "Question": "q", "Response": "a"},
        {"Conversation": "q", "Response": "a"},
        {"inputs.question": "q", "outputs.answer": "a"},
        {"inputs": {"prompts": ["q"]}, "outputs": {"generations": [[{"text": "a"}]]}},
        {"inputs": {"messages": [["user", "q"]]}, "outputs": {"output": ASSISTANT}},
        {"input": json.dumps([USER]), "output": json.dumps(ASSISTANT)},
        {"input": '{"question": "q"}', "output": '{"answer": "a"}'},
        {"input": '{"args": ["q"], "kwargs": {}}', "output": "a"},
        {"input": {"args": [], "kwargs": {"question": "q", "limit": 3}}, "output": "a"},
        {"input": "q", "response": {"output": [{"type": "reasoning"}, {"type": "message", "content": BLOCKS}]}},
    ],
)
def test_shapes_of_a_conversation(read, item):
    assert read("a.jsonl", json.dumps(item)) == [("a.jsonl:1", "q", "a")]


@pytest.mark.parametrize(
    "text",
    ['{"answer": 5, "working": "2 + 3"}', '[{"from": "Oslo", "value": 5}]', '{"user": "ann"}', '"Quoted"', "[1]"],
)
def test_json_that_a_user_or_a_model_wrote_stays_text(read, text):
    assert read("a.jsonl", json.dumps({"id": "1", "prompt": text, "response": text})) == [("1", text, text)]


def test_a_chains_other_inputs_are_given_figures_and_a_requests_settings_are_not(tmp_path):
    items = [{"question": "q", "table": "fee 7"}, {"model": "m", "messages": [USER], "max_tokens": 7}]
    (tmp_path / "a.json").write_text(json.dumps([{"inputs": item, "outputs": "a"} for item in items]))
    given = [[turn.text for turn in row.prompt.before] for row in RowReader([tmp_path / "a.json"])]
    assert given == [["table: fee 7"], []]


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    book.create_sheet("Empty")
    when = datetime(2026, 6, 1, 9, 30)
    sheets = {
        "May": [[], [None, "Chats"], [None, *HEADER], *([None, *row] for row in ROWS)],
        "June": [[*HEADER, "Time"], [9, "Add them", 0.1 + 0.2, when]],
    }
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    reader = RowReader([tmp_path / "a.xlsx"])
    rows = list(reader)
    assert list(map(plain, rows)) == [*ROWS, ("9", "Add them", "0.3")]
    assert (rows[0].where.endswith("a.xlsx[May]:4"), rows[2].cell("time")) == (True, when.isoformat())
    assert [sheet[-13:] for sheet in reader.unread_sheets] == ["a.xlsx[Sheet]"]


def test_parquet_text_stored_as_bytes(read):
    duckdb.sql(r"COPY (SELECT 'p' AS prompt, encode('2 × 3') AS response, '\xFF'::BLOB AS image) TO 'a.parquet'")
    assert read("a.parquet", None) == [("a.parquet#1", "p", "2 × 3")]


def test_context_and_tool_results_stay_with_the_prompt(tmp_path):
    item = {"system": "s", "messages": [USER, {"role": "tool", "content": "t"}, ASSISTANT]}
    (tmp_path / "a.jsonl").write_text(json.dumps(item))
    [row] = RowReader([tmp_path / "a.jsonl"])
    assert [turn.text for turn in row.prompt.before + row.prompt.after] == ["s", "t"]


def test_named_columns_win(read):
    columns = Columns(prompt="Frage", response="antwort", id="Nr.")
    assert read("a.csv", "Nr.;prompt;FRAGE;Antwort\n1;x;q;a\n", columns) == [("1", "q", "a")]


def test_other_columns_and_triples(tmp_path):
    items = [{"prompt": "q", "response": "a", "Correct": 0}, {"question": "q", "right": 4, "wrong": 5, "questionId": 9}]
    (tmp_path / "a.json").write_text(json.dumps(items))
    rows = RowReader([tmp_path / "a.json"], Columns(triples=True))
    found = [(row.response, row.cell("label", "correct"), row.cell("question_id")) for row in rows]
    assert found == [("a", "0", None), ("4", "true", "9"), ("5", "false", "9")]


def request(key, question):
    return {"custom_id": key, "method": "POST", "body": {"messages": [{"role": "user", "content": question}]}}


def result(key, status=200):
    return {
        "id": "batch_req_1",
        "custom_id": key,
        "response": {"status_code": status, "body": COMPLETION},
        "error": None,
    }


@pytest.mark.parametrize("names", [("in", "out"), ("out", "in")])
def test_a_batch_is_joined_by_custom_id(tmp_path, monkeypatch, names):
    monkeypatch.chdir(tmp_path)
    expired = {"custom_id": "d", "response": None, "error": {"code": "batch_expired"}}
    files = {
        "in": [*(request(key, key * 2) for key in "abcdef"), request("f", "another")],
        "out": [result("b"), result("a"), result("c", 500), expired, result("f"), result("z")],
    }
    for name, items in files.items():
        (tmp_path / name).write_text("\n".join(map(json.dumps, items)))
    rows = list(RowReader(names))
    assert [plain(row) for row in rows] == [
        ("b", "bb", "a"),
        ("a", "aa", "a"),
        'out:3: the request "c" failed, so there is no response',
        'out:4: the request "d" failed, so there is no response',
        'out:5: several requests have custom_id "f"; audit each batch on its own',
        """out:6: no request has custom_id "z"; give the batch's input file too""",
        """in:5: no result has custom_id "e"; give the batch's output file too""",
    ]
    assert rows[0].cell("model") == "m"


@pytest.mark.parametrize(
    ("sources", "texts"),
    [
        ("Seat: $49", ("Seat: $49",)),
        (["Seat: $49", None], ("Seat: $49",)),
        ([{"page_content": "Seat: $49", "metadata": {"page": 12}}], ("Seat: $49",)),
        ([{"title": "Seat", "text": "$49"}], ('{"title": "Seat", "text": "$49"}',)),
        ({"seat": "$49"}, ('{"seat": "$49"}',)),
        ('{"seat": "$49"}', ('{"seat": "$49"}',)),
        (None, ()),
    ],
)
def test_no_source_of_a_row_is_dropped(tmp_path, sources, texts):
    (tmp_path / "a.jsonl").write_text(json.dumps({"prompt": "p", "response": "r", "sources": sources}))
    [row] = RowReader([tmp_path / "a.jsonl"])
    assert row.sources == texts
