"""A quote in words."""

from demesne.engine import Game, Quote
from demesne.model import Order


def chance_text(quote: Quote) -> str:
    return f"{quote.chance:.0%}" if quote.check or quote.odds < 1 else ""


def quote_summary(game: Game, quote: Quote) -> str:
    return " · ".join(
        filter(None, [game.money(quote.price) if quote.price else "no cost", chance_text(quote)])
    )


def quote_lines(game: Game, quote: Quote) -> list[str]:
    lines = []
    if quote.later:
        lines.append(f"{game.money(quote.later)} is paid by instalments.")
    if check := quote.check:
        lines += check.workings()
    return [*lines, *quote.notes]


def cost_line(game: Game, quote: Quote) -> str:
    summary = quote_summary(game, quote)
    return f"Cost: {summary}" if quote.price else summary.capitalize()


def giving_words(game: Game, draft: Order) -> str:
    """For the button that gives an order."""
    return "Save order" if draft.id else "Give order" if game.world.settings.orders_at_once else "Queue order"
