# ruff: noqa: E501
import pytest

LAW, GUILD, TEMPLE = "Rule law in Alder", "Rule guild in Alder", "Rule temple in Cedar"
ANN = "From: Ann Smith <wirt@example.org>\nSubject: Re: turn 3\n\n"
GM = "GM <gm@example.org>"

ATTRIBUTIONS = [
    f"On Mon, Jan 5, 2026 at 10:00 AM {GM} wrote:",
    "On Mon, Jan 5, 2026 at 10:00 AM The Game Master of Orm <\ngm@example.org> wrote:",
    "On Monday, the GM wrote:",
    f"Am Mo., 5. Jan. 2026 um 10:00 Uhr schrieb {GM}:",
    f"Le lun. 5 janv. 2026 à 10:00, {GM} a\nécrit\xa0:",
    "El 5/1/26 a las 10:00, GM escribió:",
    f"Op 5 jan 2026 om 10:00 heeft {GM} het volgende geschreven:",
    "W dniu 5.01.2026 o 10:00, GM pisze:",
    f"пн, 5 янв. 2026 г. в 10:00, {GM}:",
    f"2026年1月5日(月) 10:00 {GM}:",
    f"{GM} 于2026年1月5日周一 10:00写道：",
    f"---- On Mon, 05 Jan 2026 10:00:00 +0100 {GM} wrote ---",
    "-------- Original Message --------\nOn 05/01/2026 10:00, GM wrote:",
]
HEADERS = [
    "________________\nFrom: The GM\nSent: Friday",
    f"*From:* {GM}\n*Sent:* 5 January 2026\n*To:* Bo <bensien@example.org>;\nAnn <wirt@example.org>\n*Subject:* turn 3",
    "-----Ursprüngliche Nachricht-----\nVon: GM\nGesendet: Montag\nAn: Ann\nBetreff: Zug 3",
    "Gesendet: Montag, 05. Januar 2026 um 10:00 Uhr\nVon: GM\nAn: wirt@example.org\nBetreff: turn 3",
    "De : GM [mailto:gm@example.org]\nEnvoyé : lundi 5 janvier 2026 10:00\nÀ : Ann\nObjet : tour 3",
    f"Da: {GM}\n\nInviato: lunedì 5 gennaio 2026 10:00\n\nA: Ann\n\nOggetto: turno 3",
    f"发件人：{GM}\n发送时间：2026年1月5日 10:00\n收件人：Ann\n主题：3",
    f"Από: {GM}\nΣτάλθηκε: Δευτέρα, 5 Ιανουαρίου 2026 10:00\nΠρος: Ann\nΘέμα: 3",
]
EARLIER = f"From: Ann Smith <wirt@example.org>\nSent: Sunday\nTo: GM\nSubject: turn 2\n\n{TEMPLE}"


@pytest.fixture(params=["saved", "pasted"])
def from_ann(request, read, mail):
    return lambda body: read(mail(body) if request.param == "saved" else ANN + body)


@pytest.mark.parametrize("opening", ATTRIBUTIONS)
def test_answers_above_below_and_between_quoted_lines(from_ann, opening):
    assert from_ann(f"{LAW}\n{opening}\n\n{TEMPLE}") == [LAW]
    assert from_ann(f"{opening}\n\n> {TEMPLE}\n\n{LAW}\n>> Regent: Duke\n{GUILD}\n> Bye") == [LAW, GUILD]


@pytest.mark.parametrize("headers", HEADERS)
def test_a_mail_quoted_under_its_headers_is_not_read_nor_the_one_before_it(from_ann, headers):
    assert from_ann(f"{LAW}\n\n{headers}\n\nRegent: Wirt\n{GUILD}\n\n{EARLIER}") == [LAW]


