"""A quote in words."""

from demesne.engine import Game, Quote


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
        lines += [check.describe_base(), *map(str, check.modifiers), f"Needs {check.describe_need()}"]
    return [*lines, *quote.notes]
