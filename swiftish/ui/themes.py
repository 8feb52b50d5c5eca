"""Colours."""

import os

from textual.theme import Theme

DARK = Theme(
    "dark",
    primary="#7aa2f7",
    accent="#c9a0f5",
    success="#9ece6a",
    warning="#e0af68",
    error="#f7768e",
    foreground="#e2e5f0",
    background="#16181f",
    surface="#20232e",
    panel="#2a2e3d",
    variables={"frame": "#474d63"},
)
LIGHT = Theme(
    "light",
    primary="#2456c4",
    accent="#7a36b8",
    success="#2a7437",
    warning="#945a00",
    error="#bd2440",
    foreground="#1b1e28",
    background="#fbfbfc",
    surface="#eceef3",
    panel="#dfe2ea",
    dark=False,
    variables={"frame": "#aab0c0"},
)
HIGH_CONTRAST = Theme(
    "high-contrast",
    primary="#ffff00",
    accent="#ff9cff",
    success="#00ffff",
    warning="#ffb000",
    error="#ff8080",
    foreground="#ffffff",
    background="#000000",
    surface="#000000",
    panel="#000000",
    variables={"frame": "#ffffff"},
)
THEMES = (DARK, LIGHT, HIGH_CONTRAST)


def default_theme() -> str:
    """Light if the terminal says that its background is."""
    return LIGHT.name if os.environ.get("COLORFGBG", "").endswith((";7", ";15")) else DARK.name
