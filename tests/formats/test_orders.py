import json
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demesne.campaign import Campaign, read_game
from demesne.cli import main
from demesne.engine.wording import write_order
from demesne.formats.order_files import MAX_BYTES, MAX_LINES, read_orders_file
from demesne.formats.order_line import read_order
from demesne.formats.orders import read_orders, readings_of
from demesne.model import Refusal
from demesne.rules import RULESET_IDS
from table import Table


def seated(ruleset="classic"):
    table = Table(ruleset)
    table.regent("Wirt", email="Ann <ann@example.org>", player="Ann")
    table.regent("Bensien", email="bo@example.org")
    table.province("Alder", ruler="Wirt")
    table.world.update(table.province("Ivy"), name="Peril Trees")
    table.world.put(table.world.characters.kind(regent=1, name="Dan"))
    table.world.put(table.world.routes.kind(regent=1, start=1, end=3))
    for name in ("", "", "", "", "Old Guard"):
        table.world.put(table.world.units.kind(regent=1, province=1, type="infantry", name=name))
    return table


@pytest.fixture(scope="module")
def game():
    table = seated()
    table.hold("Wirt", "guild", "Alder", 1)
    return table.game


def understood(game, text):
    """Each line that is not passed over, as its regent and order; "?" and the text if it is unclear."""
    return [
        f"{game.regent_name(line.regent)}: {write_order(game, line.draft)}"
        if line.draft
        else f"? {line.text}"
        for line in read_orders(game, text)
        if not line.passed
    ]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("I command unit 4 to disband at Province Peril Trees.", "Disband unit 4 at Peril Trees"),
        ("I command unit 3 to move at Province Peril Trees.", "Move unit 3 to Peril Trees"),
        ("i command units 1 and 2 to attack Birch", "Attack Birch with units 1 and 2"),
        ("I command the Old Guard to march to Birch", "Move unit 5 to Birch"),
        ("I command Lord Dan to rule guild in Alder.", "Rule guild in Alder, by Dan"),
        ("I command Prince Wirt to Declare War at Duke.", "Declare war on Duke"),
        (
            "Build castle to level 5 in Alder - Standard speed",
            "Fortify castle to level 5 in Alder, standard speed",
        ),
        ("Free action - Increase bloodline strength.", "Raise bloodline"),
        ("Character action - Train Administration NWP", "Train Administration"),
        ("2) **RULE GUILD IN ALDER** (bid 3rp)", "Rule guild in Alder, bid 3 RP"),
        ("• muster 2 inf. in prov. Alder", "Muster 2 infantry in Alder"),
        ("Fort castle to lvl3 @ Alder", "Fortify castle to level 3 in Alder"),
        ("Action #2: I'd like to move unit #3 -> Cedar, please", "Move unit 3 to Cedar"),
        ("Round 2 - Realm action: rule guild in Alder", "Rule guild in Alder, round 2, as a realm action"),
        ("Lieutenant action: rule guild in Alder # a comment", "Rule guild in Alder, by Dan"),
    ],
)
def test_players_own_wordings(game, typed, meant):
    [line] = read_orders(game, f"Regent: Wirt\n{typed}")
    assert line.draft == read_order(game, 1, meant), line.problem


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_every_example_reads_inside_a_message(ruleset):
    table = seated(ruleset)
    table.world.update(table.province("Peril Trees"), name="Ivy")
    actions = table.game.ruleset.actions
    body = "\n".join(f"{number}. {action.example}" for number, action in enumerate(actions, 1))
    lines = read_orders(table.game, f"Hi,\n\n{body}\n\nThanks,\nAnn")
    assert [line.draft for line in lines if not line.passed] == [
        read_order(table.game, 1, action.example) for action in actions
    ]


