"""Arithmetic on shares that needs no heavy library."""

from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% interval of a share. Unlike the usual one, it holds at 0 and at 1."""
    centre = successes + Z_95**2 / 2
    reach = Z_95 * (successes * (trials - successes) / trials + Z_95**2 / 4) ** 0.5
    return max(0.0, (centre - reach) / (trials + Z_95**2)), min(1.0, (centre + reach) / (trials + Z_95**2))
