"""The app on a persona's profile, or on an archive's."""

from swiftish.demo.personas import opening
from swiftish.engine import Engine
from swiftish.ui.actions import COMMON, MESSAGES, TYPING
from swiftish.ui.app import SwiftishApp
from swiftish.ui.assembly import common_parts
from swiftish.ui.demo.stage import PROJECTOR, Stage
from swiftish.ui.parts.composer import Composer
from swiftish.ui.parts.transformer import Transformer


def persona_app(engine: Engine, persona: str, *, neural: bool | None = None, theme: str = "") -> SwiftishApp:
    """Without a persona, the profile is an archive's."""
    if persona:
        headline = f"Demo: {persona}", f"Mash Space, or type “{opening(persona)}” and three spaces."
    else:
        headline = "Demo: your archive", "Mash Space for its typical sentence. Nothing is kept."
    app = SwiftishApp(engine, engine.keyboard(), (*TYPING, *MESSAGES, *COMMON), theme)
    workspace = app.workspace
    common = common_parts(workspace, Transformer(workspace, neural), inspector_from=PROJECTOR)
    app.parts += [Stage(workspace, lambda: headline), Composer(workspace, hint=False), *common]
    return app
