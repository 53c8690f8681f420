"""The upkeep phase: overhead, the Stability check, and last month's claims."""

from demesne.engine import Game
from demesne.model import Regent
from demesne.rules.common.dice import D20
from demesne.rules.kingdom.court.attributes import holidays_of, kingdom_check, log_check
from demesne.rules.kingdom.court.unrest import UNREST, add_unrest, unrest_of, watch_for_anarchy
from demesne.rules.kingdom.economy.census import census, overhead
from demesne.rules.kingdom.land.exploration import incorporate_claims, release_hex
from demesne.rules.kingdom.land.works import settlement_in, standing_works
from demesne.rules.kingdom.vocabulary import BUILD_POINTS, bp

UPKEEP_PHASE = "upkeep"


def charges(game: Game, kingdom: int) -> dict[str, int]:
    due = {"Overhead": overhead(game, kingdom), "Holidays": holidays_of(game, kingdom).cost}
    return {reason: points for reason, points in due.items() if points}


def keep_up(game: Game, regent: Regent) -> None:
    watch_for_anarchy(game, regent.id)
    _pay_charges(game, regent.id)
    if census(game, regent.id).hexes:
        _check_stability(game, regent.id)
    elif unrest_of(game, regent.id):
        game.log(f"There is no land to govern. {add_unrest(game, regent.id, -1)}", regent=regent.id)
    incorporate_claims(game, regent.id)
    watch_for_anarchy(game, regent.id)


def foresee_upkeep(game: Game, kingdom: int) -> None:
    """Edicts may be given before the upkeep is played, and must allow for its bill and its new hexes."""
    clock = game.world.clock
    if clock.phase in ("", UPKEEP_PHASE) and kingdom not in clock.done:
        game.pay(kingdom, bp(sum(charges(game, kingdom).values())), "")
        incorporate_claims(game, kingdom)


def _pay_charges(game: Game, kingdom: int) -> None:
    due = charges(game, kingdom)
    bill, funds = sum(due.values()), game.funds(kingdom, BUILD_POINTS.id)
    for reason, points in due.items():
        game.pay(kingdom, bp(points), reason)
    details = [f"{points} BP {reason.lower()}" for reason, points in due.items()]
    if bill > funds:
        unrest = add_unrest(game, kingdom, game.figures[UNREST].unpaid_upkeep)
        game.log(f"Cannot pay all of its {bill} BP of upkeep. {unrest}", regent=kingdom, details=details)
    elif bill:
        game.log(f"Pays {bill} BP in upkeep.", regent=kingdom, details=details)


def _check_stability(game: Game, kingdom: int) -> None:
    check = kingdom_check(game, kingdom, "stability")
    outcome = check.judge(game.roll(D20, "stability"))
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
        answer = game.ask(question, [label(hex) for hex in hexes], province=lost)
        # The GM may have taken hexes away since answering, while a later question waited.
        lost, note = hexes[min(answer.value, len(hexes) - 1)], answer.note
    release_hex(game, kingdom, lost)
    game.log(
        f"{name} loses control of {label(lost)}. {note}".strip(), regent=kingdom, province=lost, public=True
    )
