"""Which parts make which app."""

from typing import TYPE_CHECKING

from swiftish.engine import Engine
from swiftish.keyboard.keyboard import Field
from swiftish.ui.actions import COMMON, FILE, MESSAGES, OFFER, TYPING
from swiftish.ui.app import SwiftishApp
from swiftish.ui.parts.composer import Composer
from swiftish.ui.parts.drafting import DraftRecovery
from swiftish.ui.parts.forgetting import Forgetting
from swiftish.ui.parts.inspection import Inspection
from swiftish.ui.parts.part import Part, Workspace
from swiftish.ui.parts.preferences import Preferences
from swiftish.ui.parts.privacy import Privacy
from swiftish.ui.parts.tools import Tools
from swiftish.ui.parts.transformer import Offer, Transformer
from swiftish.ui.parts.typical import TypicalSentence

if TYPE_CHECKING:
    from swiftish.archives.edited import EditedFile


def message_app(
    engine: Engine,
    *,
    once: bool = False,
    screen: str = "",
    drafts: bool = False,
    offer: bool = False,
    neural: bool | None = None,
    theme: str = "",
) -> SwiftishApp:
    """Write a message, send it, and write another.

    With `once`, the first message ends the app and is its result. `screen` is the text around it. With `drafts`,
    unsent text outlives it. With `offer`, its first screen offers the transformer.
    """
    actions = (*TYPING, *MESSAGES, *OFFER, *COMMON)
    app = SwiftishApp(engine, engine.keyboard(Field.below(screen)), actions, theme)
    workspace = app.workspace
    composer, transformer = Composer(workspace, once=once), Transformer(workspace, neural)
    recovery = [DraftRecovery(workspace)] if drafts else []
    first_screen = Offer(workspace, transformer, lambda: offer and neural is not False and not composer.sent)
    app.parts += [*recovery, composer, first_screen, *common_parts(workspace, transformer)]
    return app


def editor_app(
    engine: Engine, file: EditedFile, *, place: tuple[int, int] = (1, 1), neural: bool | None = None
) -> SwiftishApp:
    """The keyboard on a file, starting at a line and a column."""
    from swiftish.ui.parts.editor import Editor

    app = SwiftishApp(engine, engine.keyboard(Field(multiline=True)), (*TYPING, *FILE, *COMMON))
    workspace = app.workspace
    app.parts += [Editor(workspace, file, place), *common_parts(workspace, Transformer(workspace, neural))]
    return app


def common_parts(workspace: Workspace, transformer: Transformer, *, inspector_from: int | None = None) -> list[Part]:
    """With `inspector_from`, the inspector starts open on a screen of that many rows."""
    return [
        Inspection(workspace, inspector_from),
        TypicalSentence(workspace),
        Forgetting(workspace),
        transformer,
        Privacy(workspace),
        Preferences(workspace),
        Tools(workspace),
    ]
