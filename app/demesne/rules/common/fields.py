"""The values that a GM can set in the games of holdings. Each ruleset picks from them and adds its own."""

from decimal import Decimal

from demesne.engine import HOLDING_TYPES, TERRAIN, Amount, Choice, Field, Flag, Number, Ref, Text
from demesne.engine.troops import ARMY
from demesne.rules.common.economy.income import TAX
from demesne.rules.common.economy.regency import CLASSES
from demesne.rules.common.vocabulary import STANCE
from demesne.rules.common.war.troops import unit_spellings


def turn_mark(name: str) -> Field:
    """A trait that holds the turn in which something was last done."""
    return Field(name, Number(name, 0, 10**6, hidden=True))


NAME = Field("name", Text("Name"))
OWNER = Field("regent", Ref("Regent", "regents"))
PROVINCE = Field("province", Ref("Province", "provinces"))
CHARACTER_CLASS = Field("character_class", Choice.rows("Class", CLASSES, open=True), "fighter")
CHARACTER_LEVEL = Field("level", Number("Level", 0, 99), 1)

PROVINCE_BASICS = (
    NAME,
    Field("sea", Flag("Sea")),
    Field("terrain", Choice.rows("Terrain", TERRAIN), "plains"),
    Field("ruler", Ref("Ruler", "regents")),
)
PROVINCE_LEVEL = Field("level", Number("Level", 0, 99), 1)
PROVINCE_MAGIC = Field("magic", Number("Magic", 0, 99))
PROVINCE_TAX = Field("tax", Choice.rows("Tax", TAX), "moderate")
PROVINCE_DEFENCE = (
    Field("castle", Number("Castle", 0, 99)),
    Field("occupier", Ref("Occupied by", "regents")),
)
GM_NOTE = Field("secret_note", Text("GM's note", long=True))
PROVINCE_NOTES = (
    Field("note", Text("Public note", long=True)),
    GM_NOTE,
)

GOLD_FIELD = Field("gold", Amount("Gold"), Decimal(10))
REGENT_TIES = (
    Field("liege", Ref("Liege", "regents")),
    Field("capital", Ref("Capital", "provinces")),
    Field("player", Text("Player")),
    Field("email", Text("Email")),
    GM_NOTE,
)
LAW_CLAIMS_FIELD = Field("claims", Flag("Makes law claims"), True)
BLOODED_REGENT = (
    NAME,
    CHARACTER_CLASS,
    CHARACTER_LEVEL,
    Field("bloodline", Number("Bloodline"), 20),
    GOLD_FIELD,
    Field("regency", Amount("Regency"), Decimal(10)),
    Field("court", Number("Court", 0, 99)),
    LAW_CLAIMS_FIELD,
    *REGENT_TIES,
)

HOLDING_FIELDS = (
    PROVINCE,
    OWNER,
    Field("type", Choice.rows("Type", HOLDING_TYPES)),
    Field("level", Number("Level", 0, 99)),
    Field("contested", Flag("Contested")),
    Field("secret", Flag("Secret")),
    Field("fortified", Number("Fortified to level", 0, 99)),
    turn_mark("contested_in"),
    turn_mark("razed_in"),
    Field("cut_by_levies", Text("Lost a level to the levies of", hidden=True)),
    Field("walls_cut_by_levies", Text("Lost walls to the levies of", hidden=True)),
    Field("occupied", Flag("Contested by troops", hidden=True)),
    Field("conquered", Flag("Taken by storm", hidden=True)),
)
UNIT_FIELDS = (
    OWNER,
    PROVINCE,
    Field("type", Choice("Type", unit_spellings, open=True), "infantry"),
    NAME,
    Field("strength", Number("Strength (%)", 1, 100)),
    Field("unpaid", Flag("Unpaid")),
    Field(ARMY, Text("Army"), "", personal=True),
    Field("stance", STANCE, "fight", personal=True),
    turn_mark("fought_in"),
    Field("garrison", Ref("In the castle of", "provinces", hidden=True), public=True, personal=True),
    Field("levy", Ref("Of the levy", "effects", hidden=True), personal=True),
)
SHIP_ROUTE = Field("route", Ref("Carries the trade of", "routes", hidden=True), personal=True)
CHARACTER_FIELDS = (NAME, OWNER, CHARACTER_CLASS, CHARACTER_LEVEL, PROVINCE)
ROUTE_ENDS = (OWNER, Field("start", Ref("From", "provinces")), Field("end", Ref("To", "provinces")))
