"""A sum set out in columns, as at school: the operands above a rule, and the result below it."""

import re
from collections.abc import Iterator

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import Fold
from carnot_guard.checks.case import Case, Finding
from carnot_guard.checks.rounding import shows
from carnot_guard.reading.quantities import numbers_of

_RULE = r"[-#<=]{3,80}L"
# Nothing but prose may stand right above, as a third number would be a carry or another term.
_LAYOUT = re.compile(
    rf"(?<![n#-]L)(?<=L)(?P<top>n)L(?P<sign>[-+*v])(?P<bottom>n)L{_RULE}"
    rf"(?P<partials>(?:\+?n(?:[(<][^L]{{0,30}})?L){{1,20}}{_RULE})?(?P<result>n)L(?![-+#]?n|[-#<=]{{3}})"
)


def column_method(case: Case) -> Iterator[Finding]:
    text = case.text
    for layout in _LAYOUT.finditer(f"L{text.kinds}") if "nL-" in text.kinds or "nL#" in text.kinds else ():
        top, sign, bottom, result = (layout.start(part) - 1 for part in ("top", "sign", "bottom", "result"))
        numbers = [number for at in (top, bottom, result) for number in numbers_of(text, at, at + 1)]
        operator = "*" if text.words[sign] == "x" else text.kinds[sign]
        if len(numbers) != 3 or operator == "v":
            continue
        a, b, stated = numbers
        operator = "+" if b.first == sign else operator  # the minus sign is part of the number already
        true = value_of(Fold(a, [(operator, b)]), case.budget)
        # Under a long multiplier, a single line may be only the first partial product.
        unfinished = operator == "*" and len(b.digits) > 1 and not layout["partials"]
        if true is not None and (shows(stated, true) or not unfinished):
            yield Finding(shows(stated, true), text.quote(top, bottom + 1), true, stated.first, stated.stop, top)
