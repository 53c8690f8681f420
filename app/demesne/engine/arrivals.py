"""Telling whoever holds a province that another's troops have entered it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from demesne.engine.game import Game
from demesne.engine.view import View
from demesne.model import Province, Unit
from demesne.model.names import counted
from demesne.model.world import Change

TROOPS_ENTERED = "troops_entered"


def tell_arrivals(game: Game, changes: Sequence[Change]) -> set[int]:
    """They are named by the colours that they fly. Returns the regents who were told."""
    world, arrived = game.world, defaultdict(list)
    provinces = {id: before for _, id, before, _ in changes if isinstance(before, Province)}
    for _, _, before, after in changes:
        if isinstance(before, Unit) and isinstance(after, Unit) and not (after.ship or after.aboard):
            place = world.provinces[after.province]
            earlier = provinces.get(place.id, place)
            host = earlier.occupier or earlier.ruler
            if (before.province != after.province or before.aboard) and host not in (None, after.regent):
                arrived[place.id, host].append(after.id)
    if not arrived:
        return set()
    seen, told = (game if isinstance(game, View) else View(game, None)).world.units, set()
    for (province, host), ids in arrived.items():
        owners = [seen[id].regent for id in ids if id in seen]
        for owner, count in Counter(owners).items():
            known = owner if owner in world.regents and owner != host else None
            whose = f"of {game.regent_name(known)}" if known else "under false colours"
            text = f"{counted(count, 'unit')} {whose} {'enter' if count > 1 else 'enters'}"
            text += f" {game.province_name(province)}."
            game.tell(TROOPS_ENTERED, text, regent=known, concerns=[host], province=province, headline=True)
            told.add(host)
    return set(filter(None, told))
