"""A small game for tests that read as before / orders / dice / after.

    Alder   Birch   Cedar
    Damson  Elm     Fir
    Gorse   Hazel   Ivy
    ------ The Sound ------

Every province starts as unruled plains of level 4. The regents are Wirt, Bensien and Duke.
"""

from decimal import Decimal

import shapely

from demesne.engine import Game
from demesne.engine.dice import MiddlingRoller
from demesne.engine.naming import find
from demesne.engine.planning import enqueue, quote_draft
from demesne.engine.records import create, fields_of, revise
from demesne.engine.rulings import file_answer
from demesne.engine.turn import play
from demesne.formats.order_line import read_order
from demesne.formats.reading.unreadable import Unreadable
from demesne.geo.coverage import set_outlines
from demesne.model import Answer, Character, Holding, Province, Regent, Route, Settings, Unit, World
from demesne.model.snapshot import past_world
from demesne.rules import load_ruleset

NAMES = ("Alder", "Birch", "Cedar", "Damson", "Elm", "Fir", "Gorse", "Hazel", "Ivy")


def state(world):
    """Everything in the world, to compare."""
    return {name: list(rows) for name, rows in world.tables.items()}, world.last_ids()


class ScriptedDice(MiddlingRoller):
    """Totals by purpose: a list is used up in order, a number repeats. Other rolls are middling."""

    def __init__(self, script):
        super().__init__()
        self.script = script

    def roll(self, dice, purpose, subject):
        scripted = self.script.get(purpose.replace(" ", "_"))
        if isinstance(scripted, int):
            return scripted
        return scripted.pop(0) if scripted else super().roll(dice, purpose, subject)


class Table:
    def __init__(self, ruleset="classic", **house_rules):
        self.world = World.begin(Settings(name="Test", ruleset=ruleset, seed=1, house_rules=house_rules))
        self.game = Game(self.world, load_ruleset(ruleset))
        outlines = {}
        for index, name in enumerate(NAMES):
            row, column = divmod(index, 3)
            province = create(self.game, Province, {"name": name, "level": 4})
            outlines[province.id] = shapely.box(column * 100, row * 100, column * 100 + 100, row * 100 + 100)
        sea = create(self.game, Province, {"name": "The Sound", "sea": True, "level": 0})
        outlines[sea.id] = shapely.segmentize(shapely.box(0, 300, 300, 400), 100)
        set_outlines(self.world, outlines)
        for name in ("Wirt", "Bensien", "Duke"):
            purse = {resource.id: Decimal(100) for resource in self.game.ruleset.resources}
            create(self.game, Regent, {"name": name, **purse})

    def province(self, name, /, **values):
        """The province, after setting any values given. Regents and provinces go by name."""
        return self._revised(self.world.provinces[find(self.world, "provinces", name)], values)

    def regent(self, name, **values):
        return self._revised(self.world.regents[find(self.world, "regents", name)], values)

    def hold(self, regent, type, province, level, **values):
        return self._add(Holding, regent=regent, type=type, province=province, level=level, **values)

    def unit(self, regent, type, province, **values):
        return self._add(Unit, regent=regent, type=type, province=province, **values)

    def lieutenant(self, regent, name, **values):
        return self._add(Character, regent=regent, name=name, **values)

    def route(self, regent, start, end, **values):
        return self._add(Route, regent=regent, start=start, end=end, **values)

    def border(self, one, other, **values):
        ids = self.province(one).id, self.province(other).id
        self.world.set_border(*ids, **values)
        return self.world.border(*ids)

    def holding(self, regent, type, province):
        here = self.world.holdings.by("province", self.province(province).id)
        return next((h for h in here if (h.regent, h.type) == (self.regent(regent).id, type)), None)

    def funds(self, regent, resource="gold"):
        return self.game.funds(self.regent(regent).id, resource)

    def quote(self, regent, text):
        return quote_draft(self.game, read_order(self.game, self.regent(regent).id, text)).quote

    def refusal(self, regent, text):
        try:
            return " ".join(self.quote(regent, text).refusals)
        except Unreadable as fault:
            return str(fault)

    def order(self, regent, *texts):
        for text in texts:
            order, quote = enqueue(self.game, read_order(self.game, self.regent(regent).id, text))
            assert quote.ok, quote.refusals
        return order

    def play(self, until="turn", answers=(), **dice):
        """Play with the dice scripted by purpose, as in `play(check=[14, 3], tax=2)`."""
        self.game.dice = ScriptedDice(dice)
        play(self.game, until)
        for answer in answers:
            file_answer(self.game.world, answer if isinstance(answer, Answer) else Answer(answer))
            play(self.game, until)

    def records(self):
        """The world that holds the latest log and ledger."""
        return self.world if self.world.clock.phase else past_world(self.world, self.game.turn - 1)

    def log(self):
        return "\n".join(
            line for entry in self.records().log for line in (entry.text, entry.roll, *entry.details)
        )

    def ledger(self, regent, reason, resource="gold"):
        """The sum of the latest ledger's lines whose reason holds these words."""
        lines = self.records().ledger.by("regent", self.regent(regent).id)
        return sum(line.amount for line in lines if reason in line.reason and line.resource == resource)

    def _add(self, kind, /, **values):
        return create(self.game, kind, self._resolved(kind, values))

    def _revised(self, entity, values):
        return revise(self.game, entity, self._resolved(type(entity), values)) if values else entity

    def _resolved(self, kind, values):
        fields = fields_of(self.game, kind)
        return {
            name: fields[name].param.parse(self.game, value)
            if isinstance(value, str) and name in fields
            else value
            for name, value in values.items()
        }
