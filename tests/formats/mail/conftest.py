from email.message import EmailMessage

import pytest

from demesne.engine.wording import write_order
from demesne.formats.order_files import read_orders_file
from demesne.formats.orders import read_orders
from table import Table


@pytest.fixture(scope="module")
def game():
    table = Table()
    table.regent("Wirt", email="wirt@example.org", player="Ann")
    table.regent("Bensien", email="bensien@example.org", player="Bo")
    table.regent("Duke", email="cy@example.org", player="Cy")
    table.world.put(table.world.regents.kind(name="Zoë", player="Cy"))
    table.world.put(table.world.characters.kind(regent=1, name="Dan"))
    return table.game


@pytest.fixture
def lines(game, tmp_path):
    """What is read from a mail, from bytes, or from text saved as a file."""

    def read(content, name=None):
        path = tmp_path / (name or ("a.txt" if isinstance(content, str) else "a.eml"))
        path.write_bytes(content.encode() if isinstance(content, str) else bytes(content))
        file = read_orders_file(path)
        found = list(read_orders(game, file.text, first_line=file.first_line))
        if file.is_mail:
            in_window = read_orders(game, f"From: Bo\nHi\n{file.among_others()}\n", as_messages=True)
            assert [line.draft for line in in_window if not line.passed] == [
                line.draft for line in found if not line.passed
            ]
        return found

    return read


@pytest.fixture
def read(game, lines):
    """Each order, after its regent unless that is Wirt; "?" for a line that is refused."""

    def said(line):
        round = f", round {line.draft.round}" if line.draft.round else ""
        return f"{game.regent_name(line.regent)}: {write_order(game, line.draft)}{round}".removeprefix(
            "Wirt: "
        )

    return lambda *given: [said(line) if line.draft else "?" for line in lines(*given) if not line.passed]


@pytest.fixture
def mail():
    def make(body, subtype="plain", sender="Ann Smith <wirt@example.org>", subject="Re: turn 3", **options):
        made = EmailMessage()
        made["From"], made["Subject"] = sender, subject
        made.set_content(body, subtype, **options)
        return made

    return make
