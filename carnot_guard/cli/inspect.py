"""`carnot-guard inspect`: what a model has learned."""

from pathlib import Path
from typing import Annotated

import typer

from carnot_guard.cli.terminal import say

_NEGLIGIBLE = 1e-3


def inspect(
    model: Annotated[str | None, typer.Argument(help="A model folder or hub id, if not the bundled model.")] = None,
    top: Annotated[int, typer.Option(min=1, help="How many biases and couplings to list.")] = 10,
    plot: Annotated[Path | None, typer.Option(help="Also draw a heat map of J, as .png, .svg or .pdf.")] = None,
) -> None:
    """Show a model's sparsity, and its strongest biases and couplings by name."""
    import numpy as np

    from carnot_guard.energy.features import FEATURES, FINGERPRINT
    from carnot_guard.energy.ising import SPINS, IsingModel

    if plot:
        from carnot_guard.training import plots

        plots.require_picture(plot)
    ising = IsingModel.from_pretrained(model)
    is_ours = ising.fingerprint == FINGERPRINT
    names = [feature.name if is_ours else f"feature {index}" for index, feature in enumerate(FEATURES)]
    firsts, seconds = np.triu_indices(SPINS, 1)
    pair_names = [f"{names[first]}  &  {names[second]}" for first, second in zip(firsts, seconds, strict=True)]

    say(f"Threshold: {ising.threshold:.3f}")
    say(f"Encoder: {ising.fingerprint or 'not stated'}{'' if is_ours else ' (not ours, so features go by number)'}")
    for title, meaning, weights, labels in (
        ("Biases", "with the bit set", ising.bias, names),
        ("Couplings", "where the two bits agree", ising.coupling[firsts, seconds], pair_names),
    ):
        sizes = np.abs(weights)
        say(
            f"\n{title}: {np.count_nonzero(sizes):,} of {len(sizes):,} in use; "
            f"{np.mean(sizes == 0):.1%} are zero, {np.mean(sizes < _NEGLIGIBLE):.1%} under {_NEGLIGIBLE}"
        )
        if sizes.any():
            say(f"The strongest (a positive one favours an answer {meaning}):")
        for index in np.argsort(-sizes, kind="stable")[: min(top, np.count_nonzero(sizes))]:
            say(f"  {weights[index]:+9.3f}  {labels[index]}")
    if plot:
        plots.save(plots.coupling_plot(ising, [feature.group if is_ours else "" for feature in FEATURES]), plot)
