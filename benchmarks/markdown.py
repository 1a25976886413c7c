"""Prints results as the tables of docs/benchmarks.md."""


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def duration(ms: float) -> str:
    if ms >= 1000:
        return f"{ms / 1000:.1f} s"
    return f"{ms:.3g} ms" if abs(ms) >= 0.1 else f"{1000 * ms:.3g} µs"


def share(hits: list[bool]) -> str:
    return f"{sum(hits) / len(hits):.1%} of {len(hits):,}" if hits else "no rows"
