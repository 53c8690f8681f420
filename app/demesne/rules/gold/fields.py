"""What a GM can set on each thing under these rules."""

from dataclasses import replace

from demesne.engine import Choice, Field, Flag, Text
from demesne.model import Character, Entity, Holding, Province, Regent, Route, Unit
from demesne.rules.common import fields
from demesne.rules.common.court import succession
from demesne.rules.common.land import loyalty

FIELDS: dict[type[Entity], tuple[Field, ...]] = {
    Province: (
        *fields.PROVINCE_BASICS,
        fields.PROVINCE_LEVEL,
        Field("loyalty", loyalty.LOYALTY, loyalty.AVERAGE),
        fields.PROVINCE_TAX,
        *fields.PROVINCE_DEFENCE,
        *fields.PROVINCE_NOTES,
    ),
    Regent: (
        fields.NAME,
        fields.CHARACTER_CLASS,
        fields.CHARACTER_LEVEL,
        fields.GOLD_FIELD,
        fields.LAW_CLAIMS_FIELD,
        Field("spells", Text("Spells known"), "", personal=True),
        Field("defaulted", Flag("Has defaulted"), False, public=True),
        succession.DEAD_FIELD,
        *fields.REGENT_TIES,
    ),
    Holding: tuple(
        replace(f, public=False) if f.name in ("level", "fortified") else f for f in fields.HOLDING_FIELDS
    ),
    Unit: (*fields.UNIT_FIELDS, *map(fields.turn_mark, ("mustered_in", "marched_in", "fought_in"))),
    Character: (*fields.CHARACTER_FIELDS, fields.turn_mark("hired_in")),
    Route: (
        *fields.ROUTE_ENDS,
        Field("kind", Choice.of("Kind", {"land": "Land|Road|Overland|Trade"}), "land"),
    ),
}
