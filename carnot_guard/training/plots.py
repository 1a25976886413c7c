"""Pictures of a model and of its results."""

import io
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import SymLogNorm
from matplotlib.figure import Figure

from carnot_guard.energy.ising import SPINS, Floats, IsingModel, scores_of
from carnot_guard.files.output import open_output
from carnot_guard.training.evaluation import Outcomes
from carnot_guard.training.metrics import Flags, reliability

_FORMATS = (".png", ".svg", ".pdf")
_RIGHT, _WRONG, _GUIDE = "#2166ac", "#d6604d", "#888888"


def require_picture(path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise ValueError(f"{path}: a plot's name must end in one of {', '.join(_FORMATS)}")


def save(figure: Figure, path: Path, inputs: Iterable[Path] = ()) -> None:
    require_picture(path)
    picture = io.BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower(), dpi=130)
    with open_output(path, inputs) as write:
        write(picture.getvalue())


def evaluation_plot(outcomes: Outcomes, threshold: float) -> Figure:
    figure = Figure(figsize=(13, 4.2), layout="constrained")
    roc, spread, calibration = figure.subplots(1, 3)
    views = {"every scored answer": ~np.isnan(outcomes.energies), "energy alone": outcomes.by_energy}
    for (name, rows), colour in zip(views.items(), ("#222222", "#1b9e77"), strict=True):
        energies, right = outcomes.energies[rows], outcomes.right[rows]
        if right.any() and not right.all():
            roc.plot(*_roc(energies, right), color=colour, label=name)
        if rows.any():
            scores, shares, counts = np.array(reliability(scores_of(energies), right)).T
            calibration.plot(scores, shares, color=colour, linewidth=1)
            calibration.scatter(scores, shares, 8 + 150 * counts / counts.sum(), color=colour, label=name)
    roc.set(title="Catches against false alarms", xlabel="false-alarm rate", ylabel="catch rate")
    calibration.set(title="Calibration (area: share of rows)", xlabel="score", ylabel="share right")
    for axes in (roc, calibration):
        axes.plot([0, 1], [0, 1], ":", color=_GUIDE, label="chance" if axes is roc else "perfect")
        axes.legend(loc="lower right", frameon=False)
    _draw_energies(spread, outcomes.energies[outcomes.by_energy], outcomes.right[outcomes.by_energy], threshold)
    return figure


def coupling_plot(model: IsingModel, groups: Sequence[str]) -> Figure:
    """A heat map of J, with each run of features in one group named along the axes."""
    figure = Figure(figsize=(8.5, 7.2), layout="constrained")
    axes = figure.subplots()
    limit = float(np.abs(model.coupling).max()) or 1.0
    # On a linear scale a few strong couplings would leave the rest white.
    image = axes.imshow(model.coupling, "RdBu", SymLogNorm(limit / 30, vmin=-limit, vmax=limit), interpolation="none")
    figure.colorbar(image, label="J: blue favours two bits agreeing, red differing", shrink=0.8)
    runs = [(group, list(run)) for group, run in groupby(range(SPINS), groups.__getitem__)]
    if len(runs) > 1:
        middles, names = [float(np.mean(run)) for _, run in runs], [group for group, _ in runs]
        axes.set_xticks(middles, names)
        axes.set_yticks(middles, names, rotation=90, va="center")
    for _, run in runs[1:]:
        axes.axhline(run[0] - 0.5, color=_GUIDE, linewidth=0.6)
        axes.axvline(run[0] - 0.5, color=_GUIDE, linewidth=0.6)
    axes.set_title("Couplings")
    return figure


def _roc(energies: Floats, right: Flags) -> list[Floats]:
    levels = np.r_[-np.inf, np.unique(energies)]
    return [1 - np.searchsorted(np.sort(energies[rows]), levels, "right") / rows.sum() for rows in (right, ~right)]


def _draw_energies(axes: Axes, energies: Floats, right: Flags, threshold: float) -> None:
    edges = np.histogram_bin_edges(np.r_[energies, threshold], 40).tolist()
    axes.hist(energies[right], edges, color=_RIGHT, alpha=0.6, label="right")
    axes.hist(energies[~right], edges, color=_WRONG, alpha=0.6, label="wrong")
    axes.axvline(threshold, color="#222222", linestyle="--", label="threshold")
    axes.set(title="Answers with nothing proved", xlabel="energy", ylabel="answers")
    axes.legend(frameon=False)
