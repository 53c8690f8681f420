"""Reasons to refuse an order that many actions share."""

from demesne.model import Order, Refusal


def require_other(order: Order, regent: int) -> None:
    if regent == order.regent:
        raise Refusal("Choose another regent.")


def require_text(text: str, reason: str) -> None:
    if not text.strip():
        raise Refusal(reason)
