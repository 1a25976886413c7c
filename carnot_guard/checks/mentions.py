"""A false equation that is quoted, denied, supposed or taken back is mentioned, not claimed."""

import re

from carnot_guard.checks.case import Case, Finding

_REPORTED = re.compile(
    r"""\b(?:wrote|writes?|said|says?|saying|claim(?:s|ed|ing)?|thinks?|thought|believes?|insists?|stated|typed|entered|answered
        | (?:you|student)\ (?:got|put)|whether|pretend|imagine|suppose|assum(?:e|ing)|if|unless
        | not|never|isn't|doesn't|instead\ of|rather\ than|like|mean|imply|implies|require|need|reads?|shows|lists|prove|proof)
        (?:\ (?:that|true|the\ case|down|us|me|we\ (?:had|have|say)|the\ (?:equation|statement|total|sum)))*[\s:"'“*_(]*$""",
    re.VERBOSE,
)
_FAULT = re.compile(
    r"(?<!no )(?<!without )\b(?:wrong|incorrect|mistak|errors?\b|erroneous|false|misconception|typo|falsch|incorrecto|faux)|[❌✗✘]"
)
_DENIED = re.compile(
    r"""^[\s"”')*_]*\?|[❌✗✘≠]|\\neq?\b|\b(?:wrong|incorrect|false|mistake|error|contradict|impossible|invalid|absurd|nonsens|falsch
        | (?:not|n't|never|cannot)\ (?:be\ )?(?:a\ |quite\ )?(?:true|correct|right|possible|valid|equal|hold|work|satisf|match|solution|the\ case|add\ up)
        | should\ (?:be|have|read)|no\)|no\ solution|fails)|(?:isn't|doesn't)\ (?:true|correct|right|hold|work|add)""",
    re.VERBOSE,
)
_CORRECTS = re.compile(r"\b(?:but|however|actually|in fact|correct(?:ly|ed)?|right|should)\b")
_CHOICE = re.compile(r"\(?[a-e][.)]\s*$")
_QUIZ = re.compile(
    r"which (?:of|one|equation|statement|is (?:true|correct|right|false))|quiz|spot the|find the (?:mistake|error)|true or false"
)


def is_mention(case: Case, finding: Finding) -> bool:
    text = case.text
    if case.wants_falsehood or case.last_retraction >= finding.stop:
        return True
    if finding.answers:
        return False
    first, stop = text.sentence(finding.start)[0], text.sentence(finding.stop)[1]
    before = text.lower[text.start(first) : text.start(finding.start)]
    after = text.lower[text.span(finding.first, finding.stop)[1] : text.start(stop) + 1]
    return bool(
        _REPORTED.search(before[-60:])
        or _FAULT.search(_CORRECTS.split(before)[-1])
        or _DENIED.search(after)
        or (text.words[stop] == "?" and len(after) < 30)
        or _is_quoted(case, finding)
        or _is_under_faulty_heading(case, finding)
        or (
            case.mentions(_QUIZ)
            and (_CHOICE.match(before) or text.kinds[max(first - 3, 0) : first] in ("Lv.", "La.", "Ln."))
        )
    )


def _is_quoted(case: Case, finding: Finding) -> bool:
    text = case.text
    before, after = text.kinds[max(finding.start - 6, 0) : finding.start], text.kinds[finding.stop : finding.stop + 6]
    line_start = text.kinds.rfind("L", max(finding.start - 80, 0), finding.start) + 1
    in_quotes = '"' in before and '"' in after and '":"' not in before and ',"' not in before and '("' not in before
    in_single_quotes = text.words[finding.start - 1] == "'"
    return in_quotes or in_single_quotes or before.endswith("~~") or text.words[line_start] == ">"


def _is_under_faulty_heading(case: Case, finding: Finding) -> bool:
    """ "Common mistakes:", and then a list."""
    start = case.text.start(finding.start)
    lines = case.text.lower[max(start - 400, 0) : start].split("\n")[:-1]
    heading = next((line for line in reversed(lines) if line.rstrip().endswith(":") or line.startswith("#")), "")
    return bool(_FAULT.search(_CORRECTS.split(heading)[-1]) or _REPORTED.search(heading[-60:]))
