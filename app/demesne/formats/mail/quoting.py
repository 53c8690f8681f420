"""How mail programs introduce an earlier mail, in whatever language they are set to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_HEADER_NAMES = {
    "sender": "from|von|de|da|van|från|fra|od|lähettäjä|feladó|kimden|от|от кого|від"
    "|发件人|寄件者|差出人|보낸 사람",
    "to": "to|an|à|a|para|pour|aan|till|til|do|komu|vastaanottaja|címzett|kime|кому"
    "|收件人|收件者|宛先|받는 사람",
    "date": "date|sent|datum|gesendet|envoyé|envoyé le|enviado|enviado el|enviada|enviada em|fecha|data"
    "|inviato|verzonden|skickat|sendt|dato|wysłano|wysłane|odesláno|lähetetty|päiväys|elküldve|gönderildi"
    "|tarih|отправлено|дата|надіслано|发送时间|日期|寄件日期|送信日時|日付|보낸 날짜|날짜",
    "subject": "subject|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|ämne|emne|temat|předmět|aihe"
    "|tárgy|konu|тема|主题|主旨|件名|제목",
    "other": "cc|bcc|cco|kopie|kopia|reply-to|antwort an|répondre à|importance|attachments|organization",
}
_HEADER_KINDS = {name: kind for kind, names in _HEADER_NAMES.items() for name in names.split("|")}
_HEADER = re.compile(r"[*|\s]*([^\W\d][^\d:：*]{0,24}?)[*\s]*[:：][*|\s]*(.*)")
_ENGLISH_HEADER = re.compile(r"\W*(?:from|to|b?cc|date|sent|subject|reply-to)\b", re.IGNORECASE)
_PLAYERS_FIELD = re.compile("regent|player|turn|round|action|order|mail", re.IGNORECASE)
_DATE = re.compile(r"(?<!\d)(?:20\d\d|\d\d?[./-]\d\d?[./-]\d\d|\d\d?:\d\d)(?!\d)")
_WROTE = re.compile(
    r"\b(?:wrote|writes|quoting|schrieb|geschrieben|écrit|escribió|escreveu|escriure|scritto|scris|schreef"
    r"|geschreven|skrev|kirjoitti|napisała?|pisze|napsala?|írta|yazdı|έγραψε|написала?|пишет?)\b|写道|寫道|作成|작성",
    re.IGNORECASE,
)
_ORIGINAL = re.compile(
    r"[-‐—_ ]{2,}(?:original ?(?:message|-?nachricht)?|reply message|ursprüngliche nachricht"
    r"|message d['’]origine|(?:message|mensaje|mensagem) original|messaggio originale"
    r"|oorspronkelijk bericht|\w+ meddel\w+|исходное сообщение|原始邮件)[-‐—_ ]{2,}",
    re.IGNORECASE,
)
_FORWARD = re.compile(
    r"[-‐— ]*(?:(?:begin )?(?:forwarded message|doorgestuurd bericht)|weitergeleitete nachricht"
    r"|anfang der weitergeleiteten \S+|message transféré|début du message \w+"
    r"|(?:inicio del )?mensaje reenviado|(?:inizio )?messaggio inoltrato|mensagem (?:re)?encaminhada"
    r"|vidarebefordrat \w+|videresendt \w+|пересылаемое сообщение)[-‐—: ]*",
    re.IGNORECASE,
)
_FORWARD_SUBJECT = re.compile(
    r"(?:\[[^]]*\] *)?\[?(?:fwd?|wg|tr|rv|enc|i|vb|vl|pd|doorst|转发) ?[:：]", re.IGNORECASE
)
_REPLY_SUBJECT = re.compile(r"(?:re|aw|sv|vs|r|res|antw|odp|回复) ?[:：] *(.*)", re.IGNORECASE)


@dataclass(frozen=True)
class Headers:
    length: int
    """How many lines they take."""
    sender: str | None = None
    to: str = ""
    date: str = ""
    subject: str = ""

    @property
    def of_a_mail(self) -> bool:
        """More than a "From:" and a "To:" that anyone might type."""
        return self.sender is not None and bool(self.date or self.subject or "@" in self.to)


def read_headers(texts: Sequence[str]) -> Headers | None:
    """The headers that the lines start with. One may be wrapped, and they may be double-spaced."""
    found: dict[str, str] = {}
    length = 0
    for at, text in enumerate(texts):
        header = _HEADER.fullmatch(text)
        kind = _HEADER_KINDS.get(header[1].casefold()) if header else None
        if header and kind and (kind not in found or kind == "other"):
            found[kind], length = header[2].rstrip("*| "), at + 1
        elif kind or not length or at > length or (text and not re.search("[@;<>]", text)):
            break
    if len(found) < 3 and (foreign := _foreign_headers(texts)):
        return foreign
    # Alone, a short foreign word such as "Van" or "Do" is more likely something else.
    if not found or (len(found) == 1 and not _ENGLISH_HEADER.match(texts[0])):
        return None
    found.pop("other", None)
    return Headers(length, **found)


def _foreign_headers(texts: Sequence[str]) -> Headers | None:
    """In any language, they are four lines or more, with the sender's address first and a date soon after."""
    values = []
    for text in texts:
        if not (header := _HEADER.fullmatch(text)) or _PLAYERS_FIELD.search(header[1]):
            break
        values.append(header[2])
    date = next(filter(_DATE.search, values[1:3]), None)
    if len(values) < 4 or "@" not in values[0] or not date:
        return None
    return Headers(4, values[0], values[2 if date == values[1] else 1], date, values[3])


def attribution_length(texts: Sequence[str]) -> int:
    """How many of the lines are an "On Monday, Ann wrote:", which may be wrapped."""
    first = texts[0]
    if _is_attribution(first):
        return 1
    if _WROTE.search(first) and first.endswith(":"):
        undated = re.fullmatch(r"on .{4,} wrote:", first, re.IGNORECASE) and re.search(r"\d|day\b", first)
        return int(bool(undated) or next(filter(None, texts[1:]), "").startswith(">"))
    for length in (2, 3) if _DATE.search(first) else ():
        rest = texts[1:length]
        if all(rest) and not _DATE.search(" ".join(rest)) and _is_attribution(" ".join(texts[:length])):
            return length
    return 0


def _is_attribution(text: str) -> bool:
    if not text.endswith((":", "：", "--")):
        return False
    return sum(map(bool, (_WROTE.search(text), _DATE.search(text), re.search(r"\w@\w", text)))) > 1


def opens_quotation(text: str) -> bool:
    """Whether the line announces an earlier mail, given that an indented block follows it."""
    return bool(attribution_length([text, ">"])) or opens_original(text)


def opens_original(text: str) -> bool:
    """As "-----Original Message-----" does, for a reply and a forward alike."""
    return bool(_ORIGINAL.fullmatch(text))


def opens_forward(text: str) -> bool:
    return bool(_FORWARD.fullmatch(text))


def is_forward(subject: str) -> bool:
    return bool(_FORWARD_SUBJECT.match(subject))


def is_reply(subject: str) -> bool:
    return bool(_REPLY_SUBJECT.match(subject))


def is_reply_to(subject: str, earlier: str) -> bool:
    reply = _REPLY_SUBJECT.fullmatch(subject)
    return reply is not None and reply[1] == earlier