def test_headings_cover_the_lines_below_them(game):
    text = """Regent: Wirt
        Round 2:
        Domain action - Fortify
        Build castle to level 5 in Alder - Standard speed
        guild in Alder to level 1
        Realm action - Rule
        Rule guild in Alder
        Round 3
        Domain action - Agitate
        Free actions:
        Raise bloodline"""
    lines = list(read_orders(game, text))
    assert [
        (line.line, line.draft and (line.action, line.draft.round, line.draft.realm)) for line in lines
    ] == [
        (4, ("fortify", 2, False)),
        (5, ("fortify", 2, False)),
        (7, ("rule_holding", 2, True)),
        (9, None),
        (11, ("raise_bloodline", 3, False)),
    ]


def test_a_plain_file_refuses_whatever_it_cannot_read(game):
    text = (
        "# Turn 1\nRule guild in Alder\nRegent: Wirt\nHello there\n\nRaise bloodline\n> Quoted\nThanks,\nAnn"
    )
    assert [(line.line, bool(line.problem)) for line in read_orders(game, text)] == [
        *((2, True), (4, True), (6, False)),
        *((7, True), (8, True), (9, True)),
    ]


PASTED = """From: Ann Lee <ANN@example.org>
Subject: Re: turn 3

Hi GM,
Here are my orders for this turn:
- Rule guild in Alder
- I command Dan to contest the guild holding of Bensien in Province Peril
Trees, bid 2 gold
Do the same as last time with the rest.

Cheers,
Ann
Keeper of Alder
P.S. Also muster 2 archers in Alder
Ruel province Alder

On Fri, 4 Dec 2026 at 09:00, The GM <gm@example.org>
wrote:
> Disband unit 1

From: bo@example.org
Raise bloodline
Sent from my phone
-----Original Message-----
From: The GM
Regent: Bensien
Disband unit 2

Duke — Today at 9:15 PM
agitate in Birch vs ruler
thanks!

Hello,
Raise bloodline
"""


def test_several_pasted_messages_are_told_apart_and_every_line_is_accounted_for(game):
    assert understood(game, PASTED) == [
        "Wirt: Rule guild in Alder",
        "Wirt: Contest guild of Bensien in Peril Trees, bid 2 GB, by Dan",
        "? Do the same as last time with the rest.",
        "Wirt: Muster 2 archers in Alder",
        "? Ruel province Alder",
        "Bensien: Raise bloodline",
        "Duke: Agitate in Birch against the ruler",
        "? Raise bloodline",
    ]
    covered = [line.line + more for line in read_orders(game, PASTED) for more in range(line.length)]
    assert covered == [number for number, text in enumerate(PASTED.splitlines(), 1) if text]


@pytest.mark.parametrize(
    ("subject", "regent"),
    [("Orders for Duke", 3), ("Re: Duke's orders", 3), ("Re: Test, turn 2: Duke", 3), ("War on Duke", None)],
)
def test_a_subject_can_say_whose_orders_they_are(game, subject, regent):
    *_, line = read_orders(game, f"From: new@example.org\nSubject: {subject}\nRaise bloodline")
    assert line.regent == regent


def test_one_player_cannot_give_anothers_orders(game):
    *_, line = read_orders(game, "From: bo@example.org\nRegent: Wirt\nDisband unit 1")
    assert line.problem == "These are orders for Wirt, in a message from the address of Bensien."


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("Rule guild in Aldr, bid 3 RP", "Rule guild in Alder, bid 3 RP"),
        ("Ruel gild in Alder", "Rule guild in Alder"),
        ("I command unit 3 to move at PT", "Move unit 3 to Peril Trees"),
        ("Round 2: Contest guild of Ben in Alder", "Contest guild of Bensien in Alder, round 2"),
        ("Spy on province Alder, bid 3", "Spy on province Alder, bid 3 GB"),
    ],
)
def test_an_unclear_line_is_not_guessed_but_offers_readings(game, typed, first):
    [line] = read_orders(game, f"Regent: Wirt\n{typed}")
    assert line.draft is None
    assert readings_of(game, line)[0] == first


