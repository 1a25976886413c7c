"""What `audit` says when it is done."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, get_args

from carnot_guard.results import Verdict

if TYPE_CHECKING:
    from carnot_guard.audit import Tally
    from carnot_guard.files import RowReader


def summary(reader: "RowReader", tally: "Tally", seconds: float) -> Iterator[str]:
    answers = tally.verdicts.total()
    yield f"{_counted(reader.rows_read, 'row')}, {_counted(answers, 'answer')}, in {seconds:.1f} s"
    for prompt, response in reader.columns_used.values():
        if response:
            yield f'Read prompts from "{prompt}" and responses from "{response}".'
        else:
            yield f'Read whole conversations from "{prompt}".'
    counts = {verdict: tally.verdicts[verdict] for verdict in get_args(Verdict)} | {"bad rows": tally.bad_rows}
    for name, count in counts.items():
        if count:
            yield f"  {name:<10}{count:>11,}{count / tally.records:>8.1%}"
    if tally.judged:
        yield f"Failure rate: {tally.failure_rate:.2%} ({tally.failed:,} of {tally.judged:,} judged answers)"
    else:
        yield "No answer held arithmetic to judge."
    for kind, count in reader.passed_over.items():
        yield f"Passed over {kind}: {count:,}."


def warnings(reader: "RowReader", tally: "Tally") -> Iterator[str]:
    """Signs that the failure rate says less than it seems to."""
    unjudged = tally.records - tally.judged
    if unjudged > tally.judged or not tally.judged:
        share = f" ({unjudged:,} of {tally.records:,} records)" if tally.records else ""
        yield (
            f"Warning: most rows had nothing to judge{share}. If they do hold arithmetic, "
            "name their columns with --prompt-column and --response-column."
        )
    if reader.logged_in_part:
        yield (
            f"Warning: the log kept only the last user turn for {_counted(reader.logged_in_part, 'record')}, so "
            "verdicts may differ from the guard's. To replay them exactly, log with include_conversation=True."
        )
    if reader.without_question:
        yield (
            f"Warning: {_counted(reader.without_question, 'row')} had no question: "
            "the prompt is empty, or no message has the role `user` or `human`."
        )
    if tally.unread_time:
        yield (
            f"Warning: left out {_counted(tally.unread_times, 'time')} such as {tally.unread_time[:40]!r}. "
            "Say how they are written, as in --time-format '%d/%m/%Y %H:%M'."
        )
    for sheet in reader.unread_sheets:
        yield f"Warning: {sheet} was not read, as it has no prompt and response columns."


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
