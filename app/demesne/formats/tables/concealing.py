"""Keeping a secret row from the players: as a secret where the rules allow one, or else by leaving it out."""

import re

from demesne.formats.tables.reader import RowReader
from demesne.formats.tables.rows import Row
from demesne.formats.tables.secrecy import Secrecy, has_secret_part, only_says_secret
from demesne.model import Province, Regent
from demesne.model.names import listed

_REMARKED = re.compile(r"(.{1,200}?)\s*[(\[]([^()\[\]]*)[)\]]")
_ADVICE = "If it is no secret, change the name, title or cell that says so."


def conceal(row: Row, reader: RowReader) -> bool:
    """Take from the row all that would give a secret away. False if nothing is left."""
    columns, warn = row.kind.columns, reader.warnings.add
    for name, text in row.cells.items():
        match = text.endswith((")", "]")) and columns[name].required and _REMARKED.fullmatch(text)
        if match and only_says_secret(match[2]) and not reader.is_name(text):
            row.cells[name], row.secrecy = match[1], Secrecy.SECRET
    if has_secret_part(row.cells.get("note", "")) and not _is_public_already(row, reader, "note"):
        row.cells["secret_note"] = f"{row.cells.get('secret_note', '')}\n{row.cells.pop('note')}".strip()
        warn(f"The note is imported as the GM's own. {_ADVICE}", row)
    if row.cells.get("remarks") and _is_public_already(row, reader, "remarks"):
        del row.cells["remarks"]
    if not row.secrecy:
        return True
    if columns["secret"].stored:
        if "secret" not in row.cells:
            warn(f"Imported as secret. {_ADVICE}", row)
        row.cells["secret"] = "yes"
        return True
    if row.cells.get("note") and "secret_note" not in row.cells:
        row.cells["secret_note"] = row.cells.pop("note")
        warn(f"The note is imported as the GM's own. {_ADVICE}", row)
    if row.secrecy is Secrecy.GAME_MASTERS:
        return True
    if row.kind.entity is not Province and not (
        row.kind.entity is Regent and reader.regents.find(row.cells["name"])
    ):
        warn(
            f"It is marked secret, and these rules have no secret {row.kind.title}. Left out. {_ADVICE}", row
        )
        return False
    public = [name for name in row.cells if name != "name" and not columns[name].is_discreet]
    if labels := [columns[name].param.label for name in public if row.cells.pop(name)]:
        warn(f"It is marked secret, so what players would see is left out: {listed(labels)}. {_ADVICE}", row)
    return True


def _is_public_already(row: Row, reader: RowReader, name: str) -> bool:
    """The exported workbook must carry back whatever the GM chose to publish."""
    found = reader.provinces.find(row.cells["name"])
    return any(reader.game.world.provinces[id].note.strip() == row.cells[name] for id in found)
