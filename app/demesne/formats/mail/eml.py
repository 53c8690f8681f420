"""A saved mail as text: what a mail program shows, with a marker for each of its other parts."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from email import errors, message_from_bytes
from email.headerregistry import BaseHeader, HeaderRegistry, UnstructuredHeader
from email.message import MIMEPart
from email.policy import default
from typing import cast

import webencodings

from demesne.formats.mail.flowed import unflowed
from demesne.formats.mail.html import html_text
from demesne.formats.mail.markers import THE_MAIL, Marker, disarmed, fingerprint
from demesne.formats.text import decode_text
from demesne.model import Refusal

HEADER_LINES = 2

_MOST_LINES = 600_000
"""More than the largest attachment takes. The parser would spend minutes on millions of empty ones."""
_MIME_HEADERS = re.compile(
    rb"(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?:MIME-Version|Content-Type):", re.IGNORECASE
)
_MAILBOX_SEPARATOR = re.compile(rb"^From \S+ .*\d\d:\d\d.*\n(?=[\w-]+:)", re.MULTILINE)
_CUT_SHORT = (errors.CloseBoundaryNotFoundDefect, errors.InvalidBase64LengthDefect)
_TEXT_FILES = (".txt", ".text", ".md")
_SIGNATURES = re.compile(r".*/(?:x-)?(?:pkcs7-signature|pgp-signature|pgp-keys|vcard)")
_UNKNOWN_TO_BROWSERS = ("utf-7", "unicode-1-1-utf-7", "cp437", "ibm437", "cp850", "ibm850", "cp852", "ibm852")
_PADDED_SOFT_BREAK = re.compile(rb"=[ \t]+\r?\n")
# Parsed as an address, a sender with a stray comma or bracket would come out as nobody.
_HEADERS = HeaderRegistry()
for _name in ("from", "date", "message-id"):
    _HEADERS.map_to_type(_name, cast(type[BaseHeader], UnstructuredHeader))


def has_mime_headers(content: bytes) -> bool:
    """Whether it is a mail's source, whatever its file is called."""
    return bool(_MIME_HEADERS.match(content[:50_000].removeprefix(codecs.BOM_UTF8).lstrip()))


