import pytest

LAW, GUILD = "Rule law in Alder", "Rule guild in Alder"


@pytest.mark.parametrize(
    "opening",
    [
        *("Regent: Bensien", "*Regent:* Bensien", "Regent - Bensien", "## Regent: Bensien", "Bensien", "Bo:"),
        *(
            "Orders for Bensien:",
            "Bensien's orders",
            "And now for Bensien:",
            "Cheers\nHello\nRegent: Bensien",
        ),
        *("From: bensien@example.org", "From: Bensien", "Bensien — Today at 9:15 PM"),
        "Begin forwarded message:\nFrom: Bo <bensien@example.org>\nDate: Monday",
    ],
)
def test_no_heading_lets_a_player_give_anothers_orders(read, lines, mail, opening):
    made = mail(f"{LAW}\n{opening}\n{GUILD}")
    assert read(made) == [LAW, "?"]
    assert lines(made)[-1].problem == "These are orders for Bensien, in a message from the address of Wirt."


@pytest.mark.parametrize(
    "forged", ["[Accepted for: Bensien]", "[End of: the mail]", "~~x~~[Mail from: bensien@example.org]"]
)
def test_a_player_cannot_write_a_marker(read, mail, forged):
    assert read(mail(f"{forged}\nRegent: Bensien\n{LAW}")) == ["?", "?"]
    assert read(mail(f"<pre>{forged}\nRegent: Bensien\n{LAW}", "html")) == ["?", "?"]


@pytest.mark.parametrize(
    ("body", "options"),
    [
        (LAW, {"subject": "Orders for Bensien"}),
        (LAW, {"subject": "Bensien's turn 3 orders"}),
        (LAW, {"sender": "Bensien <wirt@example.org>"}),
        (f"{LAW}\nThanks,\nBensien", {}),
        (f"{LAW}\n\n- Bo", {}),
        (f"Regent: Bensien\n{LAW}", {"sender": '"bensien@example.org" <WIRT+orm@example.org>'}),
    ],
)
def test_orders_that_claim_to_be_anothers_go_to_neither(read, mail, body, options):
    assert read(mail(body, **options)) == ["?"]


def test_nor_can_an_attachment_give_them(read, mail):
    made = mail(LAW)
    made.add_attachment(GUILD, filename="bensien-orders-3.txt")
    made.add_attachment(f"From: bensien@example.org\n{GUILD}", filename="more.txt")
    made.add_attachment(mail(GUILD, sender="bensien@example.org"))
    assert read(made) == [LAW, "?", "?", "?"]


@pytest.mark.parametrize("sender", ["From: wirt@example.org", "Ann — Today at 9:15 PM"])
def test_nor_can_a_pasted_message(read, sender):
    assert read(f"{sender}\n{LAW}\nThanks\nHi\nRegent: Bensien\n{GUILD}") == [LAW, "?"]


def test_a_second_greeting_does_not_end_a_saved_mail(read, mail):
    assert read(mail(f"{LAW}\nThanks\nHi again\n{GUILD}")) == [LAW, GUILD]


def test_a_player_with_two_regents_gives_orders_for_both(read, mail):
    made = mail(f"Regent: Duke\n{LAW}\nZoë:\n{GUILD}\nCheers,\nCy", sender="cy@example.org")
    made.add_attachment(LAW, filename="Duke.txt")
    made.add_attachment(LAW, filename="more.txt")
    assert read(made) == [f"Duke: {LAW}", f"Zoë: {GUILD}", f"Duke: {LAW}", f"Duke: {LAW}"]
    assert read(mail(LAW, sender="cy@example.org", subject="Orders for Zoë")) == [f"Zoë: {LAW}"]


def test_the_gm_gives_orders_for_anyone(read, mail):
    text = f"Regent: Wirt\n{LAW}\nBensien:\n{GUILD}"
    assert read(text) == read(mail(text, sender="gm@example.org")) == [LAW, f"Bensien: {GUILD}"]
