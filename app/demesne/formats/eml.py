"""A saved mail, as the text that pasting it would give."""

import re
from email import message_from_bytes
from email.message import EmailMessage, MIMEPart
from email.policy import default
from html.parser import HTMLParser

from demesne.model import Refusal

HEADER_LINES = 2
UNREAD_ATTACHMENT = "Attachment that was not read:"
MAX_MAIL_BYTES = 30 * 1024 * 1024

_QUOTED_HEADER = re.compile(r"^[ \t*]*from *:", re.IGNORECASE | re.MULTILINE)
_FORWARDED = re.compile(r"fwd?:", re.IGNORECASE)
_BLOCKS = {"p", "div", "br", "li", "tr", "hr", "blockquote", "h1", "h2", "h3", "h4"}


def mail_text(content: bytes, name: str) -> str:
    """A From: and a Subject: line, the body, and then any attached text or mail."""
    if len(content) > MAX_MAIL_BYTES:
        raise Refusal(f"{name} is larger than the limit of {MAX_MAIL_BYTES >> 20} MB for a mail.")
    try:
        mail = message_from_bytes(content.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=default)
        if not mail.keys():
            raise Refusal(f"{name} is not a saved mail: it has no headers.")
        return _text(mail).encode(errors="replace").decode()
    except (LookupError, ValueError, AttributeError, RecursionError) as error:
        raise Refusal(f"{name} cannot be read as a mail: {error}.") from error


def _text(mail: EmailMessage) -> str:
    sender, subject = (" ".join(str(mail.get(header, "")).split()) for header in ("From", "Subject"))
    body = mail.get_body(("plain", "html"))
    text = "" if body is None else _part_text(body)
    if not _FORWARDED.match(subject) and (reply := _QUOTED_HEADER.search(text)):
        # Outlook quotes the earlier mail, headers and all, without marking its lines.
        text = text[: reply.start()] + "".join(f"> {line}\n" for line in text[reply.start() :].splitlines())
    pieces = [f"From: {sender}\nSubject: {subject}\n{text}"]
    for part in mail.iter_attachments():
        if part.get_content_type() == "message/rfc822":
            pieces.append(_text(part.get_content()))
        elif part.get_content_type() == "text/plain":
            pieces.append(f"From: {sender}\n{_part_text(part)}")
        elif part.get_filename() and part.get_content_disposition() == "attachment":
            pieces.append(f"From: {sender}\n{UNREAD_ATTACHMENT} {' '.join(str(part.get_filename()).split())}")
    return "\n".join(pieces)


def _part_text(part: MIMEPart) -> str:
    # Mail that names no character set is in practice UTF-8, of which the standard's ASCII is a part.
    part.set_param("charset", part.get_content_charset("utf-8"))
    text: str = part.get_content().removeprefix("\ufeff")
    if part.get_content_subtype() != "html":
        return text
    reader = _HtmlText()
    reader.feed(text)
    reader.close()
    return "\n".join(filter(None, (line.strip() for line in reader.lines)))


class _HtmlText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines = [""]
        self._quotes = 0
        self._hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._turn(tag, opens=True)

    def handle_endtag(self, tag: str) -> None:
        self._turn(tag, opens=False)

    def handle_data(self, data: str) -> None:
        if not self._hidden and (data.strip() or self.lines[-1]):
            mark = "> " if self._quotes and not self.lines[-1] else ""
            self.lines[-1] += mark + re.sub(r"\s+", " ", data)

    def _turn(self, tag: str, opens: bool) -> None:
        if tag in ("style", "script", "title"):
            self._hidden = opens
        if tag == "blockquote":
            self._quotes = max(self._quotes + (1 if opens else -1), 0)
        if tag in _BLOCKS:
            self.lines.append("")
        elif tag == "td":
            self.handle_data(" ")
