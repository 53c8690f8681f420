"""What a GM can set on each thing under these rules."""

from dataclasses import replace

from demesne.engine import Choice, Field, Flag, Number, Ref, Text
from demesne.model import Character, Entity, Holding, Province, Regent, Route, Unit
from demesne.rules.common import fields
from demesne.rules.common.court.succession import DEAD_FIELD
from demesne.rules.common.economy.trade import LAND
from demesne.rules.common.land.holdings import CONTESTED_BEFORE
from demesne.rules.common.magic.ley_lines import LEY
from demesne.rules.d20.economy.trade_routes import WAYS
from demesne.rules.d20.land.loyalty import SCALE

_CULTURES = {name.lower(): name for name in ("Anuirean", "Brecht", "Khinasi", "Rjurik", "Vos")}
_SKILLS = (
    Field("spells", Text("Realm spells known"), "", personal=True),
    Field("engineering", Number("Engineering", -9, 99), 0),
    Field("sailing", Number("Sailing", -9, 99), 0),
    Field("gather_information", Number("Gather Information", -9, 99), 0),
)

FIELDS: dict[type[Entity], tuple[Field, ...]] = {
    Province: (
        *fields.PROVINCE_BASICS,
        fields.PROVINCE_LEVEL,
        fields.PROVINCE_MAGIC,
        Field("loyalty", SCALE, 10),
        fields.PROVINCE_TAX,
        Field("goods", Text("Goods")),
        *fields.PROVINCE_DEFENCE,
        Field("race", Text("Race")),
        *fields.PROVINCE_NOTES,
    ),
    Regent: (
        *fields.BLOODED_REGENT,
        Field("culture", Choice.of("Culture", _CULTURES, open=True), ""),
        *_SKILLS,
        Field("has_explored", Flag("Has tried exploratory trade"), False),
        DEAD_FIELD,
    ),
    Holding: (
        *fields.HOLDING_FIELDS,
        Field("speciality", Text("Speciality"), "", personal=True),
        Field(CONTESTED_BEFORE, Ref("Contested before its occupation by", "regents", hidden=True)),
    ),
    Unit: (
        *fields.UNIT_FIELDS,
        replace(fields.SHIP_ROUTE, public=True),
        Field("extra_rating", Number("Rating from training", 0, 99), 0),
        Field("extra_move", Number("Move from training", 0, 99), 0),
        Field("abilities", Text("Abilities learnt"), ""),
        Field("extra_upkeep", Number("Extra upkeep", 0, 99), 0),
    ),
    Character: (*fields.CHARACTER_FIELDS, *_SKILLS),
    Route: (
        *fields.ROUTE_ENDS,
        Field("kind", Choice.of("Kind", {**WAYS, LEY: "Ley line|Ley"}), LAND),
        Field("partner", Ref("Partner at the far end", "regents"), public=True),
        Field("hookup", Ref("Hooked up to", "routes", hidden=True)),
        Field("share", Number("Owner's share (%)", 0, 100), 50),
    ),
}
