"""The other end of a background job. It is apart from the window so that the process need not load Qt."""

import logging
from collections.abc import Callable
from typing import Any

from demesne.model import Refusal


def run_and_send(sender: Any, work: Callable[..., object], arguments: tuple[object, ...]) -> None:
    try:
        sender.send((True, work(*arguments)))
    except Refusal as refusal:
        sender.send((False, str(refusal)))
    except Exception as error:
        logging.getLogger("demesne").exception("A background job failed")
        sender.send((False, f"Something unexpected went wrong: {error!r}"))
