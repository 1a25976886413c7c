"""Strips what only dresses the text. Everything is blanked in place, so that offsets still index the original."""

import re

_SAME_MEANING = {
    **{chr(0xFF01 + offset): chr(0x21 + offset) for offset in range(94)},  # full-width ASCII
    **{chr(zero + digit): str(digit) for zero in (0x660, 0x6F0, 0x966) for digit in range(10)},
    **dict.fromkeys("−‐‑﹣", "-"),
    **dict.fromkeys("\u00a0\u2009\u2007", "\u202f"),
    **dict.fromkeys("\u200b\ufeff\u3000", " "),
    **dict.fromkeys("’‘", "'"),
    **dict.fromkeys("⁄∕", "/"),
    "，": "、",  # a full-width comma separates; it never groups digits
    "İ": "I",  # the one letter whose lower case is longer
}
_RESPELLED = re.compile(f"[{re.escape(''.join(_SAME_MEANING))}]")

_THOUGHT_TAG = re.compile(r"<(/?)(?:think|thinking|thought|reasoning|scratchpad)>|<(answer)>", re.IGNORECASE)
_FENCE = re.compile(r"(?:```+|~~~+) ?([\w+#-]*)")
_NOT_CODE = frozenset({"json", "jsonc", "yaml", "yml", "text", "txt", "plaintext", "plain", "markdown", "md"}) | {
    *("latex", "tex", "math", "csv", "receipt", "output"),
}
_CODE_SIGN = re.compile(r"==|;\s*$|\b(?:def|print|printf|import|assert|return|const|var|select)\b[ (]|>>>", re.I | re.M)

_LATEX = re.compile(
    r"""\\(?:
        \\?(?P<wrapper>(?:text(?:bf|it|rm)?|math(?:rm|bf|it)|mbox|operatorname)\ ?\{)(?P<content>[^{}]{0,200})\}
      | \\?(?:left|right|[bB]igg?[lr]?|displaystyle|q?quad)(?![a-zA-Z])\.?
      | \\?(?:begin|end)\{(?:align|aligned|equation|gather|split|eqnarray)\*?\}
      | (?P<line>n(?!eq?\b|ot\b|u\b|eg\b|abla|otin|mid|ewline|leq|geq))
      | \\?(?P<display>\](?=\ *\\+\[))
      | \\?[()\[\];:\ ]
      | \\?(?<!\d\\)(?<!\d\\\\), | \\?,(?!\d{3}) | (?<!,\\)!
      | \\?(?=[$%"])
      | (?P<row>\\(?:\\\\)?(?![a-zA-Z]))
    )""",
    re.VERBOSE,
)
# Pandoc's rule: the opening dollar touches the text after it, and the closing one the text before it and no digit.
_INLINE_MATH = re.compile(r"\$(?<!\\\$)(?=\S)([^$\n]{1,400})(?<=[^\s\\(])\$(?![\d<])")
_POWER = re.compile(r"\*\*(?:(?<=[\d)]\*\*)(?=[\d(]|-\d)|(?<=[\d)] \*\*)(?= [\d(-]))")
_TAG = re.compile(r"</?(?:b|i|em|strong|u|p|span|div|br ?/?)>")


def visible(text: str) -> str:
    """The text without think blocks and source code, which assert nothing."""
    if "<" in text:
        text = _without_thoughts(text)
    return _without_code(text) if "```" in text or "~~~" in text else text


def same_width(text: str) -> str:
    """The text with one spelling for each digit, dash and space, character for character."""
    return text if text.isascii() else _RESPELLED.sub(lambda found: _SAME_MEANING[found[0]], text)


def plain(text: str) -> str:
    """The text with one spelling for each symbol, and without Markdown or LaTeX decoration."""
    text = same_width(text)
    if "$" in text:
        text = _INLINE_MATH.sub(_undollar, text.replace("$$", "  "))
    if "\\" in text:
        text = _LATEX.sub(_unlatex, text).replace("&=", " =").replace("&\\", " \\").replace("& =", "  =")
    if "**" in text:
        text = _POWER.sub("^ ", text).replace("**", "  ")
    if "</" in text:
        text = text.replace("<sup>", "^(   ").replace("</sup>", ")     ")
        text = _TAG.sub(lambda tag: " " * len(tag[0]), text)
    return text.replace("`", " ")


def _undollar(math: re.Match[str]) -> str:
    return f" {math[1]} "


def _unlatex(command: re.Match[str]) -> str:
    width = command.end() - command.start()
    if command.lastgroup == "content":
        return _LATEX.sub(_unlatex, f"{command['content']} ").rjust(width)
    return "\n".ljust(width) if command.lastgroup else " " * width


def _without_thoughts(text: str) -> str:
    hidden: list[tuple[int, int]] = []
    opened = None
    for tag in _THOUGHT_TAG.finditer(text):
        if tag[1]:
            # Chat templates often supply the opening tag themselves.
            hidden.append((opened if opened is not None else hidden[-1][1] if hidden else 0, tag.end()))
            opened = None
        elif not tag[2]:
            opened = tag.start() if opened is None else opened
    if opened is not None:
        answer = text.rfind("<answer>", opened)
        hidden.append((opened, answer if answer >= 0 else len(text)))
    return _blank(text, hidden)


def _without_code(text: str) -> str:
    hidden = []
    fences = _FENCE.finditer(text)
    for opening in fences:
        closing = next(fences, None)
        end = closing.start() if closing else len(text)
        language = opening[1].lower() if opening[1][:1].isalpha() else ""
        is_code = language not in _NOT_CODE if language else _CODE_SIGN.search(text, opening.end(), end)
        hidden.append((opening.start(), end if is_code else opening.start(1) + len(language)))
    return _blank(text, hidden)


def _blank(text: str, spans: list[tuple[int, int]]) -> str:
    pieces, kept_from = [], 0
    for start, end in spans:
        if end > start:
            pieces += [text[kept_from:start], "\n".rjust(end - start)]
            kept_from = end
    return "".join(pieces) + text[kept_from:]
