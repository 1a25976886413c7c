"""Roll out in two steps: first only log verdicts, and once the log looks right, act on them."""

import json
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from carnot_guard import CarnotCallbackHandler, CarnotVerifier
from carnot_guard.langchain.scripted import ScriptedChatModel
from carnot_guard.sinks import JsonlSink

llm = ScriptedChatModel(replies=["That is 1316.", "That is 742.", "That is 742.", "That is 752."])

with TemporaryDirectory() as folder:
    log = Path(folder, "scores.jsonl")
    sink = JsonlSink(log)

    # Shadow mode: users get what they always got, wrong answers included.
    shadowed = llm.with_config(callbacks=[CarnotCallbackHandler(sinks=[sink])])
    for question in ["What is 47 * 28?", "What is 47 * 16?"]:
        print("shadow:", shadowed.invoke(question).text)
    print("logged:", dict(Counter(json.loads(line)["verdict"] for line in log.read_text().splitlines())))

    # Enforcing, with the same log.
    guarded = llm | CarnotVerifier(sinks=[sink])
    print("enforced:", guarded.invoke("What is 47 * 16?").text)
