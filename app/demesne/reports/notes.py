"""The GM's words to one regent or to all. They are log entries, so they are saved, undone and fogged."""

from demesne.engine import Game
from demesne.model import LogEntry

NOTE_PHASE = "From the GM"


def notes(game: Game) -> list[LogEntry]:
    """Those for the reports that go out before this turn is resolved."""
    return game.world.log.by("phase", NOTE_PHASE)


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
        game.world.put(LogEntry(phase=NOTE_PHASE, text=text.strip(), regent=regent, public=regent is None))
