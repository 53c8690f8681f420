import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from email import message_from_bytes
from email.policy import default
from html import unescape

import pytest

from demesne.campaign import Campaign
from demesne.campaign.reporting import Batch, write_reports
from demesne.cli import main
from demesne.model import Refusal, Regent, Settings, Unit, World
from demesne.reports import page_regions
from demesne.reports.file_names import file_stems
from demesne.reports.notes import set_note
from demesne.rules import RULESET_IDS
from random_play import generated, play_at_random
from table import Table

HOSTILE = '</script><img src=x onerror=alert(1)>"\r\nBcc: spy@example.org =?utf-8?q?=0A?= {{ 7*7 }}'


def words(page):
    """What a reader sees outside the map."""
    shown = re.sub(r"<(script|style|svg).*?</\1>", "", page.decode(), flags=re.DOTALL)
    return " ".join(unescape(re.sub("<[^>]*>", " ", shown)).split())


def test_a_regents_page_has_the_results_accounts_forces_findings_and_next_orders(table, publish):
    table.order(
        "Wirt", "Rule law in Alder, bid 3 RP", "Spy on province Birch", "Build road from Alder to Damson"
    )
    table.play(check=[11, 12], building=1)
    page = words(publish(table.game)["regents/Wirt.html"])
    for expected in (
        "Results of turn 1",
        "Rolled 11, needed 10+ on d20 · Base target 13 · +3 bid of 3 RP",
        f"Balance {table.funds('Wirt').normalize():f}",
        "Alder Law 3",
        "Alder 1 Infantry",
        "Spies in Birch, turn 1",
        "Road from Alder to Damson: ",
        "Domain action 3",
        "Regent: Wirt",
        "Rule law in Alder Costs 1 GB, 4 RP, 35%",
    ):
        assert expected in page


def test_a_report_in_the_middle_of_a_turn_has_the_rounds_so_far(table, publish):
    table.order("Wirt", "Rule law in Alder", "Rule province Alder")
    table.play("round", check=20)
    page = words(publish(table.game)["regents/Wirt.html"])
    assert "before Round 2" in page
    assert "Your orders, turn 1 so far Round 1 Rule law in Alder" in page
    assert "Orders received Rule province Alder" in page


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_every_ruleset_reports_a_turn_of_random_orders_in_files_that_stand_alone(ruleset, publish):
    game = generated(ruleset, 20)
    play_at_random(game, 1)
    files = publish(game, "txt")
    assert {f"regents/{regent.name}.html" for regent in game.world.regents} < files.keys()
    for name, content in files.items():
        if name.endswith(".txt"):
            assert len(content.decode()) <= 2000
        else:
            assert not re.search(rb'src=|href="(?!#|data:)|url\((?!#|data:)|@import', content)
            assert "None" not in words(content).replace("Tax None", "")


def test_notes_reach_their_readers_until_the_turn_is_resolved(table, publish):
    set_note(table.game, None, "Orders by Friday.")
    set_note(table.game, 1, "First thoughts.")
    set_note(table.game, 1, "Your cousin plots.")

    def readers(text):
        return {name for name, page in publish(table.game).items() if text in words(page)}

    assert readers("Your cousin plots.") == {"gm.html", "regents/Wirt.html"}
    assert (len(readers("Orders by Friday.")), readers("First thoughts.")) == (5, set())
    table.play()
    assert readers("Orders by Friday.") == set()


def test_file_names_are_safe_and_distinct_on_every_system():
    names = [
        "Wirt",
        "WIRT",
        "Wirt (2)",
        "../../x",
        "CON",
        "nul.txt",
        "...",
        "王",
        "Zoe\u0308",
        "Zoë",
        "a\u202eb",
    ]
    stems = file_stems(Regent(id=id, name=name) for id, name in enumerate([*names, "я" * 200], 1))
    assert list(stems.values()) == [
        *("Wirt", "WIRT (2)", "Wirt (2) (3)", "_.._x", "_CON", "_nul.txt", "Regent", "王", "Zoë", "Zoë (10)"),
        *("a b", "я" * 50),
    ]


@pytest.mark.parametrize("name", [HOSTILE, "Ярослава, княгиня 王 " * 5])
def test_any_name_stays_text_in_pages_and_mail(table, publish, name):
    table.regent("Wirt", email="Ann <ann@example.org>; bad\r\nBcc: x@example.org")
    table.world.update(table.province("Alder"), name=name, note=name)
    table.world.update(table.regent("Wirt"), name=name)
    set_note(table.game, None, name)
    files = publish(table.game, "eml", only=[1])
    page, mail = (
        next(content for path, content in files.items() if re.fullmatch(rf"regents/[^/]*\.{suffix}", path))
        for suffix in ("html", "eml")
    )
    assert (page.count(b"</script>"), page.count(b"<img")) == (2, 0)
    assert " ".join(name.split()) in words(page)
    draft = message_from_bytes(mail, policy=default)
    assert mail.isascii()
    assert draft.keys() == ["To", "Subject", "X-Unsent", "MIME-Version", "Content-Type"]
    assert [address.addr_spec for address in draft["To"].addresses] == ["ann@example.org"]
    assert "\n" not in draft["Subject"]
    assert [part.get_payload(decode=True) for part in draft.iter_attachments()] == [page]


