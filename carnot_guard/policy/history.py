"""What the failed attempts of a call have proved, to hold a later attempt to."""

import re
from collections.abc import Iterator, Sequence

from carnot_guard.results import Check, Fix, Span, Verification

_NUMERAL = re.compile(r"(?<![\w.,])\d+(?:[.,]\d+)*|(?<=[^\x00-\x7f])\d+(?:[.,]\d+)*")
_GROUP_MARK = re.compile(r"[.,](?=\d{3}(?!\d))")


class History:
    """The false values of a call's refuted attempts, and the true ones.

    A retry often gives a bare figure with no working. Judged alone, it could be neither refuted nor passed.
    """

    def __init__(self) -> None:
        self._false: dict[str, Fix] = {}
        self._true: set[str] = set()
        self._innocent: set[str] = set()  # false values that also stood for something else
        self._proof: Verification | None = None

    def learn(self, failure: Verification, text: str, fixes: Sequence[Fix]) -> None:
        """Takes in a refuted attempt. Its fixes cover the figures that were built on a false one."""
        self._proof = failure
        for fix in fixes:
            if false := _key_of(fix.stated):
                self._false[false] = self._false[false] if false in self._false and not fix.claim else fix
            self._true.add(_key_of(fix.corrected))
        changed = {position for fix in fixes for position in range(*fix.span)}
        self._innocent.update(key for key, (start, _) in _numerals(text) if start not in changed)

    def is_put_right(self, retry: Verification, text: str) -> bool:
        """Whether a retry states a proved value, and no other figure in it is in doubt."""
        if retry.verdict == "refuted" or any(_key_of(figure.stated) not in self._true for figure in retry.doubted):
            return False
        return bool(self._true) and any(key in self._true for key, _ in _numerals(text))

    def repeats(self, retry: Verification, text: str) -> list[Fix]:
        """The refuted figures that a text states again, unless they now come from a source or from true working."""
        if not self._false:
            return []
        statuses = {position: figure.status for figure in retry.figures for position in range(*figure.span)}
        found = []
        for key, (start, end) in _numerals(text):
            status = statuses.get(start)
            # A numeral that was not read as a figure may be a list's mark or an id.
            is_asserted = status in ("false", "untraced") if status else len(key) > 1 and key not in self._innocent
            if is_asserted and key in self._false and key not in self._true:
                found.append(self._false[key].model_copy(update={"stated": text[start:end], "span": (start, end)}))
        return found

    def refute(self, retry: Verification, repeats: Sequence[Fix]) -> Verification:
        """The verdict on a retry that repeats refuted figures."""
        assert self._proof is not None
        checks = [
            Check(ok=False, claim=fix.claim or "", stated=fix.stated, expected=fix.corrected, span=fix.span)
            for fix in repeats
        ]
        reason = f"It repeats {repeats[0].stated}, which an earlier attempt was refuted for."
        all_checks = tuple(sorted([*retry.checks, *checks], key=lambda check: check.span))
        return self._proof.model_copy(
            update={"reason": reason, "checks": all_checks, "figures": retry.figures, "answer": retry.answer}
        )


def _numerals(text: str) -> Iterator[tuple[str, Span]]:
    return ((_key(found[0]), found.span()) for found in _NUMERAL.finditer(text))


def _key_of(figure: str) -> str:
    """The key of a figure that is one numeral, and "" for a fraction or a number in words."""
    keys = [key for key, _ in _numerals(figure.replace("{,}", ","))]
    return keys[0] if len(keys) == 1 else ""


def _key(numeral: str) -> str:
    """One spelling for 1,496.00, 1.496,00 and 1496."""
    whole, _, decimals = _GROUP_MARK.sub("", numeral).replace(",", ".").partition(".")
    return f"{whole}.{decimals}".rstrip("0").rstrip(".")
