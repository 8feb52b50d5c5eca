"""The first screen's offer of the transformer."""

from swiftish.neural.catalogue import ModelSpec
from swiftish.ui.actions import Keymap
from swiftish.ui.widgets.panel import KEY, Panel, Span


class OfferBanner(Panel):
    """What it gains, what it costs, and a key for yes and for no."""

    def __init__(self, spec: ModelSpec, keymap: Keymap) -> None:
        super().__init__()
        self.spec, self.keymap = spec, keymap

    def draw(self) -> list[Span]:
        width, height = self.app.size
        gain, yes, no = self.spec.gain, "downloads it", "never asks again"
        if width < 60:
            yes, no = "gets it", "never"
            gain = gain if height > 12 else gain.replace("the next word is on the bar about", "right")
        return [
            ("With the transformer", "bold $accent") if width >= 60 or height > 12 else ("Transformer", "bold $accent"),
            (f", {gain}.\n", ""),
            (self.keymap.label("get_transformer"), KEY),
            (f" {yes} ({self.spec.megabytes} MB)  ", ""),
            (self.keymap.label("decline_transformer"), KEY),
            (f" {no}", ""),
        ]
