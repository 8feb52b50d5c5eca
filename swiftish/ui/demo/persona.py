"""The app on a persona's profile, or on an archive's."""

from swiftish.demo.personas import opening
from swiftish.engine import Engine
from swiftish.ui.demo.stage import Stage


class PersonaApp(Stage):
    def __init__(self, engine: Engine, persona: str, *, neural: bool | None = None, theme: str = "") -> None:
        super().__init__(engine, neural=neural, theme=theme)
        self.persona = persona

    def headline(self) -> tuple[str, str]:
        if not self.persona:
            return "Demo: your archive", "Mash Space for its typical sentence. Nothing is kept."
        return f"Demo: {self.persona}", f"Mash Space, or type “{opening(self.persona)}” and three spaces."
