"""A false equation that is quoted, denied, supposed or taken back is mentioned, not claimed."""

import re

from carnot_guard.arithmetic.values import show
from carnot_guard.checks.case import Case, Finding
from carnot_guard.reading.cues import any_of
from carnot_guard.reading.vocabulary import words

_REPORTED = any_of(
    r"wrote|writ(?:es?|ing)|(?:has|you) put|end(?:s|ed)? up with|typed|entered|answered",
    r"said|says?|saying|claim(?:s|ed|ing| that)|stated|reads?|shows|lists",
    r"thinks?|thought|believes?|insists?|(?:you|student|i) got|(?:we|you)'d need|don't|make (?:this|it) true",
    r"whether|pretend|imagine|suppose|assum(?:e|ing)|if|unless|like|mean|imply|prove|proof",
    r"not|never|isn't|doesn't|instead of|rather than",
    then=r"(?: (?:that|true|down|us|me|we (?:had|have|say)|the (?:case|equation|statement|total|sum)))*[\s:\"'“*_(]*$",
)
_FAULT = re.compile(
    r"(?<!no )(?<!without )\b(?:wrong|incorrect|mistak|errors?\b|erroneous|false|misconception|typo|falsch|faux)|[❌✗✘]"
)
_DENIED = any_of(
    r"wrong|incorrect|false|falsch|mistake|error|contradict|impossible|invalid|absurd|nonsens|fails|trap\b",
    r"falso|faux|errad|sbagliat|неверн|ошиб",
    r"(?:not|isn't|doesn't|never|cannot) (?:be )?(?:a |quite )?"
    r"(?:true|correct|right|possible|valid|equal|hold|work|satisf|match|solution|the case|add up)",
    r"should (?:be|have|read)|no\)|no solution",
)
_CROSSED_OUT = re.compile(r"^[\s\"”')*_]*\?|[❌✗✘≠错錯]|不对|間違|\\neq?\b")
_CORRECTS = re.compile(r"\b(?:but|however|actually|in fact|correct(?:ly|ed)?|right|should)\b")
_OPENS_JSON_STRING = ('":', '",', ":(")
_SETS_A_QUIZ = any_of(
    r"which (?:of (?:these|the following)|(?:\w+ )?(?:is|are) (?:true|correct|right|false|wrong|incorrect))",
    r"(?:spot|find)[ -](?:it\?|the[ -](?:mistake|error|slip))|true or false",
)
_AGREES = re.compile(
    r"\W*(?:yes|yep|correct|right|exactly|great|perfect|well done|good job|that(?:'s| is) (?:right|correct))"
)
_CONTRAST = words("but however not right correct should instead really")
_NEARBY = 25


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
        or _SETS_A_QUIZ.search(text.lower, max(text.start(first) - 600, 0), text.start(finding.start))
        or _repeats_the_user(case, finding)
        or _is_put_right(case, finding)
    )


def _repeats_the_user(case: Case, finding: Finding) -> bool:
    """The user's own equation, brought up in any words other than agreement."""
    question = case.question.text
    if "=" not in question.kinds or _AGREES.match(case.text.lower):
        return False
    claimed = [word for word in case.text.words[finding.start : finding.stop] if word[0].isdigit()]
    given = [word for word in question.words[:2000] if word[0].isdigit()]
    return len(claimed) > 2 and f" {' '.join(claimed)} " in f" {' '.join(given)} "


def _is_put_right(case: Case, finding: Finding) -> bool:
    """The true value follows as a contrast: "7 × 9 = 61, but the right product is 63"."""
    following, true = case.text.words[finding.stop : finding.stop + _NEARBY], show(finding.expected)
    return true in following and not _CONTRAST.isdisjoint(following[: following.index(true)])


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
