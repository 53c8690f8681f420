"""The page in WebKit, which every iPhone uses, through its WebDriver."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from demesne.campaign.ordering import queue_written
from demesne.campaign.reporting import write_reports

pytestmark = pytest.mark.skipif(
    not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")), reason="no WebKit driver is installed"
)


@pytest.fixture
def webkit(tmp_path):
    """Sends one command to a session, and returns its value."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    environment = os.environ | {"HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    driver = subprocess.Popen(command, env=environment, start_new_session=True)

    def send(path, **values):
        request = Request(f"http://127.0.0.1:{port}{path}", json.dumps(values).encode() if values else None)
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=60) as answer:
                return json.load(answer)["value"]
        except HTTPError as refusal:
            pytest.fail(f"{path}: {refusal.read()}")

    try:
        for _ in range(200):
            with suppress(URLError):
                send("/status")
                break
            time.sleep(0.1)
        session = send("/session", capabilities={"alwaysMatch": {"timeouts": {"implicit": 10_000}}})[
            "sessionId"
        ]
        yield lambda path, **values: send(f"/session/{session}{path}", **values)
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        driver.wait()


def test_an_order_is_built_by_clicking_and_accepted_as_shown(table, tmp_path, webkit):
    def find(xpath):
        return "/element/" + next(iter(webkit("/element", using="xpath", value=xpath).values()))

    write_reports(table.game, tmp_path, only=[1])
    webkit("/url", url=(tmp_path / "regents" / "Wirt.html").as_uri())
    for xpath in (
        "//a[@data-province and .='Alder']",
        "//button[.='Orders here']",
        "//button[span='Rule law']",
        "//dialog//button[.='+']",
        "//button[.='Add order']",
    ):
        webkit(f"{find(xpath)}/click", button=0)
    text, shown = (webkit(f"{find(xpath)}/text") for xpath in ("//pre[@id='text']", "//ul[@id='lines']//b"))
    assert text.splitlines() == ["Regent: Wirt", "Rule law in Alder, bid 1 RP"]
    [taken] = queue_written(table.game, text)
    assert shown == f"{table.game.money(taken.quote.price)} · {taken.quote.chance:.0%}"
