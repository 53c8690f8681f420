"""A regent's page in a real browser, used through a frame of a phone's or a desktop's size."""

import json
import re
import shutil
import subprocess
from html import unescape

import pytest

from demesne.campaign.reporting import write_reports

BROWSER = next(filter(None, map(shutil.which, ("chromium", "google-chrome", "chromium-browser"))), None)
HOSTILE = "</script><img src=x>"

PLAYER = """<!DOCTYPE html><pre></pre>
<iframe src="regents/Wirt.html" width="360" height="740"></iframe>
<iframe src="regents/Wirt.html" width="1366" height="768"></iframe>
<script>
function use(frame) {
  const page = frame.contentDocument, find = (selector) => page.querySelector(selector);
  const width = () => (frame.contentWindow.draw(), find("#land").viewBox.baseVal.width);
  const birch = find("#areas").children[1], before = width(), fill = birch.getAttribute("fill");
  const names = find("#names .shown").textContent;
  for (const type of ["pointerdown", "pointerup"])
    birch.dispatchEvent(new PointerEvent(type, {bubbles: true}));
  const tapped = find("#details").innerText;
  find("#in").click();
  const zoom = before / width();
  find("#mode").selectedIndex = 1;
  find("#mode").dispatchEvent(new Event("change"));
  find("a[data-province]").click();
  return {names, tapped, zoom, linked: find("#details h3").textContent, images: page.images.length,
          recoloured: birch.getAttribute("fill") !== fill,
          overflow: page.documentElement.scrollWidth > page.documentElement.clientWidth};
}
const seen = () => JSON.stringify([...document.querySelectorAll("iframe")].map(use));
onload = () => document.querySelector("pre").append(seen());
</script>"""


@pytest.mark.skipif(BROWSER is None, reason="no Chromium or Chrome is installed")
def test_the_map_zooms_recolours_and_answers_taps_and_the_page_fits(table, tmp_path):
    table.province("Birch", note=HOSTILE)
    table.order("Wirt", "Rule law in Alder")
    table.play()
    write_reports(table.game, tmp_path, only=[1])
    (tmp_path / "player.html").write_text(PLAYER)
    flags = (
        "--headless --no-sandbox --disable-gpu --disable-background-networking --allow-file-access-from-files"
    )
    profile, page = f"--user-data-dir={tmp_path / 'profile'}", (tmp_path / "player.html").as_uri()
    shown = subprocess.run(
        [BROWSER, *flags.split(), profile, "--dump-dom", page], capture_output=True, timeout=120, check=True
    )
    phone, desktop = json.loads(unescape(re.search("<pre>(.*?)</pre>", shown.stdout.decode())[1]))
    for seen in (phone, desktop):
        assert "Alder" in seen["names"] or "WIRT" in seen["names"]
        assert all(text in seen["tapped"] for text in ("Birch", "Bensien", HOSTILE))
        assert seen["zoom"] == pytest.approx(1.6)
        assert (seen["linked"], seen["recoloured"], seen["images"], seen["overflow"]) == (
            "Alder",
            True,
            0,
            False,
        )
