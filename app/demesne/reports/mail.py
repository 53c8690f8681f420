"""Drafts that a mail program opens ready to send. Demesne itself sends nothing."""

import re
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from hashlib import sha256

from demesne.model import Regent
from demesne.model.addresses import addresses


def write_draft(
    regent: Regent | None, subject: str, body: str, attachments: dict[str, bytes] | None = None
) -> bytes:
    """Attachments are pages or PDFs, by file name."""
    draft = EmailMessage(SMTP)
    if regent and (recipients := [a for address in addresses(regent) if (a := _recipient(regent, address))]):
        draft["To"] = recipients
    draft["Subject"] = _header_text(subject)
    draft["X-Unsent"] = "1"
    draft.set_content(body, cte="quoted-printable")
    for name, content in (attachments or {}).items():
        kind = ("application", "pdf") if name.endswith(".pdf") else ("text", "html")
        draft.add_attachment(content, *kind, filename=_header_text(name))
    if attachments:
        # Left to itself the library draws a random one, and the same report would differ each time.
        draft.set_boundary(f"=_{sha256(body.encode()).hexdigest()[:24]}")
    return draft.as_bytes()


def _recipient(regent: Regent, address: str) -> Address | None:
    user, _, domain = address.partition("@")
    # The library can lose a name's quotation marks as it folds a line, so they must not be needed.
    name = _header_text(re.sub(r"""[][()<>@,;:\\".]""", " ", regent.player or regent.name))
    try:
        return Address(name[:60].strip(), user, domain.encode("idna").decode())
    except UnicodeError:
        return None


def _header_text(text: str) -> str:
    """One line, with nothing that a mail program would decode into something else."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return " ".join(printable.replace("=?", "= ?").split())
