"""Means with 95% intervals, from observations that come in independent samples."""

from collections.abc import Hashable, Iterable
from math import sqrt
from typing import NamedTuple

from kcorner.bots.arithmetic import add_up

_Z = 1.959964
_RARE = 2.5
_T_FOR_FEW = (12.706, 4.303, 3.182, 2.776, 2.571)


class Estimate(NamedTuple):
    """The interval is None with fewer than two samples."""

    mean: float
    low: float | None
    high: float | None


class Mean(NamedTuple):
    """A mean, and how far each sample pulls it. The pulls sum to zero."""

    value: float
    pulls: dict[Hashable, float]

    @classmethod
    def of(cls, observations: Iterable[tuple[Hashable, float, int]]) -> "Mean | None":
        """From a sample's name, a total, and how many values made it. None for no values."""
        totals: dict[Hashable, float] = {}
        sizes: dict[Hashable, int] = {}
        for sample, total, size in observations:
            totals[sample] = totals.get(sample, 0) + total
            sizes[sample] = sizes.get(sample, 0) + size
        if not (size := sum(sizes.values())):
            return None
        value = add_up(totals.values()) / size
        return cls(value, {key: (totals[key] - value * sizes[key]) / size for key in totals})

    def less(self, other: "Mean") -> "Mean":
        """The paired difference: luck that a sample brings to both cancels."""
        samples = self.pulls | other.pulls
        pulls = {key: self.pulls.get(key, 0) - other.pulls.get(key, 0) for key in samples}
        return Mean(self.value - other.value, pulls)

    def estimate(self) -> Estimate:
        if len(self.pulls) < 2:
            return Estimate(self.value, None, None)
        margin = student(len(self.pulls) - 1) * sqrt(self._variance())
        return Estimate(self.value, self.value - margin, self.value + margin)

    def share(self) -> Estimate:
        """Wilson's interval, which stays within 0 and 1, and is wide for a bot yet to win."""
        share = self.value
        samples = len(self.pulls)
        if samples < 2:
            return Estimate(share, None, None)
        variance = self._variance()
        trials = share * (1 - share) / variance if variance > 1e-18 else samples
        weight = student(samples - 1) ** 2 / trials
        centre = (share + weight / 2) / (1 + weight)
        margin = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
        # After only a win or two, or a loss or two, Wilson's nearer end is too sure.
        low = centre - margin if share * trials > _RARE else 0.0
        high = centre + margin if (1 - share) * trials > _RARE else 1.0
        return Estimate(share, low, high)

    def _variance(self) -> float:
        samples = len(self.pulls)
        return add_up(pull * pull for pull in self.pulls.values()) * samples / (samples - 1)


def student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by the Cornish-Fisher series past the first few."""
    if freedom <= len(_T_FOR_FEW):
        return _T_FOR_FEW[freedom - 1]
    return _Z + 2.372272 / freedom + 2.822499 / freedom**2 + 2.555850 / freedom**3
