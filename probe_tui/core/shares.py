"""Arithmetic on shares that needs no heavy library."""

from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% interval of a share. Unlike the usual one, it holds at 0 and at 1."""
    centre = successes + _Z**2 / 2
    reach = _Z * (successes * (trials - successes) / trials + _Z**2 / 4) ** 0.5
    return max(0.0, (centre - reach) / (trials + _Z**2)), min(1.0, (centre + reach) / (trials + _Z**2))
