"""What must hold of any exchange. The fuzzer and the seeded test share it."""

from carnot_guard.examiner import Examiner
from carnot_guard.pipeline import Judge

JUDGE = Judge(skip=())


def check_invariants(conversation, response):
    """With the safety net off, so that an error of ours is raised and not turned into `unchecked`."""
    result = JUDGE.verify_or_raise(conversation, response)
    result.model_dump_json()
    assert all(0 <= start < end <= len(response) for start, end in (check.span for check in result.checks))
    assert all(response[slice(*figure.span)] == figure.stated for figure in result.figures)
    assert result.verdict != "refuted" or not all(check.ok for check in result.checks)

    examiner = Examiner(JUDGE, conversation, strict=True)
    fixed = examiner.correct(response).text
    if fixed is not None:
        assert examiner.verify(fixed).verdict != "refuted"
        assert examiner.correct(fixed).text == fixed
    return result, fixed
