"""A false equation that is quoted, denied, supposed or taken back is mentioned, not claimed."""

import re

from carnot_guard.checks.case import Case, Finding
from carnot_guard.reading.cues import any_of

_REPORTED = any_of(
    r"wrote|writes?|said|says?|saying|claim(?:s|ed|ing)?|stated|typed|entered|answered|reads?|shows|lists",
    r"thinks?|thought|believes?|insists?|(?:you|student) (?:got|put)",
    r"whether|pretend|imagine|suppose|assum(?:e|ing)|if|unless|like|mean|imply|prove|proof",
    r"not|never|isn't|doesn't|instead of|rather than",
    then=r"(?: (?:that|true|down|us|me|we (?:had|have|say)|the (?:case|equation|statement|total|sum)))*[\s:\"'“*_(]*$",
)
_FAULT = re.compile(
    r"(?<!no )(?<!without )\b(?:wrong|incorrect|mistak|errors?\b|erroneous|false|misconception|typo|falsch|faux)|[❌✗✘]"
)
_DENIED = any_of(
    r"wrong|incorrect|false|falsch|mistake|error|contradict|impossible|invalid|absurd|nonsens|fails",
    r"(?:not|isn't|doesn't|never|cannot) (?:be )?(?:a |quite )?"
    r"(?:true|correct|right|possible|valid|equal|hold|work|satisf|match|solution|the case|add up)",
    r"should (?:be|have|read)|no\)|no solution",
)
_CROSSED_OUT = re.compile(r"^[\s\"”')*_]*\?|[❌✗✘≠]|\\neq?\b")
_CORRECTS = re.compile(r"\b(?:but|however|actually|in fact|correct(?:ly|ed)?|right|should)\b")
_OPENS_JSON_STRING = ('":', '",', ":(")
_CHOICE = re.compile(r"\(?[a-e][.)]\s*$")
_QUIZ = re.compile(
    r"which (?:of|one|equation|statement|is (?:true|correct|right|false))"
    r"|quiz|spot the|find the (?:mistake|error)|true or false"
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
        or _CROSSED_OUT.search(after)
        or (text.words[stop] == "?" and len(after) < 30)
        or _is_quoted(case, finding)
        or _is_under_faulty_heading(case, finding)
        or (
            case.mentions(_QUIZ)
            and (_CHOICE.match(before) or text.kinds[max(first - 3, 0) : first] in ("Lv.", "La.", "Ln."))
        )
    )


def _is_quoted(case: Case, finding: Finding) -> bool:
    text, kinds, start = case.text, case.text.kinds, finding.start
    opening = kinds.rfind('"', max(start - 6, 0), start)
    in_quotes = opening >= 0 and kinds[opening + 1] != ":" and '"' in kinds[finding.stop : finding.stop + 6]
    if in_quotes and not kinds[max(opening - 4, 0) : opening].replace("L", "").endswith(_OPENS_JSON_STRING):
        return True
    line_start = kinds.rfind("L", max(start - 80, 0), start) + 1
    return text.words[start - 1] == "'" or kinds.endswith("~~", 0, start) or text.words[line_start] == ">"


def _is_under_faulty_heading(case: Case, finding: Finding) -> bool:
    """ "Common mistakes:", and then a list."""
    start = case.text.start(finding.start)
    lines = case.text.lower[max(start - 400, 0) : start].split("\n")[:-1]
    heading = next((line for line in reversed(lines) if line.rstrip().endswith(":") or line.startswith("#")), "")
    return bool(_FAULT.search(_CORRECTS.split(heading)[-1]) or _REPORTED.search(heading[-60:]))