def test_an_abbreviation_is_not_blamed_for_a_misspelt_name(game):
    [line] = read_orders(game, "Regent: Wirt\nMuster 2 inf in Aldr")
    assert line.problem == 'No province is called "Aldr". Did you mean Alder?'


def test_a_stranger_cannot_be_commanded(game):
    [line] = read_orders(game, "Regent: Wirt\nI command Dann to rule guild in Alder")
    assert line.problem == '"Dann" is not Wirt, nor one of their lieutenants or units. Did you mean Dan?'


WORDS = "I command|Dan|to|unit 1|rule|in|Alder|Round 1:|Regent:|From:|>|#|Thanks,|Hi|İnf|\n|\n|-|Free action"


@given(st.lists(st.sampled_from(WORDS.split("|")), max_size=25))
def test_any_text_is_read_or_refused(game, words):
    for line in read_orders(game, "From: Ann\n" + " ".join(words)):
        assert [bool(line.draft), bool(line.problem), bool(line.passed)].count(True) == 1
        readings_of(game, line)


def test_too_many_lines_are_refused(game):
    with pytest.raises(Refusal, match="100,000 lines"):
        list(read_orders(game, "x\n" * (MAX_LINES + 1)))


@pytest.mark.parametrize(
    ("name", "size", "limit"),
    [
        ("a.txt", MAX_BYTES + 1, "30 MB"),
        ("a.eml", MAX_BYTES + 1, "30 MB"),
        ("a.txt", MAX_BYTES // 30, "100,000 lines"),
        ("a.eml", MAX_BYTES // 30, "600,000 lines"),
        ("a.eml", MAX_LINES * 2, "100,000 lines"),
    ],
)
def test_a_file_past_a_limit_is_refused_by_name(tmp_path, name, size, limit):
    (tmp_path / name).write_bytes(b"From: Ann\n" + b"\n" * size + b"Raise bloodline")
    with pytest.raises(Refusal, match=f"{name}.*{limit}"):
        read_orders_file(tmp_path / name)


def test_an_endless_line_is_refused_and_shown_cut(game):
    [line] = read_orders(game, "Regent: Wirt\nRaise bloodline" + " !" * 500_000)
    assert (line.problem, len(line.text) < 6000) == ("The line is longer than 1000 characters.", True)


def mail(body):
    made = EmailMessage()
    made["From"], made["Subject"] = "Änn <ann@example.org>", "Re: turn 3"
    made.set_content(body)
    return made


def test_the_command_takes_mail_replaces_earlier_orders_and_names_who_is_awaited(tmp_path, capsys):
    def run(*options):
        with pytest.raises(SystemExit) as exit:
            main(["orders", str(tmp_path / "campaign"), str(tmp_path / "a.eml"), *options])
        return exit.value.code, *capsys.readouterr()

    Campaign.create(tmp_path / "campaign", seated().game).close()
    (tmp_path / "a.eml").write_bytes(mail("Hi,\nMove unit 1 to Birch").as_bytes())
    status, out, err = run()
    assert (status, out.splitlines()[-1]) == (0, "No orders yet from Bensien.")
    assert "line 1: passed over as a greeting" in err

    (tmp_path / "a.eml").write_bytes(mail("Move unit 2 to Birch\nMove unit 3 to Birhc").as_bytes())
    status, out, _ = run("--replace", "--json")
    assert status == 1
    assert [(row["line"], row["ok"], row["readings"]) for row in json.loads(out)] == [
        (1, True, []),
        (2, False, ["Move unit 3 to Birch"]),
    ]
    assert [order.args["units"] for order in read_game(tmp_path / "campaign").world.orders] == [[2]]


def test_a_greeting_that_says_whose_orders_follow_is_their_heading():
    text = "Hi Tom, orders for Wirt this month:\nDeclare war on Duke"
    read = [line for line in read_orders(Table().game, text, as_messages=True) if not line.passed]
    assert [(line.regent, line.action) for line in read] == [(1, "declare_war")]
