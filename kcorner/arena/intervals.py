"""Means with 95% intervals, from observations that come in independent samples (clusters)."""

from collections.abc import Hashable, Iterable
from math import sqrt
from typing import NamedTuple

from kcorner.bots.arithmetic import add_up

_Z = 1.959964  # The 97.5th percentile of the normal distribution.
_SMALL_T = (12.706, 4.303, 3.182, 2.776, 2.571)  # That of Student's t, from one degree of freedom.
_FEW_EVENTS = 2.5  # After only a win or two, or a loss or two, Wilson's nearer end is too sure.
_NO_VARIANCE = 1e-18  # Anything smaller is rounding.


class Estimate(NamedTuple):
    """A mean and the ends of its 95% interval, which are None with fewer than two samples."""

    mean: float
    low: float | None
    high: float | None


class Mean(NamedTuple):
    """A mean, with each sample's residual: how far that sample moves it. They sum to zero."""

    value: float
    residuals: dict[Hashable, float]

    @classmethod
    def of(cls, observations: Iterable[tuple[Hashable, float, int]]) -> "Mean | None":
        """Return the mean of some values, or None if there are none.

        An observation is the sample that it belongs to, a total, and how many values made that.
        """
        totals: dict[Hashable, float] = {}
        sizes: dict[Hashable, int] = {}
        for sample, total, size in observations:
            totals[sample] = totals.get(sample, 0) + total
            sizes[sample] = sizes.get(sample, 0) + size
        count = sum(sizes.values())
        if not count:
            return None
        value = add_up(totals.values()) / count
        residuals = {sample: (totals[sample] - value * sizes[sample]) / count for sample in totals}
        return cls(value, residuals)

    def minus(self, other: "Mean") -> "Mean":
        """Return the paired difference, in which luck that a sample brings to both cancels."""
        residuals = {
            sample: self.residuals.get(sample, 0) - other.residuals.get(sample, 0)
            for sample in self.residuals | other.residuals
        }
        return Mean(self.value - other.value, residuals)

    def estimate(self) -> Estimate:
        """Return the mean with its interval by Student's t."""
        samples = len(self.residuals)
        if samples < 2:
            return Estimate(self.value, None, None)
        margin = student_t(samples - 1) * sqrt(self._variance())
        return Estimate(self.value, self.value - margin, self.value + margin)

    def proportion(self) -> Estimate:
        """Return a mean of zeros and ones with Wilson's interval.

        That stays between 0 and 1, and is wide for a bot that has yet to win.
        """
        share = self.value
        samples = len(self.residuals)
        if samples < 2:
            return Estimate(share, None, None)
        variance = self._variance()
        # This many independent trials would have the same variance.
        trials = share * (1 - share) / variance if variance > _NO_VARIANCE else samples
        weight = student_t(samples - 1) ** 2 / trials
        centre = (share + weight / 2) / (1 + weight)
        margin = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
        low = centre - margin if share * trials > _FEW_EVENTS else 0.0
        high = centre + margin if (1 - share) * trials > _FEW_EVENTS else 1.0
        return Estimate(share, low, high)

    def _variance(self) -> float:
        """Return the variance of the mean itself, which is its standard error squared."""
        samples = len(self.residuals)
        squares = add_up(residual * residual for residual in self.residuals.values())
        return squares * samples / (samples - 1)


def student_t(freedom: int) -> float:
    """Return the 97.5th percentile of Student's t, for that many degrees of freedom.

    Past the first few, it comes from the Cornish-Fisher series.
    """
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    return _Z + 2.372272 / freedom + 2.822499 / freedom**2 + 2.555850 / freedom**3
