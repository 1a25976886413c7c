"""Coverage-guided fuzzing of everything behind `verify`, with its safety net off: `make fuzz`."""

import sys

import atheris

with atheris.instrument_imports(include=["carnot_guard"]):
    from carnot_guard.pipeline import Judge

from fuzz_inputs import check_invariants, conversation_from

JUDGE = Judge(skip=())


def one_input(data):
    check_invariants(JUDGE, *conversation_from(data))


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
