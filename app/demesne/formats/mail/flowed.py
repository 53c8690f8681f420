"""Plain text whose lines a mail program broke for the journey (RFC 3676)."""

_SIGNATURE_DASHES = "-- "


def unflowed(text: str, delete_spaces: bool) -> str:
    """A line that ends in a space runs on into the next that is quoted as deeply."""
    paragraphs: list[tuple[int, list[str]]] = []
    runs_on = False
    for line in text.replace("\r\n", "\n").split("\n"):
        unquoted = line.lstrip(">")
        depth, words = len(line) - len(unquoted), unquoted.removeprefix(" ")
        if not runs_on or depth != paragraphs[-1][0] or words in ("", _SIGNATURE_DASHES):
            paragraphs.append((depth, []))
        runs_on = words.endswith(" ") and words.strip() not in ("", _SIGNATURE_DASHES.strip())
        paragraphs[-1][1].append(words[:-1] if runs_on and delete_spaces else words)
    return "\n".join("> " * depth + "".join(pieces) for depth, pieces in paragraphs)
