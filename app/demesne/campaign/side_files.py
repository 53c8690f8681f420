"""The closed turns and the background picture, which stay on disk until they are needed."""

from demesne.model import Annal, Blob, Clock, Entity, Refusal, Settings, World


def read_side_files(world: World) -> None:
    """Raise if a closed turn or the background picture is missing or altered."""
    for blob in {blob for row in (*world.annals, world.clock, world.settings) for blob in _side_files(row)}:
        blob.read()


def drop_unreadable(world: World) -> list[str]:
    """Let go of what can no longer be read from disk, so that the rest can be saved."""
    lost = []
    for row in (*world.annals, world.clock, world.settings):
        try:
            for blob in _side_files(row):
                blob.read()
        except Refusal:
            if isinstance(row, Annal):
                world.remove(row)
                lost.append(f"The record of turn {row.id} could not be read from the old folder.")
            elif isinstance(row, Clock):
                world.update(row, opening=None)
            else:
                world.update(row, background=None)
                lost.append("The background picture could not be read from the old folder.")
    return lost


def _side_files(row: Entity) -> list[Blob]:
    if isinstance(row, Settings):
        return [row.background.picture] if row.background else []
    moments = (getattr(row, name, None) for name in ("opening", "close"))
    return [blob for moment in moments if moment for blob in (moment.tables, moment.map)]
