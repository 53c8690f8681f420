"""The addresses in a regent's email field."""

import re

from demesne.model.entities import Regent

_ADDRESS = r"[A-Za-z0-9_%+'-]+(?:\.[A-Za-z0-9_%+'-]+)*@[\w-]+(?:\.[\w-]+)*"
_AS_TYPED = re.compile(rf"(?:[^<>\r\n]*<)?({_ADDRESS})>?")


def addresses(regent: Regent) -> list[str]:
    """The field may list several, each with or without a name. What is not an address is left out."""
    found = (_AS_TYPED.fullmatch(part.strip()) for part in re.split("[,;]", regent.email))
    return [match[1] for match in found if match]
