"""Where a figure came from, in words: for the terminal and for the report."""

from carnot_guard.results import Origin, TracedFigure


def provenance(figure: TracedFigure) -> str:
    source, formula = figure.source, figure.formula
    if figure.status in ("quoted", "computed"):
        parts = [formula and f"= {formula}", f"from {_place(source)}" if source else ""]
    else:
        parts = [formula and f"is not {formula}", f"resembles {source.stated} in {_place(source)}" if source else ""]
    return "; ".join(filter(None, parts)) or ("no source found" if figure.status == "untraced" else "")


def _place(source: Origin) -> str:
    return f"{source.document} ({source.label})" if source.label else source.document
