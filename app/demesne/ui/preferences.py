"""What is remembered from one run to the next, apart from any campaign."""

import json
from hashlib import sha256
from pathlib import Path

import platformdirs
from PySide6.QtCore import QSettings, SignalInstance
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox

from demesne.reports.file_names import safe_stem

_RECENT_KEPT = 8


def preferences() -> QSettings:
    path = platformdirs.user_config_path("Demesne", appauthor=False) / "preferences.ini"
    return QSettings(str(path), QSettings.Format.IniFormat)


def remember(
    dialog: str, done: SignalInstance, **choices: QComboBox | QCheckBox | QSpinBox | QLineEdit
) -> None:
    """Set each as it was when `done` last came. Whose view is shown must never be among them."""
    names = {name: str(widget.metaObject().userProperty().name()) for name, widget in choices.items()}
    earlier = json.loads(str(preferences().value(f"choices/{dialog}", "{}")))
    for name in choices.keys() & earlier.keys():
        choices[name].setProperty(names[name], earlier[name])

    def keep() -> None:
        now = {name: widget.property(names[name]) for name, widget in choices.items()}
        preferences().setValue(f"choices/{dialog}", json.dumps(earlier | now))

    done.connect(keep)


def keep_unqueued(campaign: Path, turn: int, text: str) -> None:
    """Players' messages that are pasted and not queued. The last turn's stay too, in case it is undone."""
    kept = {at: words for at, words in _unqueued(campaign).items() if int(at) >= turn - 1} | {str(turn): text}
    if kept := {at: words for at, words in kept.items() if words.strip()}:
        preferences().setValue(_unqueued_key(campaign), json.dumps(kept))
    else:
        preferences().remove(_unqueued_key(campaign))


def unqueued(campaign: Path, turn: int) -> str:
    return _unqueued(campaign).get(str(turn), "")


def _unqueued(campaign: Path) -> dict[str, str]:
    return dict(json.loads(str(preferences().value(_unqueued_key(campaign), "{}"))))


def _unqueued_key(campaign: Path) -> str:
    return f"unqueued/{sha256(bytes(campaign.absolute())).hexdigest()[:16]}"


def recent_campaigns() -> list[Path]:
    return [
        path for line in str(preferences().value("recent", "")).splitlines() if (path := Path(line)).is_dir()
    ]


def remember_campaign(path: Path) -> None:
    recent = [path, *(other for other in recent_campaigns() if other != path)]
    preferences().setValue("recent", "\n".join(map(str, recent[:_RECENT_KEPT])))


def campaigns_home() -> Path:
    return Path(str(preferences().value("home", str(platformdirs.user_documents_path() / "Demesne"))))


def vacant_folder(parent: Path, name: str) -> Path:
    """A folder named after a campaign, numbered if that name is taken."""
    stem = safe_stem(name) or "Campaign"
    folder, number = parent / stem, 1
    while folder.exists():
        number += 1
        folder = parent / f"{stem} {number}"
    return folder
