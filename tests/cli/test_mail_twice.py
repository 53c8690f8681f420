import pytest

from demesne.campaign import Campaign, read_game
from table import Table

MUSTER = "Muster 1 infantry in Alder"


@pytest.fixture
def take(demesne, tmp_path):
    """Take in mails, each a Message-ID and a body, and count the orders that are then queued."""
    table = Table()
    table.province("Alder", ruler="Wirt", level=6)
    table.hold("Wirt", "law", "Alder", 4)
    table.regent("Wirt", email="ann@example.org")
    Campaign.create(tmp_path / "game", table.game).close()

    def take(*mails, options=(), suffix="eml"):
        paths = [tmp_path / f"{number}.{suffix}" for number in range(len(mails))]
        for path, (id, body) in zip(paths, mails, strict=True):
            path.write_text("From: ann@example.org\n" + f"Message-ID: <{id}@x>\n" * bool(id) + f"\n{body}\n")
        demesne("orders", tmp_path / "game", *paths, *options)
        return len(read_game(tmp_path / "game").world.orders)

    return take


@pytest.mark.parametrize(("id", "suffix"), [("a", "eml"), ("", "eml"), ("", "txt")])
def test_a_mail_is_queued_once_with_what_it_repeats_on_purpose(take, id, suffix):
    mail = id, f"{MUSTER}\n{MUSTER}"
    assert take(mail, mail, suffix=suffix) == 2
    assert take(mail, suffix=suffix) == 2
    assert take(mail, options=["--replace"], suffix=suffix) == 2
    assert take(("b" if id else "", MUSTER), suffix=suffix) == 3


def test_a_mail_that_replaces_the_last_waits_for_the_gms_word(take):
    first, second = ("a", f"{MUSTER}\n{MUSTER}"), ("b", f"Ignore my last mail.\n{MUSTER}")
    assert take(first, second, options=["--replace"]) == 2
    assert take(second) == 2
    assert take(second, options=["--replace"]) == 1
