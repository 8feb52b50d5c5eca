"""Small screens that ask something."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from swiftish.errors import SwiftishError
from swiftish.ui.messages import Changed, Invoke
from swiftish.ui.widgets.panel import clipped, content


class Dialog(ModalScreen[None]):
    """A box over the main screen, which Esc closes."""

    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 70%; }
    Dialog #box {
        width: 68; max-width: 100%; height: auto; max-height: 100%;
        padding: 1 2; border: round $primary; background: $surface;
        border-title-style: bold; overflow-y: auto; scrollbar-size-vertical: 1;
    }
    Dialog.-short #box { padding: 0 1; }
    Dialog OptionList, Dialog OptionList:focus { border: none; padding: 0; background-tint: $surface 0%; }
    Dialog.-tall OptionList, Dialog.-tall Input { margin-top: 1; }
    Dialog Input { background: $panel; }
    """
    BINDINGS: ClassVar = [("escape", "dismiss")]

    def take(self, key: str) -> bool:
        """Act on a key at once, so that those behind it reach the text box. False leaves it to the widgets."""
        if closes := key in ("escape", "ctrl+c"):
            self.dismiss()
        return closes


class Choice(NamedTuple):
    """An answer to a question, and its key."""

    key: str
    title: str
    act: Callable[[], object] = lambda: None


class Question(Dialog):
    """Enter alone cancels, so that someone who types on without looking does no harm."""

    def __init__(self, title: str, question: str, *choices: Choice) -> None:
        super().__init__()
        self.heading, self.question, self.choices = title, question, [*choices, Choice("Esc", "Cancel")]

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = self.heading
            yield Static(content((self.question, "")))
            titles = (content((f" {key:>3}  ", "bold"), (clipped(title, 56), "")) for key, title, _ in self.choices)
            yield (options := OptionList(*titles))
            options.highlighted = len(self.choices) - 1

    def take(self, key: str) -> bool:
        for choice in self.choices:
            if choice.key == key.upper():
                self.dismiss()
                choice.act()
                return True
        return super().take(key)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            self.dismiss()
            self.app.post_message(Invoke(self.choices[event.option_index].act))


class Prompt(Dialog):
    """Asks for a line of text. It stays open while `accept` raises a SwiftishError."""

    def __init__(self, title: str, question: str, accept: Callable[[str], object], value: str = "") -> None:
        super().__init__()
        self.heading, self.question, self.accept, self.value = title, question, accept, value

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title, box.border_subtitle = self.heading, "Enter saves · Esc cancels"
            yield Static(content((self.question, "")))
            yield Input(self.value, compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.accept(event.value.strip())
        except SwiftishError as error:
            self.query_one(Static).update(content((str(error), "$text-error")))
        else:
            self.dismiss()
            self.app.post_message(Changed())
