"""The maps, assets and sample campaigns that come with Demesne."""

from importlib.resources import files
from pathlib import Path


def shipped(folder: str) -> Path:
    """Inside the package once installed; at the top of the project in a checkout."""
    package = Path(str(files("demesne")))
    installed = package / "shipped" / folder
    return installed if installed.is_dir() else package.parents[1] / folder
