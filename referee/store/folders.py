"""Where the referee keeps things. REFEREE_HOME moves all but the speech models."""

import os
from pathlib import Path

import platformdirs

APP = "tale-referee"


def data_folder() -> Path:
    """What users would miss: games, decks, practice history, settings."""
    home = os.environ.get("REFEREE_HOME")
    return Path(home) if home else platformdirs.user_data_path(APP, appauthor=False)


def cache_folder() -> Path:
    """What can be worked out again."""
    home = os.environ.get("REFEREE_HOME")
    return Path(home) / "cache" if home else platformdirs.user_cache_path(APP, appauthor=False)
