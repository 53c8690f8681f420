"""Reads and plays the files in `tests/cases`, whose README gives their form."""

import re
import tomllib
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from demesne.campaign.ordering import queue_written
from demesne.engine import ActiveEffect, Game, Money, View
from demesne.engine.figures import overlay
from demesne.engine.planning import quote_queue
from demesne.engine.records import create, fields_of, revise, value_of
from demesne.engine.rulings import file_answer
from demesne.engine.turn import play
from demesne.model import Answer, Character, Holding, Province, Regent, Route, Unit
from demesne.model.names import fold
from table import ScriptedDice, Table

FOLDER = Path(__file__).parent / "cases"
KINDS = {
    "province": (Province, ["name"]),
    "regent": (Regent, ["name"]),
    "holding": (Holding, ["regent", "type", "province"]),
    "unit": (Unit, ["regent", "type", "province"]),
    "lieutenant": (Character, ["regent", "name"]),
    "route": (Route, ["regent", "start", "end"]),
}


@dataclass
class Case:
    title: str
    rulesets: list
    sections: list = field(default_factory=list)


def read_cases():
    for path in sorted(FOLDER.rglob("*.txt")):
        shared = case = Case("", [])
        text = re.sub(r"(?m)^\s*#.*$", "", path.read_text("utf-8"))
        cases = []
        for name, body in re.findall(r"(?m)^(\w[\w ]*):(.*(?:\n(?:[ \t].*)?$)*)", text):
            if name == "Case":
                title = f"{path.relative_to(FOLDER).with_suffix('').as_posix()}: {body.strip()}"
                cases.append(case := Case(title, shared.rulesets, [*shared.sections]))
            elif name == "Rules":
                case.rulesets = body.replace(",", " ").split()
            else:
                case.sections.append((name, [line.strip() for line in body.splitlines() if line.strip()]))
        for case in cases:
            assert case.rulesets and "Rule" in dict(case.sections), f"{case.title} lacks Rules or Rule"
        yield from cases


