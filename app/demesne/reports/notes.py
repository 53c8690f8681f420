"""The GM's words to one regent or to all. They are events, so they are saved, undone and fogged."""

from demesne.engine import Game
from demesne.model import Event

NOTE = "note"


def notes(game: Game) -> list[Event]:
    """Those for the reports that go out before this turn is resolved."""
    return game.world.log.by("kind", NOTE)


def note_to(game: Game, regent: int | None) -> str:
    """None stands for everyone."""
    return next((entry.text for entry in notes(game) if entry.regent == regent), "")


def set_note(game: Game, regent: int | None, text: str) -> None:
    """It replaces the earlier one; no text removes that."""
    if text.strip() == note_to(game, regent):
        return
    for entry in notes(game):
        if entry.regent == regent:
            game.world.remove(entry)
    if text.strip():
        game.world.put(
            Event(phase="From the GM", kind=NOTE, text=text.strip(), regent=regent, public=regent is None)
        )