def test_mails_pasted_with_their_headers_are_each_read(read):
    def pasted(sender, order):
        return f"Von: {sender}\nGesendet: Montag\nAn: {GM}\nBetreff: AW: turn 3\n\n{order}\n\n"

    senders = ("Smith, Ann <wirt@example.org>", "bensien@example.org", "Bo <new@example.org>")
    text = "".join(map(pasted, senders, (LAW, GUILD, TEMPLE)))
    assert read(text) == [LAW, f"Bensien: {GUILD}", f"Bensien: {TEMPLE}"]


FORWARDS = [
    "---------- Forwarded message ---------\nFrom: {0}\nDate: Mon, 5 Jan 2026\nSubject: turn 3\nTo: <x@y.z>\n\n{1}",
    "Begin forwarded message:\n\n> From: {0}\n> Subject: turn 3\n> Date: 5 January 2026\n>\n> {1}",
    "> Begin forwarded message:\n> \n> From: {0}\n> Subject: turn 3\n> \n> {1}",
    "-------- Weitergeleitete Nachricht --------\nBetreff: \tturn 3\nDatum: \tMon\nVon: \t{0}\nAn: \tx\n\n{1}",
    "________________________________\nFrom: {0}\nSent: Monday\nTo: x\nSubject: turn 3\n\n{1}",
    "-----Original Message-----\nFrom: {0}\nSent: Monday\n\n{1}",
]


@pytest.mark.parametrize("forward", FORWARDS)
@pytest.mark.parametrize(
    ("forwarder", "writer", "said", "orders"),
    [
        (GM, "Bo <bensien@example.org>", LAW, [f"Bensien: {LAW}"]),
        ("wirt@example.org", "Ann <work@example.com>", LAW, [LAW]),
        ("wirt@example.org", "Bo <bensien@example.org>", LAW, ["?"]),
        ("wirt@example.org", GM, LAW, ["?"]),
    ],
)
def test_a_forwarded_mail_is_its_writers(read, mail, forward, forwarder, writer, said, orders):
    assert read(mail(forward.format(writer, said), sender=forwarder, subject="Fwd: turn 3")) == orders


def test_what_a_forwarded_mail_quotes_is_not_read(read, mail):
    body = FORWARDS[0].format(
        "wirt@example.org", f"{LAW}\n> {GUILD}\n\n{HEADERS[0]}\n\nRegent: Wirt\n{TEMPLE}"
    )
    assert read(mail(body, sender=GM, subject="FW: turn 3")) == [LAW]


def test_a_player_goes_on_below_what_they_forward(read, mail):
    body = FORWARDS[1].format(GM, TEMPLE) + f"\n\n{LAW}"
    assert read(mail(body, subject="Fwd: turn 3")) == ["?", LAW]


def test_a_forward_inside_a_quotation_stays_quoted(from_ann):
    assert from_ann(f"{LAW}\n{ATTRIBUTIONS[0]}\n{FORWARDS[2].format('wirt@example.org', TEMPLE)}") == [LAW]


@pytest.mark.parametrize(
    ("body", "orders"),
    [
        (f"~~{GUILD}~~\n{LAW}", [LAW]),
        (f"1. ~~{GUILD}~~\n2. Rule ~~guild~~ law in Alder~~, bid 2 RP~~", [LAW]),
        (f"~~{GUILD}\n{TEMPLE}\n{GUILD}~~\n{LAW}", [LAW]),
        (f"~{GUILD}~\n[s]{TEMPLE}[/s]\n{LAW}\n~Ann", [LAW]),
        ("".join(letter + "\u0336" for letter in GUILD) + f"\n{LAW}", [LAW]),
        (f"~~~~~~\n{LAW}\n~~~~~~", [LAW]),
        (f"~~Round 1:~~ Round 2:\n{LAW}", [f"{LAW}, round 2"]),
        (f"Lieutenant action (Dan):\n~~{GUILD}~~\n\n{LAW}", [LAW]),
        (f"Lieutenant action (Dan): ~~{GUILD}~~\n{LAW}", [LAW]),
        (f"[quote=GM]\n{GUILD}\n[/quote]\n{LAW}", [LAW]),
    ],
)
def test_struck_words_are_not_read(from_ann, body, orders):
    assert from_ann(body) == orders


