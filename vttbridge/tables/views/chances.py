"""Odds as they go on the wire."""

from vttbridge.rules.odds.chances import Odds
from vttbridge.wire.replies import Chances


def chances(exact: Odds) -> Chances:
    return Chances(
        death=float(exact.death),
        stable=float(exact.stable),
        up=float(exact.up),
        rounds=float(exact.rounds),
        undecided=float(exact.undecided),
    )
