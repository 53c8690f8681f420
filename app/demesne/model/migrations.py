"""Turning the rows of an older format into today's. The database and each closed turn go through it alike."""

from collections.abc import Callable
from itertools import count
from typing import Any

FORMAT = 2

Row = dict[str, Any]
Rows = dict[str, list[Row]]
"""By table."""

_PARTNERS = {
    "passage": "guest",
    "alliance": "guest",
    "tribute": "recipient",
    "embassy": "host",
    "patronage": "target",
    "ley_link": "borrower",
    "loan": "lender",
}
_MISSIONS = {"survey": "survey the province", "treaties": "reveal treaties", "armies": "reveal armies"}
_TRAIT_TABLES = {
    "garrison": "provinces",
    "flag": "regents",
    "partner": "regents",
    "route": "routes",
    "hookup": "routes",
    "levy": "effects",
}


def from_format_1(rows: Rows, ruleset: str) -> None:
    """Treaties become clauses, what spies found becomes dossiers, and log entries become events."""
    effects, rows["rivers"] = rows["effects"], []
    for effect in effects:
        _rename(effect, ruleset)
        _as_offer(effect, rows)
        _as_dossier(effect, rows, ruleset)
    rows["effects"] = _with_oaths(_each_pair_once(effects), rows, ruleset)
    for order in rows["orders"]:
        args = order.get("args", {})
        if order["action"] == "diplomacy" and "proposal" in args:
            args["what"] = args.pop("proposal")
        if order["action"] == "break_treaty" and args.get("treaty") == "trade":
            args["treaty"] = "trade_pact"
    for entry in rows["log"]:
        if entry["phase"] == "From the GM":
            entry["kind"] = "note"
        elif "success" in entry:
            entry["kind"] = "order"
        elif "regent" in entry:
            entry["concerns"] = [entry["regent"]]
    _drop_dangling_ids(rows)


def _rename(effect: Row, ruleset: str) -> None:
    params = effect.setdefault("params", {})
    if (name := _PARTNERS.get(effect["kind"])) in params:
        params["partner"] = params.pop(name)
    if effect["kind"] == "consent" and "until" not in params and ruleset == "gold":
        effect |= {"kind": "trade_pact", "params": {"partner": params["partner"]}}
    if effect["kind"] in ("building", "building_works") and params.pop("prestige", False):
        effect["kind"] = "prestige_holding" if effect["kind"] == "building" else "prestige_works"
    if effect["kind"] == "espionage_trail":
        mission = params.pop("mission")
        effect |= {"kind": "trail", "params": params | {"deed": _MISSIONS.get(mission, mission)}}


def _as_offer(effect: Row, rows: Rows) -> None:
    params = effect["params"]
    if effect["kind"] == "overture":
        subject, terms, deed = (
            "alliance",
            "an alliance",
            {"action": "ally", "args": {"partner": params["partner"]}},
        )
    elif effect["kind"] == "route_offer":
        subject, share = (
            "sea_trade_route" if params.get("by") == "sea" else "trade_route",
            params.get("share", 50),
        )
        args = {
            "start": effect.pop("province"),
            "end": params["far_end"],
            "partner": params["partner"],
            "share": share,
        }
        start, end = (_named(rows, "provinces", args[name]) for name in ("start", "end"))
        terms, deed = (
            f"a joint route from {start} to {end}, of which they keep {share}%",
            {"action": subject, "args": args},
        )
    else:
        return
    kept = {name: params[name] for name in ("partner", "until") if name in params}
    effect |= {"kind": "offer", "params": kept | {"subject": subject, "terms": terms, "deed": deed}}


def _as_dossier(effect: Row, rows: Rows, ruleset: str) -> None:
    kind, params = effect["kind"], effect["params"]
    if kind == "spy_report":
        found = {
            "topic": "Spies on" if "about" in params else "Spies in",
            "report": params.pop("text", ""),
            **params,
        }
    elif kind == "survey":
        found = {"topic": "Spies in", "report": "Its holdings' levels are known.", "in_full": True}
    elif kind == "known_holding":
        key = effect["province"], params["owner"], params["type"]
        ids = [one["id"] for one in rows["holdings"] if (one["province"], one["regent"], one["type"]) == key]
        report = f"{_named(rows, 'regents', params['owner'])} has a secret {params['type']}."
        found = {"topic": "Secrets of", "report": report, "holdings": ids, "in_full": ruleset == "gold"}
    elif kind == "known_route":
        ids = [one["id"] for one in rows["routes"] if one["id"] == params.get("route")]
        report = "A ley line runs there." if params.get("ley") else "Someone runs a smuggling route."
        found = {"topic": "Secrets of", "report": report, "routes": ids, "in_full": params.get("ley", False)}
    else:
        return
    effect |= {"kind": "dossier", "params": found}


def _each_pair_once(effects: list[Row]) -> list[Row]:
    """An alliance, and a standing consent to trade, had a row for each side."""
    unique: dict[object, Row] = {}
    for effect in effects:
        is_mutual = effect["kind"] in ("alliance", "trade_pact")
        key = (
            (effect["kind"], frozenset((effect["regent"], effect["params"]["partner"])))
            if is_mutual
            else effect["id"]
        )
        unique.setdefault(key, effect)
    return list(unique.values())


def _with_oaths(effects: list[Row], rows: Rows, ruleset: str) -> list[Row]:
    ids = count(1 + max((effect["id"] for effect in rows["effects"]), default=0))
    for vassal in rows["regents"] if ruleset != "kingdom" else ():
        if liege := vassal.get("liege"):
            oath = {"id": next(ids), "kind": "fealty", "regent": vassal["id"], "params": {"partner": liege}}
            for effect in effects:
                if (effect["kind"], effect.get("regent"), effect["params"].get("partner")) == (
                    "tribute",
                    vassal["id"],
                    liege,
                ):
                    effect["params"]["agreement"] = oath["id"]
            effects.append(oath)
    return effects


def _drop_dangling_ids(rows: Rows) -> None:
    """Nothing used to clear these when what they named was removed."""
    ids = {table: {row["id"] for row in rows[table]} for table in ("units", *_TRAIT_TABLES.values())}
    for row in (*rows["units"], *rows["routes"]):
        traits = row.get("traits", {})
        for name in traits.keys() & _TRAIT_TABLES.keys():
            if traits[name] not in ids[_TRAIT_TABLES[name]]:
                del traits[name]
    for effect in rows["effects"]:
        if effect["kind"] == "provisions":
            effect["params"]["units"] = [id for id in effect["params"].get("units", []) if id in ids["units"]]


def _named(rows: Rows, table: str, id: int) -> str:
    return next(str(row["name"]) for row in rows[table] if row["id"] == id)


MIGRATIONS: dict[int, Callable[[Rows, str], None]] = {1: from_format_1}
"""For each older format, what turns it into the next. It is given the ruleset's id too."""


def migrate(rows: Rows, ruleset: str, format: int) -> None:
    for old in range(format, FORMAT):
        MIGRATIONS[old](rows, ruleset)
