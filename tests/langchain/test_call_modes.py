"""One suite over every call mode and every action."""

import json

import pytest
from guard_kit import (
    ALSO_WRONG,
    ALWAYS_SUSPECT,
    EVASIVE,
    MODES,
    NEVER_SUSPECT,
    PROBLEM,
    PROMPT,
    RIGHT,
    SUM,
    TRIVIA,
    TRIVIA_ANSWER,
    USAGE,
    WRONG,
    model,
    report,
    times,
    tool_call,
)

from carnot_guard import CarnotVerifier, VerificationError

ACTIONS = ["flag", "reject", "retry", "fix"]
A, B, C = "There are 42 left.", "There are 63 left.", "There are 84 left."

# question, replies, options, and for each action: the reply returned (None if it raises), its verdict, the calls made
STORIES = {
    "right": (SUM, [RIGHT], {}, [(RIGHT, "verified", 1)] * 3),
    "skipped": (TRIVIA, [TRIVIA_ANSWER], {}, [(TRIVIA_ANSWER, "skipped", 1)] * 3),
    "no answer": (SUM, [EVASIVE], {}, [(EVASIVE, "unchecked", 1)] * 3),
    "fixed": (SUM, [WRONG, RIGHT], {}, [(WRONG, "refuted", 1), (None, "refuted", 1), (RIGHT, "verified", 2)]),
    "never fixed": (SUM, [WRONG, ALSO_WRONG], {}, [(WRONG, "refuted", 1), (None, "refuted", 1), (None, "refuted", 3)]),
    "evaded": (SUM, [WRONG, EVASIVE], {}, [(WRONG, "refuted", 1), (None, "refuted", 1), (None, "refuted", 3)]),
    "no retries": (SUM, [WRONG, RIGHT], {"max_retries": 0}, [(WRONG, "refuted", 1), *[(None, "refuted", 1)] * 2]),
    "suspect": (PROBLEM, [A, EVASIVE], ALWAYS_SUSPECT, [(A, "suspect", 1), (None, "suspect", 1), (A, "suspect", 3)]),
    "suspect allowed": (PROBLEM, [A], {"fail_on": ["refuted"], **ALWAYS_SUSPECT}, [(A, "suspect", 1)] * 3),
    "answer required": (
        SUM,
        [EVASIVE, RIGHT],
        {"fail_on": ["refuted", "unchecked"]},
        [(EVASIVE, "unchecked", 1), (None, "unchecked", 1), (RIGHT, "verified", 2)],
    ),
    "samples agree": (PROBLEM, [A, A, B], {"samples": 3, **NEVER_SUSPECT}, [(A, "plausible", 2)] * 3),
    "samples outvote": (PROBLEM, [B, A, A], {"samples": 3, **NEVER_SUSPECT}, [(A, "plausible", 3)] * 3),
    "sample verified": (SUM, [WRONG, RIGHT], {"samples": 3}, [(RIGHT, "verified", 2)] * 3),
}


@pytest.fixture(params=MODES)
def run(request):
    return MODES[request.param]


@pytest.mark.parametrize("action", ACTIONS)
@pytest.mark.parametrize("story", STORIES)
def test_story(run, action, story):
    question, replies, options, endings = STORIES[story]
    text, verdict, calls = endings[min(ACTIONS.index(action), 2)]  # with no near slip, fix is retry
    llm, records = model(*replies), []
    chain = PROMPT | llm | CarnotVerifier(on_fail=action, sinks=[records.append], **options)
    if text is None:
        with pytest.raises(VerificationError) as refusal:
            run(chain, {"question": question})
        reply = refusal.value.response
        assert (refusal.value.verification.verdict, refusal.value.attempts) == (verdict, calls)
    else:
        reply = run(chain, {"question": question})
        assert (reply.text, reply.usage_metadata) == (text, USAGE)
        assert replies[int(reply.id.removeprefix("reply-")) - 1] == text
    assert (report(reply)["verdict"], report(reply)["attempts"], len(llm.requests)) == (verdict, calls, calls)
    assert report(reply)["total_usage"] == {key: count * calls for key, count in USAGE.items()}
    assert json.loads(json.dumps(report(reply), allow_nan=False)) == report(reply)
    assert [record.attempts for record in records] == list(range(1, calls + 1))
    assert {record.call_id for record in records} == {records[0].run_id}


@pytest.mark.parametrize("action", ACTIONS)
@pytest.mark.parametrize("before", [[], [WRONG]], ids=["first", "after a slip"])
def test_tool_turn_is_left_alone(run, action, before):
    llm = model(*(before if action in ("retry", "fix") else []), tool_call("times", a=63, b=19))
    reply = run(llm.bind_tools([times]) | CarnotVerifier(on_fail=action), SUM)
    assert reply.tool_calls[0]["args"] == {"a": 63, "b": 19}
    assert "carnot" not in reply.response_metadata
    assert all(options["tools"] == [times] for options in llm.options)


@pytest.mark.parametrize("action", ACTIONS)
def test_model_error_is_not_changed(run, action):
    error = ConnectionError("no route")
    with pytest.raises(ConnectionError) as caught:
        run(model(error) | CarnotVerifier(on_fail=action), SUM)
    assert caught.value is error


@pytest.mark.parametrize("action", ACTIONS)
def test_our_own_fault_gives_unchecked(run, action, caplog):
    def router(question):
        raise LookupError(question)

    reply = run(model(TRIVIA_ANSWER) | CarnotVerifier(on_fail=action, router=router), TRIVIA)
    assert (reply.text, report(reply)["verdict"]) == (TRIVIA_ANSWER, "unchecked")
    assert any(entry.levelname == "ERROR" for entry in caplog.records)


def test_failing_sink_changes_nothing(run, caplog):
    records = []
    reply = run(model(WRONG, RIGHT) | CarnotVerifier(sinks=[lambda record: 1 / 0, records.append]), SUM)
    assert (reply.text, [record.verdict for record in records]) == (RIGHT, ["refuted", "verified"])
    assert "ZeroDivisionError" in caplog.text


def test_disagreeing_samples_are_suspect_in_the_report_and_the_log(run):
    llm, records = model(A, B, C), []
    reply = run(llm | CarnotVerifier(samples=3, sinks=[records.append], **NEVER_SUSPECT), PROBLEM)
    assert (report(reply)["verdict"], records[-1].verdict, len(llm.requests)) == ("suspect", "suspect", 3)
    assert [[message.text for message in request] for request in llm.requests] == [[PROBLEM]] * 3
