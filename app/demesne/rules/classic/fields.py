"""What the GM can set on each kind of thing."""

from demesne.engine import Choice, Field, Flag, Number, Ref, Text
from demesne.model import Character, Entity, Holding, Province, Regent, Route, Unit
from demesne.rules.classic.court.characters import INTELLIGENCE
from demesne.rules.classic.economy.trade_routes import WAYS
from demesne.rules.common import fields
from demesne.rules.common.court.succession import DEAD_FIELD
from demesne.rules.common.land import loyalty
from demesne.rules.common.magic.ley_lines import LEY

_LEARNING = (
    Field("intelligence", Number("Intelligence", 1, 30), INTELLIGENCE, personal=True),
    Field("spells", Text("Spells known"), "", personal=True),
)

FIELDS: dict[type[Entity], tuple[Field, ...]] = {
    Province: (
        *fields.PROVINCE_BASICS,
        fields.PROVINCE_LEVEL,
        fields.PROVINCE_MAGIC,
        Field("loyalty", loyalty.LOYALTY, loyalty.AVERAGE),
        fields.PROVINCE_TAX,
        *fields.PROVINCE_DEFENCE,
        Field("race", Text("Race")),
        *fields.PROVINCE_NOTES,
        Field("slots_taken", Number("Route slots taken", hidden=True), public=True),
    ),
    Regent: (
        *fields.BLOODED_REGENT,
        Field("skills", Text("Skills, with scores"), "", personal=True),
        *_LEARNING,
        DEAD_FIELD,
        fields.turn_mark("gold_rush_in"),
    ),
    Holding: fields.HOLDING_FIELDS,
    Unit: (
        *fields.UNIT_FIELDS,
        fields.SHIP_ROUTE,
        Field("flag", Ref("In the colours of", "regents", hidden=True), personal=True),
    ),
    Character: (*fields.CHARACTER_FIELDS, Field("bloodline", Number("Bloodline"), 0), *_LEARNING),
    Route: (
        *fields.ROUTE_ENDS,
        Field("kind", Choice.of("Kind", {**WAYS, LEY: "Ley line"}), "land"),
        Field("secret", Flag("Secret")),
    ),
}
