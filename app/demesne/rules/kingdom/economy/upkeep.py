"""The upkeep phase: overhead, the Stability check, and last month's claims."""

from demesne.engine import Charge, Choice, Due, Game
from demesne.engine.accounts import collect_yields, pay_charges
from demesne.model import Regent
from demesne.rules.kingdom.court.attributes import holidays_of, kingdom_check, log_check
from demesne.rules.kingdom.court.succession import bury_leaders
from demesne.rules.kingdom.court.unrest import (
    UNREST,
    Anarchy,
    add_unrest,
    in_anarchy,
    unrest_of,
    watch_for_anarchy,
    wear_out_anarchy,
)
from demesne.rules.kingdom.economy.census import census, overhead
from demesne.rules.kingdom.economy.holidays import holiday_charges, shrink_holidays
from demesne.rules.kingdom.land.exploration import incorporate_claims, release_hex
from demesne.rules.kingdom.land.works import settlement_in, standing_works
from demesne.rules.kingdom.vocabulary import bp

UPKEEP_PHASE = "upkeep"


def charges(game: Game, regent: Regent) -> list[Charge]:
    return [Charge("Overhead", bp(overhead(game, regent.id))), *holiday_charges(game, regent.id)]


def keep_up(game: Game, regent: Regent) -> None:
    _open_month(game, regent.id)
    if census(game, regent.id).hexes:
        _check_stability(game, regent.id)
    elif unrest_of(game, regent.id):
        game.tell(
            "unrest", f"There is no land to govern. {add_unrest(game, regent.id, -1)}", regent=regent.id
        )
    incorporate_claims(game, regent.id)
    watch_for_anarchy(game, regent.id)


def close_accounts(game: Game, regent: Regent) -> None:
    collect_yields(game, regent)
    if pay_charges(game, regent, Due.ARREARS):
        _go_unpaid(game, regent.id)


def foresee_upkeep(game: Game, kingdom: int) -> None:
    """Edicts may be given before the upkeep is played, and must allow for its bill and its new hexes."""
    clock = game.world.clock
    if clock.phase in ("", UPKEEP_PHASE) and kingdom not in clock.done:
        _open_month(game, kingdom)
        incorporate_claims(game, kingdom)


def _open_month(game: Game, kingdom: int) -> None:
    """The part of the upkeep that needs no roll."""
    was_in_anarchy = bool(Anarchy.all(game, regent=kingdom))
    bury_leaders(game, kingdom)
    watch_for_anarchy(game, kingdom)
    if pay_charges(game, game.world.regents[kingdom], Due.DOMAIN, Due.COURT):
        if holidays_of(game, kingdom).cost:
            shrink_holidays(game, kingdom)
        _go_unpaid(game, kingdom)
    if was_in_anarchy:
        wear_out_anarchy(game, kingdom)


def _go_unpaid(game: Game, kingdom: int) -> None:
    """In anarchy there are no taxes to pay with, and nobody expects it."""
    if not in_anarchy(game, kingdom):
        unrest = add_unrest(game, kingdom, game.figures[UNREST].unpaid_upkeep)
        game.tell("unrest", f"The upkeep has gone unpaid. {unrest}", regent=kingdom, headline=True)
        watch_for_anarchy(game, kingdom)


def _check_stability(game: Game, kingdom: int) -> None:
    check = kingdom_check(game, kingdom, "stability")
    outcome = check.judge(game.roll_check(kingdom, check, "Stability", "stability"))
    unrest = add_unrest(game, kingdom, -1 if outcome.success else 1)
    log_check(
        game,
        kingdom,
        f"Stability check {'passed' if outcome.success else 'failed'}. {unrest}",
        check,
        outcome,
    )
    if not outcome.success and unrest_of(game, kingdom) >= game.figures[UNREST].hex_lost_from:
        _lose_hex(game, kingdom)


def _lose_hex(game: Game, kingdom: int) -> None:
    """The GM chooses. The proposal is the emptiest and most exposed."""
    world, name = game.world, game.regent_name(kingdom)

    def worth(hex: int) -> tuple[bool, bool, int, int]:
        friends = sum(world.provinces[other].ruler == kingdom for other in world.neighbours(hex))
        is_capital = hex == world.regents[kingdom].capital
        return is_capital, bool(settlement_in(game, hex)), len(standing_works(game, hex)), friends

    def label(hex: int) -> str:
        settlement = settlement_in(game, hex)
        return game.province_name(hex) + (f" ({settlement.title})" if settlement else "")

    hexes = sorted(census(game, kingdom).hexes, key=worth)
    lost, note = hexes[0], ""
    if len(hexes) > 1:
        question = (
            f"{name} fails its Stability check with unrest at {unrest_of(game, kingdom)}. Which hex is lost?"
        )
        with game.ruling(question, lost, about="hex lost") as form:
            lost = form.ask("hex", Choice("", lambda _: {hex: (label(hex),) for hex in hexes}), lost)
        note = form.note
    release_hex(game, kingdom, lost)
    game.tell(
        "province_lost",
        f"{name} loses control of {label(lost)}. {note}".strip(),
        regent=kingdom,
        province=lost,
        public=True,
        about=[world.provinces[lost]],
        headline=True,
    )
