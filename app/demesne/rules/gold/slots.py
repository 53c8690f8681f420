"""Who can act: the regent and each lieutenant once a turn, unless away or challenged."""

from demesne.engine import Action, Game, Pool
from demesne.engine.conditions import alternatives, lead_of
from demesne.model import Character, Order, Refusal, Regent
from demesne.rules.common.court.lieutenants import lieutenant_of
from demesne.rules.common.court.succession import NameHeir, require_living
from demesne.rules.common.war.armies import FormArmy
from demesne.rules.common.war.castles import Garrison
from demesne.rules.common.war.declarations import AfterWarMoves
from demesne.rules.gold.court.adventure import Adventure, quest_of
from demesne.rules.gold.court.senate import AnswerChallenge, BloodChallenge
from demesne.rules.gold.economy.trade_routes import Reroute
from demesne.rules.gold.intrigue.moles import Recall, absence
from demesne.rules.gold.war.invading import Invade, SetStance
from demesne.rules.gold.war.muster import Muster
from demesne.rules.gold.war.wars import ARMY, MoveTroops

_ORDERS_FOR_A_UNIT = 4


def at_court(game: Game, regent: int) -> list[Character]:
    return [one for one in game.world.characters.by("regent", regent) if not absence(game, regent, one.id)]


def pools(game: Game, regent: Regent) -> list[Pool]:
    """An order that names nobody falls to whoever is left over, so it draws on the total alone.

    The army's pool only keeps its orders in line with the others. What a unit has done is the real limit.
    """
    court = at_court(game, regent.id)
    units = len(game.world.units.by("regent", regent.id))
    return [
        Pool("domain", "Action", 1 + len(court)),
        Pool("regent", "Action for the regent", shown=False),
        *(Pool(f"lieutenant-{one.id}", f"Action for {one.name}", shown=False) for one in court),
        Pool(ARMY, "Order for the army", _ORDERS_FOR_A_UNIT * max(units, 1), shown=False),
    ]


def draws(game: Game, order: Order, action: Action) -> list[tuple[str, ...]]:
    admit(game, order, action)
    if action.kind == ARMY or isinstance(action, AfterWarMoves) or _awaits_troops(game, order, action):
        return [(ARMY,)]
    if _is_free(game, action):
        return [()]
    if order.agent is not None:
        return [(f"lieutenant-{order.agent}", "domain")]
    lead = lead_of(game, order) if order.branch == "otherwise" else None
    if action.kind != "personal":
        # An Otherwise that names nobody falls to whoever would have carried out its If.
        return [("domain",), *([lead.slots] if lead and "domain" in lead.slots else [])]
    own = [one for one in _rivals(game, order) if _is_the_regents(game, one)]
    if any("regent" not in one.slots for one in own):
        raise Refusal("No action for the regent is left this turn.")
    return [("regent", "domain"), *([("domain",)] if lead and lead.slots == ("domain",) and not own else [])]


def _awaits_troops(game: Game, order: Order, action: Action) -> bool:
    """A free order for troops that an earlier one brings or raises has to keep its place behind it."""
    if not isinstance(action, FormArmy | SetStance | Garrison):
        return False
    place, named = order.troops and order.troops.province, set(action.units)
    return any(
        (place and place == other.args.get("to", other.args.get("province")))
        or not named <= game.world.units.ids
        or (isinstance(action, Garrison) and named & set(other.args.get("units", ())))
        for other in _rivals(game, order)
        if other.action in (MoveTroops.id, Invade.id, Muster.id) and other.status == "queued"
    )


def _is_the_regents(game: Game, order: Order) -> bool:
    return order.agent is None and game.actions.get(order.action, Action).kind == "personal"


def _rivals(game: Game, order: Order) -> list[Order]:
    """The earlier orders that take an action, and may be carried out as well as this one."""
    instead = alternatives(game, order)
    return [
        other
        for other in game.world.orders.by("regent", order.regent)
        if other.slots and other.stands and other.position < order.position and other not in instead
    ]


def admit(game: Game, order: Order, action: Action) -> None:
    regent = game.world.regents[order.regent]
    if order.realm:
        raise Refusal("These rules have no realm actions.")
    require_living(game, order, action)
    needs_regent = not (isinstance(action, Recall | NameHeir) or action.gives_up(game, regent.id))
    if (quest := quest_of(game, regent.id, None)) and needs_regent:
        raise Refusal(f"The domain is idle while {quest.describe(game)}.")
    if order.agent is not None:
        lieutenant_of(game, regent.id, order.agent)
        if away := absence(game, regent.id, order.agent):
            raise Refusal(away)
    if not (_is_free(game, action) or isinstance(action, AnswerChallenge)) and is_challenged(game, regent.id):
        raise Refusal("A blood challenge takes all of this turn's actions: answer it, or form a senate.")
    if not _is_free(game, action):
        _require_whole_turn(game, order, action)


def _require_whole_turn(game: Game, order: Order, action: Action) -> None:
    """The regent's own adventure leaves the domain idle for all of its first month."""
    earlier = _rivals(game, order)
    if any((other.action, other.agent) == (Adventure.id, None) for other in earlier):
        raise Refusal("The domain is idle while its regent is on an adventure.")
    if earlier and isinstance(action, Adventure) and order.agent is None:
        raise Refusal("The domain is idle while its regent is on an adventure, and it has other orders.")
    if earlier and isinstance(action, AnswerChallenge) and not is_challenged(game, order.regent):
        raise Refusal("An answer takes all of a turn's actions, and the domain has other orders.")


def is_challenged(game: Game, regent: int) -> bool:
    return any(one.since < game.turn for one in BloodChallenge.all(game, regent=regent))


def _is_free(game: Game, action: Action) -> bool:
    return action.kind == "free" or (isinstance(action, Reroute) and action.is_free(game))