def mail_text(content: bytes, name: str) -> str:
    """The sender, the subject, the body and then what is attached. A mailbox gives each of its mails."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        content = decode_text(content, name).encode()
    if b"\n" not in content:
        content = content.replace(b"\r", b"\n")
    if max(content.count(b"\n"), content.count(b"\r")) > _MOST_LINES:
        raise Refusal(f"{name} is longer than the limit of {_MOST_LINES:,} lines for a mail's source.")
    content = content.removeprefix(codecs.BOM_UTF8).lstrip()
    sources = _MAILBOX_SEPARATOR.split(content)[1:] if _MAILBOX_SEPARATOR.match(content) else [content]
    try:
        text = "\n".join(line for source in sources for line in _mail(_parsed(source), Marker.MAIL))
    except (Refusal, LookupError, ValueError, AttributeError, RecursionError) as error:
        raise Refusal(f"{name} cannot be read as a mail: {str(error).rstrip('.')}.") from error
    return text.encode(errors="replace").decode()


def _parsed(source: bytes) -> MIMEPart:
    if b"quoted-printable" in source.lower():
        source = _PADDED_SOFT_BREAK.sub(b"=\n", source)
    mail = message_from_bytes(source, policy=default.clone(header_factory=_HEADERS))
    if not mail.keys():
        raise Refusal("it has no headers")
    return mail


def _mail(mail: MIMEPart, marker: Marker) -> list[str]:
    sender, subject = (" ".join(str(mail.get(header, "")).split()) for header in ("From", "Subject"))
    lines = [f"Subject: {subject}", *_body(mail)]
    others = [part for part in _leaves(mail) if not _is_body(part)]
    for part in sorted(others, key=_is_mail):
        lines += _attachment(part)
    identity = [str(mail["Message-ID"])] if mail["Message-ID"] else [str(mail["Date"]), *lines]
    return [marker.line(sender), *lines, Marker.END.line(THE_MAIL + fingerprint(sender, *identity))]


def _parts(part: MIMEPart) -> list[MIMEPart]:
    return list(part.iter_parts()) if part.get_content_maintype() == "multipart" else []


def _leaves(part: MIMEPart) -> Iterator[MIMEPart]:
    if not (parts := _parts(part)):
        yield part
    elif any(isinstance(defect, _CUT_SHORT) for defect in part.defects):
        raise Refusal("it is cut short. Save it again")
    for inner in parts:
        yield from _leaves(inner)


def _is_body(part: MIMEPart) -> bool:
    attached = part.is_attachment() or part.get_filename()
    return part.get_content_type() in ("text/plain", "text/html") and not attached


def _is_mail(part: MIMEPart) -> bool:
    return part.get_content_type() == "message/rfc822" or _file_name(part).lower().endswith(".eml")


def _body(part: MIMEPart) -> list[str]:
    if _is_body(part):
        return [text] if (text := _text(part)).strip() else []
    parts = _parts(part)
    if part.get_content_subtype() != "alternative":
        return [text for inner in parts for text in _body(inner)]
    # A mail program shows the HTML, and only there can a line be seen to be struck out.
    parts.sort(key=lambda inner: inner.get_content_type() == "text/plain")
    return next(filter(None, map(_body, parts)), [])


def _attachment(part: MIMEPart) -> list[str]:
    name, kind = _file_name(part), part.get_content_type()
    with suppress(Refusal):
        if _is_mail(part):
            return _mail(_attached_mail(part), Marker.ATTACHED_MAIL)
        if kind in ("text/plain", "text/markdown") or name.lower().endswith(_TEXT_FILES):
            return [Marker.ATTACHED_TEXT.line(name), _text(part)]
    if _SIGNATURES.fullmatch(kind):
        return [Marker.SIGNATURE.line(name)]
    shown_in_body = part.get_content_maintype() == "image" and not part.is_attachment()
    return [(Marker.PICTURE if shown_in_body else Marker.UNREAD).line(name)]


def _attached_mail(part: MIMEPart) -> MIMEPart:
    if not part.is_multipart():
        return _parsed(_content(part))
    mail = cast(MIMEPart, part.get_payload(0))
    if not mail.keys():
        raise Refusal("it has no headers")
    return mail


def _file_name(part: MIMEPart) -> str:
    return part.get_filename() or part.get_content_type()


def _content(part: MIMEPart) -> bytes:
    if transfer := part.get("Content-Transfer-Encoding"):
        part.replace_header(transfer.name, transfer.cte)  # With a space after it, it would go unrecognised.
    content = part.get_payload(decode=True)
    if not isinstance(content, bytes) or any(isinstance(defect, _CUT_SHORT) for defect in part.defects):
        raise Refusal("it is cut short. Save it again")
    return content


def _text(part: MIMEPart) -> str:
    text = _decoded(_content(part), part.get_content_charset(""))
    if "\0" in text.rstrip("\0\r\n"):
        raise Refusal("its text is damaged")
    if part.get_content_subtype() == "html":
        return html_text(text)
    if str(part.get_param("format")).lower() == "flowed":
        text = unflowed(text, delete_spaces=str(part.get_param("delsp")).lower() == "yes")
    return disarmed(text)


def _decoded(content: bytes, label: str) -> str:
    """Labels mean what they do to a browser. They are often wrong about UTF-8, which speaks for itself."""
    as_utf8 = content.decode(errors="replace")
    beyond_ascii = len(as_utf8) - len(as_utf8.encode("ascii", "ignore"))
    if beyond_ascii > 2 * as_utf8.count("\ufffd"):
        return as_utf8.removeprefix("\ufeff")
    if label in _UNKNOWN_TO_BROWSERS:
        return content.decode(label, "replace")
    encoding = webencodings.lookup(label) or webencodings.UTF8
    return str(webencodings.decode(content, "windows-1252" if encoding.name == "utf-8" else encoding)[0])