def test_a_chat_post_says_how_much_it_leaves_out_and_mentions_nobody(table, publish):
    for number in range(60):
        table.game.tell(
            "rumour", f"@everyone hears rumour number {number}, which is a long one.", public=True
        )
    post = publish(table.game, "txt")["public.txt"].decode()
    assert len(post) <= 2000
    assert f"and {60 - post.count('rumour')} more lines" in post
    assert "@everyone" not in post


def data_of(page):
    return json.loads(re.search(rb'application/json">(.*?)</script>', page)[1])


def test_a_large_map_is_cut_to_the_regents_region_and_outlying_lands(publish, monkeypatch):
    monkeypatch.setattr(page_regions, "MOST_PROVINCES", 40)
    game = generated("classic", 60)
    world = game.world
    home = world.provinces.by("ruler", 1)[0]
    far = max(world.shapes, key=lambda shape: shape.outline.distance(world.shapes[home.id].outline))
    world.put(Unit(regent=1, province=far.id, type="infantry"))
    files = publish(game, only=[1])
    shown = {name[:6]: {row[0] for row in data_of(page)["provinces"]} for name, page in files.items()}
    assert shown["public"] == set(world.shapes.ids)
    assert {home.id, far.id, *world.neighbours(home.id), *world.neighbours(far.id)} <= shown["regent"]
    assert len(shown["regent"]) < len(shown["public"]) * 0.7


def test_what_one_regent_knows_is_on_their_map_and_on_no_later_page(publish):
    table = Table("gold")
    table.province("Alder", ruler="Wirt")
    table.hold("Wirt", "law", "Alder", 2)
    table.hold("Duke", "guild", "Alder", 3, secret=True)
    table.hold("Bensien", "guild", "Ivy", 1)
    files = publish(table.game)

    def known(name):
        page = files[f"{name}.html"]
        details = " ".join(text for _, text in data_of(page)["details"])
        return "Wirt (2)" in details, "Duke (3, secret)" in details, b"</svg> Secret" in page

    assert [known(name) for name in ("gm", "regents/Duke", "regents/Wirt", "regents/Bensien", "public")] == [
        *[(True, True, True)] * 2,
        (True, False, False),
        *[(False, False, False)] * 2,
    ]
    assert files["regents/Bensien.html"] == publish(table.game, only=[2])["regents/Bensien.html"]


def test_a_world_with_no_map_is_reported(table, publish):
    game = type(table.game)(World.begin(Settings(name="Bare", ruleset="classic", seed=1)), table.game.ruleset)
    assert publish(game).keys() == {"public.html", "gm.html"}


def test_pdfs_are_written_and_attached(qapp, table, publish):
    files = publish(table.game, "pdf", "eml", only=[1])
    assert all(files[name].startswith(b"%PDF") for name in ("gm.pdf", "public.pdf", "regents/Wirt.pdf"))
    draft = message_from_bytes(files["regents/Wirt.eml"], policy=default)
    assert [part.get_filename() for part in draft.iter_attachments()] == ["Wirt.html", "Wirt.pdf"]
    assert "gm.eml" not in files


def test_a_folder_that_cannot_be_written_is_refused(table, tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(Refusal, match="taken cannot be written"):
        write_reports(table.game, tmp_path / "taken")


def test_the_command_reports_before_any_turn_and_without_qt(table, tmp_path):
    campaign, out = str(tmp_path / "campaign"), tmp_path / "out"
    Campaign.create(tmp_path / "campaign", table.game).close()
    with pytest.raises(SystemExit, match="0"):
        main(["note", campaign, "Welcome.", "--regent", "wirt"])
    script = "import sys; sys.modules['PySide6'] = None; from demesne.cli import main; main()"
    command = [sys.executable, "-c", script, "report", campaign, "--out", out, "--mail", "--text"]
    subprocess.run(command, check=True, env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)})
    assert "Before turn 1" in words((out / "public.html").read_bytes())
    assert "Welcome." in words((out / "regents" / "Wirt.html").read_bytes())


def test_reports_written_by_two_processes_are_those_that_one_writes(table, tmp_path, monkeypatch, publish):
    for name in ("Wirt", "Bensien", "Duke"):
        table.regent(name, player="Ann")
    monkeypatch.setattr("demesne.campaign.reporting.batches", lambda count: [Batch(0, 2), Batch(1, 2)])
    Campaign.create(tmp_path / "C", table.game).close()
    with suppress(SystemExit):
        main(["report", str(tmp_path / "C"), "--out", str(out := tmp_path / "out")])
    written = {path.relative_to(out).as_posix(): path.read_bytes() for path in out.rglob("*.html")}
    assert written == publish(table.game)