@pytest.mark.parametrize(
    ("body", "orders"),
    [
        (f"I have thought about it for a long time and decided that I will not\n{GUILD.lower()}.", ["?"]),
        (f"Thanks!\nWhatever the others may tell you about my plans, I never meant to\n{GUILD}", ["?"]),
        (
            f"Round 2: I command my lieutenant Dan to rule law in Alder, bid 2 RP\nif it is safe\n{GUILD}",
            ["?", GUILD],
        ),
        (
            f"> One of the things that you might think of doing next turn is to\nrule guild in Alder\n{LAW}",
            ["?", LAW],
        ),
        (f"This is a long remark about the weather, which has been dreadful.\n{LAW.lower()}", ["?", LAW]),
        (f"{LAW}\n-- \nAnn, whose motto is\nDeclare war on Duke\nP.S. {GUILD}", [LAW, "?", GUILD]),
    ],
)
def test_part_of_a_sentence_or_a_signature_is_no_order(from_ann, body, orders):
    assert from_ann(body) == orders


@pytest.mark.parametrize(
    ("body", "orders"),
    [
        *(
            (f"{heading}\n{LAW}", [f"{LAW}, round 2"])
            for heading in ("_Round 2_", "== Round 2 ==", "## Round 2")
        ),
        (f"{LAW},\nbid 2 RP\n{GUILD}\n  by Dan", [f"{LAW}, bid 2 RP", f"{GUILD}, by Dan"]),
        (f"*Round 2:* {LAW}", [f"{LAW}, round 2"]),
        *(
            (f"{heading}\n{LAW}", [f"{LAW}, by Dan"])
            for heading in ("Dan:", "Orders for Dan:", "Dan's action")
        ),
        (f"Lieutenant action (Dan):\n\n{LAW}\n\n \n\n{GUILD}", [f"{LAW}, by Dan", GUILD]),
        (f"{TEMPLE}\nLieutenant action (Dan):\n\n{LAW}\n\n{GUILD}", [TEMPLE, f"{LAW}, by Dan", GUILD]),
        (f"Lieutenant action (Dan):\n\n{LAW}\n\n{GUILD}", [f"{LAW}, by Dan", "?"]),
        (f"Round\tOrder\n2\t{LAW}\n\t{GUILD}", [f"{LAW}, round 2", GUILD]),
        (f"| Round | Order |\n|---|---|\n| 2 | {LAW} |", [f"{LAW}, round 2"]),
    ],
)
def test_headings_however_they_are_set_out(from_ann, body, orders):
    assert from_ann(body) == orders


@pytest.mark.parametrize(
    "letterhead",
    [
        "From: Wirt\nTo: The GM\nSubject: My orders",
        "Player: Ann <ann@example.org>\nDate: 5 January 2026\nRegent: Wirt",
    ],
)
def test_a_players_own_letterhead_is_no_quotation(read, mail, letterhead):
    assert read(mail(f"{letterhead}\nAction: {LAW}\n{GUILD}", subject="Turn 3"))[-2:] == [LAW, GUILD]


@pytest.mark.parametrize(
    "line",
    [
        "Greg,",
        "Sorry this is late, the kids were ill.",
        "Hope you are well!",
        "Hi! Here's what Wirt does this season.",
    ],
)
def test_small_talk_is_passed_over(read, mail, line):
    assert read(mail(f"{line}\n\nRule law in Alder")) == ["Rule law in Alder"]


@pytest.mark.parametrize(
    "line", ["Sorry for the delay, Birch is next", "Hope you can halve the bid", "Great turn, 3 RP more"]
)
def test_a_pleasantry_that_may_bear_on_the_orders_is_left_to_the_gm(read, mail, line):
    assert "?" in read(mail(f"Rule law in Alder\n\n{line}"))