class Player:
    """Plays one case under one ruleset."""

    def __init__(self, ruleset):
        self.table = Table(ruleset)
        self.game, self.world = self.table.game, self.table.world
        self.dice, self.rulings, self.may_differ = {}, None, set()
        self.as_quoted = set()
        """The actions that were charged and rolled as quoted."""

    def play(self, case):
        for name, lines in case.sections:
            if name == "Before":
                for line in lines:
                    self.set_up(*split(line))
            elif name == "Orders":
                self.order(lines)
            elif name == "Dice":
                for purpose, totals in (
                    re.fullmatch(r"(\D+) ([\d ]+)", part).groups() for part in parts(*lines)
                ):
                    totals = [int(total) for total in totals.split()]
                    self.dice[purpose.replace(" ", "_")] = totals if len(totals) > 1 else totals[0]
            elif name == "Rulings":
                self.rulings = parts(*lines)
            elif name != "Rule":
                self.advance(name)
                for line in lines:
                    self.check(*split(line), line)
        return self

    def set_up(self, head, body):
        word, _, rest = head.partition(" ")
        if word == "house":
            change = tomllib.loads(f"{rest.removeprefix('rule ')} = {body}")
            self.world.update(
                self.world.settings, house_rules=overlay(self.world.settings.house_rules, change)
            )
        elif word == "border":
            self.table.border(*rest.split(), **border_values(body))
        elif word == "effect":
            kind = self.game.ruleset.effects_like(ActiveEffect)[rest]
            kind.from_args(self.effect_values(kind, body)).save(self.game)
        else:
            kind, found, key = self.find(word, rest)
            if found and (kind is not Unit or rest.isdigit()):
                revise(self.game, found[0], self.values(kind, body))
            else:
                create(self.game, kind, key | self.values(kind, body))

    def order(self, lines):
        written = [
            (*split(order), hopes.strip()) for order, _, hopes in (line.partition("=>") for line in lines)
        ]
        mail = "".join(f"Regent: {regent}\n{order}\n" for regent, order, _ in written)
        entries = queue_written(self.game, mail)
        reviewed = {one.written.line: one for one in entries}
        for (_, text, hopes), one in zip(written, reviewed.values(), strict=True):
            if hopes.startswith("refused"):
                assert not one.quote.ok and split(hopes)[1] in " ".join(one.quote.refusals), (text, one.quote)
                continue
            assert one.quote.ok, (text, one.quote.refusals)
            for name, _, value in (part.partition(" ") for part in parts(hopes)):
                if name == "may":
                    self.may_differ |= {e.order.id for e in entries if e.written.line == one.written.line}
                elif name == "notes":
                    assert value in " ".join(one.quote.notes), (text, one.quote.notes)
                else:
                    quoted = {
                        "costs": self.game.money(one.quote.price, " and "),
                        "target": one.quote.check and one.quote.check.target,
                        "chance": f"{round(100 * one.quote.chance, 2):g}%",
                        "round": one.order.round,
                    }[name]
                    assert str(quoted).replace("gold", "GB") == value.replace("gold", "GB"), (
                        f"{text}: {name} {quoted}, not {value}"
                    )

    def advance(self, name):
        turns = re.fullmatch(r"Now|After( a round| (\d+) turns)?", name)
        self.game.dice, self.game.accepts_proposals = ScriptedDice(self.dice), self.rulings is None
        for _ in range(0 if name == "Now" else int(turns[2] or 1)):
            queues = {regent.id: quote_queue(self.game, regent.id) for regent in self.world.regents}
            told, until = self.world.log.last_id, "round" if "round" in name else "turn"
            play(self.game, until)
            while ruling := self.world.clock.ruling:
                assert self.rulings, f"No answer is left for: {ruling}"
                answer = self.rulings.pop(0)
                fits = [
                    index for index, one in enumerate(ruling.options) if fold(one).startswith(fold(answer))
                ]
                assert fits or not ruling.options, f"{answer} is no answer to: {ruling}"
                file_answer(self.world, Answer(fits[0] if fits else int(answer)))
                play(self.game, until)
            self.compare(queues, [event for event in self.table.records().log if event.id > told])
        assert not self.rulings or name == "Now", f"Nobody asked for: {self.rulings}"
        if name != "Now":
            self.dice, self.rulings = {}, None

    def compare(self, queues, events):
        for regent, queue in queues.items():
            deeds = [event for event in events if event.regent == regent and event.success is not None]
            for order, quote in queue:
                deed = next((one for one in deeds if one.kind == order.action), None)
                deeds = [one for one in deeds if one is not deed]
                if deed is None or order.id in self.may_differ:
                    continue
                assert "not carried out" not in deed.text, deed.text
                paid = [line for line in deed.details if line.startswith("Paid ")]
                assert paid == [f"Paid {self.game.money(quote.cost)}"] * bool(quote.cost), deed
                if deed.roll:
                    assert deed.roll.endswith(f"needed {quote.check.describe_need()}"), deed
                self.as_quoted.add(order.action)

    def check(self, head, body, line):
        if hearing := re.fullmatch(r"(.+?) (hears|does not hear)", head):
            log = View(
                Game(self.table.records(), self.game.ruleset), self.table.regent(hearing[1]).id
            ).world.log
            heard = "\n".join(words for event in log for words in (event.text, event.roll, *event.details))
            assert (body in heard) == (hearing[2] == "hears"), f"{line}\n{heard}"
            return
        word, _, rest = head.removeprefix("no ").partition(" ")
        if word == "ledger":
            regent, _, reason = rest.partition(" ")
            for resource in Money("Sum").parse(self.game, re.sub(r"^-?[\d.]+", "1", body)):
                amount = self.table.ledger(regent, reason, resource)
                assert amount == Decimal(body.split()[0]), f"{line}, but it is {amount}"
            return
        wanted, found = self.described(word, rest, body)
        assert (wanted in found) != head.startswith("no "), (
            f"{line}, but there is {found}\n{self.table.log()}"
        )

    def described(self, word, rest, body):
        """The values that a line asks for, and those of each thing that it could mean."""
        if word == "border":
            wanted, border = border_values(body), self.table.border(*rest.split())
            return wanted, [{name: getattr(border, name) for name in wanted}]
        if word == "effect":
            kind = self.game.ruleset.effects_like(ActiveEffect)[rest]
            wanted, effects = self.effect_values(kind, body), kind.all(self.game)
            return wanted, [
                {name: getattr(one, name) for name in wanted} for one in effects if one.kind == rest
            ]
        kind, found, _ = self.find(word, rest)
        wanted = {name: value or None for name, value in self.values(kind, body).items()}
        return wanted, [{name: value_of(self.game, one, name) or None for name in wanted} for one in found]

    def find(self, word, rest):
        kind, names = KINDS[word]
        rows = self.world.tables[kind.table]
        if rest.isdigit():
            return kind, [row for row in rows if row.id == int(rest)], {}
        words = rest.split(maxsplit=len(names) - 1)
        key = self.values(kind, "; ".join(f"{name} {word}" for name, word in zip(names, words, strict=True)))
        return kind, [row for row in rows if all(getattr(row, name) == key[name] for name in key)], key

    def values(self, kind, body):
        return self.parsed({name: one.param for name, one in fields_of(self.game, kind).items()}, body)

    def effect_values(self, kind, body):
        return self.parsed(dict.fromkeys(kind.__struct_fields__) | kind.params(), body)

    def parsed(self, params, body):
        names = {one.label.lower(): name for name, one in params.items() if one} | {
            name: name for name in params
        }
        values = {}
        for part in parts(body):
            word = max((word for word in names if part.lower().startswith(f"{word} ")), key=len, default=None)
            assert word, f'"{part}" names none of {sorted(params)}'
            param, text = params[names[word]], part[len(word) + 1 :]
            is_none = text == "none" and names[word] != "tax"
            values[names[word]] = None if is_none else param.parse(self.game, text) if param else int(text)
        return values


def split(line):
    head, _, body = line.partition(":")
    return head.strip(), body.strip()


def parts(*lines):
    return [part.strip() for line in lines for part in line.split(";") if part.strip()]


def border_values(body):
    return {name: {"yes": True, "no": False}.get(value, value) for name, value in map(str.split, parts(body))}
