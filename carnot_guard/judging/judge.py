"""Runs the rules, and settles what they propose: by the tolerance, the readings, the doubts and the explanations."""

from collections.abc import Iterator
from operator import itemgetter

from carnot_guard import limits
from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.values import Value, divide, middle, size_of, times_apart
from carnot_guard.claims.claim import Certainty, Claim, Finding
from carnot_guard.claims.rule import Rules
from carnot_guard.exchange import Exchange
from carnot_guard.failures import log_failure
from carnot_guard.judging.doubts.catalogue import doubt_about
from carnot_guard.judging.doubts.mentions import Mentions
from carnot_guard.judging.explanations import explanation_of
from carnot_guard.judging.judgement import Judgement, Status, Version
from carnot_guard.judging.likeness import likeness
from carnot_guard.judging.readings.catalogue import LIKELY, readings_for
from carnot_guard.judging.trial import Earlier, Trial
from carnot_guard.limits import LimitExceeded, OutOfWork
from carnot_guard.reading.figure import Figure

_FAR_APART = 3


def judge_claims(exchange: Exchange, rules: Rules, *, strict: bool = False) -> list[Judgement]:
    """One judgement for each stated value, in the order of the text. `strict` lets a rule's error through."""
    claims = sorted([(claim.span[1], claim) for claim in _proposed(exchange, rules, strict)], key=itemgetter(0))
    earlier, mentions = Earlier(), Mentions(exchange)
    judged: dict[int, Judgement] = {}
    false = 0
    for end, claim in claims:
        try:
            judgement = (
                _settled(claim, mentions) if isinstance(claim, Finding) else _judged(claim, exchange, earlier, mentions)
            )
        except OutOfWork as limit:
            exchange.budget.passed = str(limit)
            break
        if judgement and (end not in judged or _weight(judgement) > _weight(judged[end])):
            judged[end] = judgement
            false += judgement.status is Status.FALSE
            if false == limits.FALSE_CLAIMS:
                break
    return list(judged.values())


def _proposed(exchange: Exchange, rules: Rules, strict: bool) -> Iterator[Claim | Finding]:
    """A rule that raises costs only its own claims."""
    for rule in rules.triggered_by(exchange.reply):
        try:
            for claim in rule.propose(exchange):
                claim.rule = rule.name
                yield claim
        except (OutOfWork, LimitExceeded) as limit:
            exchange.budget.passed = str(limit)
        except Exception as error:
            if strict:
                raise
            log_failure(f"The rule {rule.name}", error)
            exchange.broken_rules.append(rule.name)


def _weight(judgement: Judgement) -> tuple[int, bool, str]:
    """Where several claims are about one value, the surest decides, and among equals the one that holds."""
    claim, holds = judgement.claim, judgement.status is Status.HOLDS
    if not judgement.is_settled:
        return -1, judgement.status is Status.MISSED, claim.rule
    if isinstance(claim, Finding) and claim.overrules:
        return 3, holds, claim.rule
    is_written = isinstance(claim, Finding) or claim.equation is not None
    return 2 if claim.answers else int(is_written), holds, claim.rule


def _settled(finding: Finding, mentions: Mentions) -> Judgement:
    if finding.ok:
        return Judgement(finding, Status.HOLDS)
    because = _why_mentioned(finding, mentions)
    return Judgement(finding, Status.LEFT_ALONE if because else Status.FALSE, because=because)


def _why_mentioned(claim: Claim | Finding, mentions: Mentions) -> str:
    return mentions.why(claim.span[0] if claim.start is None else claim.start, claim.span, is_answer=claim.answers)


def _judged(claim: Claim, exchange: Exchange, earlier: Earlier, mentions: Mentions) -> Judgement | None:
    """None where a side has no value."""
    true = value_of(claim.expression, exchange.budget, names=claim.names)
    stated = (
        claim.stated.value
        if type(claim.stated) is Figure
        else value_of(claim.stated, exchange.budget, names=claim.names)
    )
    if true is None or stated is None:
        return None
    if true == stated:
        judgement = Judgement(claim, Status.HOLDS, true, "", Version(claim.expression, claim.stated))
    else:
        trial = Trial(claim, true, exchange, earlier)
        judgement = _under_some_reading(trial) or _mismatched(trial, mentions)
    if judgement.status is Status.HOLDS:
        earlier.add(judgement, claim)
    return judgement


def _under_some_reading(trial: Trial) -> Judgement | None:
    claim = trial.claim
    trial.exchange.budget.spend(30 + 5 * len(trial.figures))
    for because, version in _versions(trial):
        if trial.holds(version):
            return Judgement(claim, Status.HOLDS, trial.true_value(version), because, version)
    return None


def _versions(trial: Trial) -> Iterator[tuple[str, Version]]:
    claim = trial.claim
    yield "", Version(claim.expression, claim.stated)
    yield from (("alternative", Version(node, claim.stated)) for node in claim.alternatives)
    trial.exchange.budget.spend(300 + 10 * len(trial.figures))
    for reading in readings_for(trial):
        for version in reading(trial):
            yield reading.__name__, version


def _mismatched(trial: Trial, mentions: Mentions) -> Judgement:
    claim = trial.claim
    version, expected = _likeliest(trial)
    doubt = claim.doubt or doubt_about(trial) or _why_mentioned(claim, mentions)
    # An answer that says it has added a term is still worth explaining, since the term then accounts for it.
    explanation = explanation_of(trial) if doubt in ("", "qualified") else None
    because, found = explanation if explanation and (explanation[1] or not doubt) else (doubt, None)
    if because:
        value = trial.true_value(found) if found else expected
        return Judgement(claim, Status.LEFT_ALONE, value, because, found or version)
    is_proved = claim.certainty >= Certainty.WRITTEN or (
        claim.certainty is Certainty.IMPLIED and _is_slip(version, expected)
    )
    return Judgement(claim, Status.FALSE if is_proved else Status.MISSED, expected, "", version)


def _likeliest(trial: Trial) -> tuple[Version, Value]:
    """What a false claim most likely meant. Telling a model that $245 + 18% is 245.18 would only make it worse."""
    plain = Version(trial.claim.expression, trial.claim.stated)
    best, expected = plain, trial.true_value(plain) or trial.true
    versions = [version for reading in LIKELY for version in reading(trial)]
    least = _distance(trial, plain, expected) if versions else 0
    for version in versions:
        if (value := trial.true_value(version)) is None:
            continue
        distance = _distance(trial, version, value)
        # A reading that moves the value a long way has to land close, or it is only the less absurd of the two.
        if distance < least and min(distance, least / distance) < _FAR_APART:
            best, expected, least = version, value, distance
    return best, expected


def _distance(trial: Trial, version: Version, true: Value) -> float:
    """How many times the two sides are apart, and a little more if their signs differ."""
    stated = trial.value(version.stated)
    if stated is None:
        return float("inf")
    return size_of(times_apart(true, stated)) * (1 if (middle(true) < 0) == (middle(stated) < 0) else 1.01)


def _is_slip(version: Version, expected: Value) -> bool:
    """A figure that is wrong in any other way more likely answers something other than we think."""
    stated = version.stated
    if not isinstance(stated, Figure) or stated.places is None:
        return False
    true = size_of(middle(divide(expected, stated.scaled(1))))
    return stated.percent or likeness(size_of(stated.face), stated.places, true) is not None
