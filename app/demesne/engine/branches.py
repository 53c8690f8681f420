"""Whether a conditional order is taken when its moment comes, and why."""

from typing import NamedTuple

from demesne.engine.conditions import condition_of, lead_of
from demesne.engine.game import Game
from demesne.engine.view import View
from demesne.model import Order, Refusal

_FATES = {
    "succeeded": "the order above succeeded",
    "failed": "the order above failed",
    "void": "the order above could not be carried out",
    "skipped": "the order above was not called for",
}


class Verdict(NamedTuple):
    is_taken: bool
    why: str


def by_its_lead(game: Game, order: Order) -> Verdict:
    if not order.branch:
        return Verdict(True, "")
    if (lead := lead_of(game, order)) is None or lead.status == "queued":
        return Verdict(False, "the order that it follows is gone")
    if order.branch != "otherwise":
        wanted = ("succeeded",) if order.branch == "if_succeeds" else ("failed", "void")
        return Verdict(lead.status in wanted, _FATES[lead.status])
    if (
        lead.status == "skipped"
        and not (earlier := by_its_lead(game, lead)).is_taken
        and lead.branch == "otherwise"
    ):
        return earlier  # A branch before that one was taken.
    is_taken = lead.status == "skipped" if lead.is_conditional else lead.status == "void"
    instead = "was called for" if lead.status == "void" else "was taken"
    return Verdict(is_taken, _FATES[lead.status] if is_taken else f"the order above {instead} instead")


def judge(game: Game, order: Order) -> Verdict:
    found = by_its_lead(game, order)
    if not (found.is_taken and (condition := condition_of(game, order))):
        return found
    view = game if isinstance(game, View) else View(game, order.regent)
    try:
        condition.check(view)
    except Refusal:
        return Verdict(False, "what its condition names is gone")
    holds, why = condition.judge(view, order.regent)
    return Verdict(holds != order.condition.get("unless", False), why)
