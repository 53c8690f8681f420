"""Amounts of resources."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum, auto
from typing import NamedTuple

from demesne.model import Amounts

ZERO = Decimal()


@dataclass(frozen=True)
class Resource:
    id: str
    name: str
    unit: str
    """What follows an amount, such as "GB"."""
    aliases: tuple[str, ...] = ()


def amounts(**values: Decimal | int) -> Amounts:
    return {resource: Decimal(value) for resource, value in values.items() if value}


def total(*parts: Amounts) -> Amounts:
    summed: Amounts = {}
    for part in parts:
        for resource, amount in part.items():
            summed[resource] = summed.get(resource, ZERO) + amount
    return summed if all(summed.values()) else {resource: n for resource, n in summed.items() if n}


def times(price: Amounts, factor: Decimal | int) -> Amounts:
    return total({resource: amount * factor for resource, amount in price.items()})


def plain(amount: Decimal | int) -> str:
    """The amount with no exponent or trailing zeros."""
    return f"{Decimal(amount).normalize():f}" if amount else "0"


def change(amount: Decimal) -> str:
    """With its sign, or nothing for no change."""
    return f"+{plain(amount)}" if amount > 0 else plain(amount) if amount else ""


class Due(IntEnum):
    """The groups of charges. Those that a phase pays together are paid in this order."""

    SPELLS = auto()
    ARREARS = auto()
    DOMAIN = auto()
    COURT = auto()
    TROOPS = auto()
    SERVANTS = auto()
    TRIBUTE = auto()
    DEBTS = auto()
    WORKS = auto()
    HARM = auto()


class Charge(NamedTuple):
    """Something that a regent has to pay this turn. The upkeep pays it, and the outlook expects it."""

    source: str
    price: Amounts
    """The average, if it is rolled."""
    due: Due = Due.DOMAIN
    pay: Callable[[], object] | None = None
    """Pays it in its own way, and deals with a shortfall. Otherwise the treasury gives what it can."""


def greater(one: Amounts, other: Amounts) -> Amounts:
    return {
        resource: max(one.get(resource, Decimal()), other.get(resource, Decimal()))
        for resource in {**one, **other}
    }
