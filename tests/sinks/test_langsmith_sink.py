import copy
import json
import pickle
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4

import pytest
from langchain_core.output_parsers import StrOutputParser
from langchain_core.runnables import RunnableLambda
from langchain_core.tracers import LangChainTracer
from langsmith import Client

from carnot_guard import CarnotCallbackHandler, CarnotVerifier, verify
from carnot_guard.langchain.scripted import ScriptedChatModel
from carnot_guard.sinks import LangSmithSink, deliver, langsmith

WRONG = verify("What is 47 + 28?", "The answer is 76.")
PROJECT, RUN = str(uuid4()), str(uuid4())


class LangSmith(BaseHTTPRequestHandler):
    def do_GET(self):
        if not self.path.startswith("/sessions"):
            self.reply(200, {})
        elif self.server.lookups_to_miss:
            self.server.lookups_to_miss -= 1
            self.reply(200, [])
        else:
            self.reply(200, [{"id": PROJECT, "tenant_id": PROJECT, "reference_dataset_id": None}])

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.open.wait(30)
        (self.server.feedback if "feedback" in self.path else self.server.runs).append(body)
        self.reply(self.server.status, {})

    def do_PATCH(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.reply(200, {})

    def reply(self, status, body):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def server(monkeypatch):
    from langsmith.utils import get_env_var

    with ThreadingHTTPServer(("127.0.0.1", 0), LangSmith) as server:
        server.feedback, server.status, server.lookups_to_miss, server.open = [], 200, 0, threading.Event()
        server.runs = []
        server.open.set()
        monkeypatch.setenv("LANGSMITH_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("LANGSMITH_API_KEY", "test")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        get_env_var.cache_clear()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.open.set()
        server.shutdown()
    get_env_var.cache_clear()


@pytest.mark.parametrize("include_text", [False, True])
def test_feedback_on_the_run(server, include_text):
    sink = copy.deepcopy(pickle.loads(pickle.dumps(LangSmithSink(include_text=include_text))))
    deliver(WRONG, [sink], run_id=RUN)
    assert sink.flush(30)
    [sent] = server.feedback
    expected = {"run_id": RUN, "session_id": PROJECT, "key": "carnot_guard", "value": "refuted", "score": 0}
    assert sent.items() >= expected.items()
    assert sent["extend_trace_retention"] is False
    assert sent.get("comment") == (WRONG.reason if include_text else None)


@pytest.mark.parametrize("method", ["invoke", "stream"])
@pytest.mark.parametrize(
    "build",
    [
        lambda llm, sink: llm | CarnotVerifier(sinks=[sink]),
        lambda llm, sink: llm | StrOutputParser() | CarnotVerifier(sinks=[sink]),
        lambda llm, sink: RunnableLambda(llm.invoke) | CarnotVerifier(sinks=[sink]),
        lambda llm, sink: (llm | StrOutputParser()).with_config(callbacks=[CarnotCallbackHandler(sinks=[sink])]),
    ],
    ids=["model", "sequence", "lambda", "handler"],
)
def test_feedback_goes_to_the_sampled_traces_alone(server, build, method):
    client = Client(auto_batch_tracing=False, tracing_sampling_rate=0.5)
    sink = LangSmithSink(client)
    chain = build(ScriptedChatModel(replies=["75"]), sink)
    for _ in range(12):
        list(getattr(chain, method)("What is 47 + 28?", {"callbacks": [LangChainTracer(client=client)]}))
    assert sink.flush(30)
    traced = {(run["id"], run["trace_id"]) for run in server.runs if run["run_type"] == "llm"}
    assert {(sent["run_id"], sent["trace_id"]) for sent in server.feedback} == traced


def test_a_stalled_server_holds_no_caller_and_the_queue_is_bounded(server, monkeypatch, caplog):
    monkeypatch.setattr(langsmith, "MAX_PENDING", 5)
    server.open.clear()
    sink = LangSmithSink()
    for _ in range(20):
        deliver(WRONG, [sink], run_id=RUN)
    assert (server.feedback, sink.flush(0)) == ([], False)
    server.open.set()
    assert sink.flush(30)
    dropped = [record for record in caplog.records if record.exc_info]
    assert len(dropped) == 20 - len(server.feedback) >= 11


def test_a_refusal_is_logged_and_later_feedback_is_sent(server, caplog):
    sink = LangSmithSink()
    for server.status in (400, 200):
        deliver(WRONG, [sink], run_id=RUN)
        assert sink.flush(30)
    assert len(server.feedback) == 2
    assert caplog.text.count("did not take the feedback") == 1


def test_a_new_project_is_waited_for(server):
    server.lookups_to_miss = 1
    sink = LangSmithSink()
    deliver(WRONG, [sink], run_id=RUN)
    assert sink.flush(30)
    assert [sent["session_id"] for sent in server.feedback] == [PROJECT]


def test_a_script_sends_its_feedback_before_it_exits(server):
    script = f"""from carnot_guard.sinks import LangSmithSink, Record
LangSmithSink()(Record(verdict="skipped", domain="factual", run_id="{RUN}"))"""
    subprocess.run([sys.executable, "-c", script], check=True)
    assert [sent["value"] for sent in server.feedback] == ["skipped"]
