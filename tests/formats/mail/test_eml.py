from pathlib import Path

import pytest

from demesne.model import Refusal

LAW, GUILD, AGITATE = "Rule law in Alder", "Rule guild in Alder", "Agitate in Birch against the ruler"
BID = f"{LAW}, bid 2 RP"
SAMPLES = {
    "double-spaced": [f"{LAW}, by Dan", f"{GUILD}, round 2"],
    "flowed": ["?"],
    "german-reply": [BID],
    "html-blank-line": [f"{LAW}, as a realm action", GUILD],
    "indented": [BID, GUILD, AGITATE],
    "inline-pdf": [BID, "?"],
    "mislabelled": [BID, GUILD, AGITATE],
    "nested-attachment": [LAW, GUILD],
    "preformatted": [BID, GUILD, AGITATE],
    "second-regent": [LAW, "?"],
    "starred-headings": [f"{LAW}, round 2", f"{GUILD}, round 3"],
    "struck-out": [LAW],
    "table": [f"{BID}, round 1", f"{GUILD}, round 2", f"{AGITATE}, round 3"],
    "utf16-attachment": [LAW],
}


def source(content_type, body, sender="wirt@example.org"):
    return f"From: {sender}\nContent-Type: {content_type}\n\n".encode() + body


@pytest.mark.parametrize("name", SAMPLES)
def test_samples_however_they_are_saved(read, name):
    content = (Path(__file__).parent / "samples" / f"{name}.eml").read_bytes().replace(b"\r\n", b"\n")
    assert read(content) == SAMPLES[name]
    assert read(content.replace(b"\n", b"\r\n"), "source.txt") == SAMPLES[name]
    assert read(content.replace(b"\n", b"\r")) == SAMPLES[name]
    assert read(content.decode().encode("utf-16")) == SAMPLES[name]


@pytest.mark.parametrize(
    ("options", "body", "orders"),
    [
        ("format=flowed", "Rule law in \nAlder, bid \n2 RP\nRule guild in Alder", [BID, GUILD]),
        ('Format="Flowed"; DelSp=Yes', "Rule law in Al \nder,  \nbid 2 RP", [BID]),
        ("format=flowed", "> I suggest that you \n> rule guild in Alder \nRule law in Alder", [LAW]),
        ("format=flowed", "Rule law in Alder \n\n Rule guild in Alder \n-- \nAnn", [LAW, GUILD]),
        ("format=fixed", "Rule law in Alder \nRule guild in Alder", [LAW, GUILD]),
    ],
)
def test_flowed_text_is_joined(read, options, body, orders):
    assert read(source(f"text/plain; {options}", body.encode())) == orders


@pytest.mark.parametrize(
    ("label", "encoding"),
    [
        *(("us-ascii", "utf-8"), ("ISO-8859-1", "utf-8"), ("utf-8", "cp1252"), ("iso-8859-1", "cp1252")),
        *(("unknown-8bit", "cp1252"), ("elvish", "utf-8"), ("utf8", "utf-8-sig"), ('""', "utf-8")),
        *(("x-mac-roman", "mac-roman"), ("GB18030", "gb18030"), ("iso-8859-15", "utf-8")),
        ("utf-7", "utf-7"),
    ],
)
def test_a_wrong_or_odd_charset_label_does_no_harm(read, label, encoding):
    body = "Hi,\n• Declare war on Zoë\n".encode(encoding)
    assert read(source(f"text/plain; charset={label}", body)) == ["Declare war on Zoë"]


def test_stray_bytes_and_padding_do_no_harm(read):
    assert read(source("text/plain; charset=utf-8", f"• {LAW}\nCheers, “Ann” ".encode() + b"\xff")) == [LAW]
    padded = "text/plain\nContent-Transfer-Encoding: quoted-printable "
    assert read(source(padded, b"Rule law in A= \nlder")) == [LAW]
    assert read(source("text/plain", LAW.encode(), sender="Smith, Ann. [x] <wirt@example.org>;")) == [LAW]


def test_the_html_is_read_and_not_a_plain_copy_that_lost_its_striking(read, mail):
    made = mail(f"{LAW}\n{GUILD}")
    made.add_alternative(f"<div>{LAW}</div><div><s>{GUILD}</s></div>", "html")
    assert read(made) == [LAW]


def test_the_plain_copy_is_read_if_the_html_is_empty(read, mail):
    made = mail(LAW)
    made.add_alternative("<html><body></body></html>", "html")
    assert read(made) == [LAW]


def test_every_part_is_read_or_named(lines, mail):
    made = mail(f"{LAW}\nThanks,\nAnn\n\nOn 5 Jan 2026, GM wrote:\nDisband unit 1")
    made.add_attachment(b"\x89PNG", "image", "png", filename="logo.png", disposition="inline")
    made.add_attachment(GUILD, disposition="inline", filename="orders.txt")
    made.add_attachment(AGITATE.encode(), "application", "octet-stream", filename="more.TXT")
    made.add_attachment(b"PK", "application", "msword", filename="more.doc")
    made.add_attachment(b"\x00\x81\x8d\x00\x9d" * 9, "text", "plain", filename="broken.txt")
    made.add_attachment("<p>Disband unit 1", "html", filename="Wirt.html")
    made.add_attachment(b"%PDF", "application", "pdf", disposition="inline")
    made.add_attachment(b"0", "application", "pkcs7-signature", filename="smime.p7s")
    found = lines(made)
    assert [line.text for line in found if line.draft] == [LAW, GUILD, AGITATE]
    unread = [line.text.rpartition(": ")[2] for line in found if line.problem]
    assert unread == ["more.doc", "broken.txt", "Wirt.html", "application/pdf"]
    assert {("picture", "logo.png"), ("signature", "smime.p7s")} < {(one.passed, one.text) for one in found}


def test_a_mail_that_is_only_a_document_says_so(lines):
    [line] = [line for line in lines(source("application/pdf; name=o.pdf", b"%PDF")) if not line.passed]
    assert line.text == "Attachment that was not read: o.pdf"


def test_the_gm_can_forward_several_mails_as_attachments(read, mail):
    made, first = mail("", sender="gm@example.org"), mail("Hi")
    first.add_attachment(LAW, filename="orders.txt")
    made.add_attachment(first)
    made.add_attachment(
        bytes(mail(GUILD, sender="bensien@example.org")), "application", "x", filename="b.eml"
    )
    assert read(made) == [LAW, f"Bensien: {GUILD}"]


def test_a_mailbox_gives_each_of_its_mails(read, mail):
    mails = (mail(LAW), mail(GUILD, sender="bensien@example.org"))
    mailbox = b"\n".join(b"From - Mon Jan 05 10:00:00 2026\n" + bytes(one) for one in mails)
    assert read(mailbox, "Inbox.mbox") == [LAW, f"Bensien: {GUILD}"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no headers"),
        (b"\x00\xff no mail", "no headers"),
        (source("multipart/mixed; boundary=B", b"--B\n\nRule law in Alder, bid 2"), "cut short"),
        (source("text/html", b"<div>" * 2000), "nested too deeply"),
        (source("text/html", b"<br>" * 50_001), "50,000 tags"),
    ],
    ids=range(5),
)
def test_what_is_not_a_whole_mail_is_refused_by_name(read, content, cause):
    with pytest.raises(Refusal, match=rf"a\.eml.*{cause}"):
        read(content)
