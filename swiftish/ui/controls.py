"""The actions that the message app and the editor share. What few people need is imported on first use."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from textual.app import SystemCommand
from textual.screen import Screen

from swiftish.engine import Engine
from swiftish.keyboard.commands import Command
from swiftish.keyboard.draft import Origin
from swiftish.suggest.bar import Edit
from swiftish.ui.frame import Frame
from swiftish.ui.keeper import Keeper
from swiftish.ui.transformer import Transformer


class Controls(Frame):
    """`neural` overrules the setting. The transformer starts after the first frame, so open the engine without it."""

    def __init__(self, engine: Engine, *, neural: bool | None = None, inspector: bool = False, theme: str = "") -> None:
        super().__init__(engine, inspector=inspector, theme=theme)
        self.transformer = Transformer(self)
        self.keeper: Keeper | None = None
        self.is_secret = False  # whether the draft holds something written in private mode
        self._neural = engine.settings.neural or bool(engine.predictor.refiner) if neural is None else neural
        self._theme = self.theme
        self._typical: tuple[str, int, Iterator[str]] | None = None  # the text with the last one, its start, the rest

    def on_ready(self) -> None:
        if self._neural:
            self.call_after_refresh(self.transformer.start)

    def on_unmount(self) -> None:
        if self.keeper:
            self.keeper.close()

    def redraw(self) -> None:
        super().redraw()
        self.is_secret &= bool(self.keyboard.draft.text)
        if self.keeper:
            self.keeper.follow()

    def facts(self) -> list[str]:
        return [*super().facts(), *self.transformer.facts]

    def may_keep(self) -> bool:
        return not (self.engine.private or self.is_secret)

    def configure(self, **changes: Any) -> None:
        self.engine.configure(**changes)
        self.keyboard.refresh()
        self.notice.say("Changed until you quit." if self.engine.private else "Setting saved.")
        self.redraw_soon()

    def watch_theme(self, theme: str) -> None:
        if self.is_running and theme != self._theme:
            self._theme = theme
            with self.acting():
                self.configure(theme=theme)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        from swiftish.ui.palette import commands

        return commands(self)

    def copy_to_clipboard(self, text: str) -> None:
        self.copy(text, "the text")

    def copy(self, text: str, what: str) -> None:
        from swiftish.ui import clipboard

        if not text:
            self.notice.say("There is nothing to copy yet.")
            return
        super().copy_to_clipboard(text)  # OSC 52, which gets no answer
        self.notice.say(f"Copied {what}." if clipboard.copy(text) else f"Copied {what}, if the terminal allows it.")

    async def action_copy_selection(self) -> None:
        if selected := self.box.selected_text or self.screen.get_selected_text():
            self.copy(selected, "the selection")
        else:
            await self.action_quit()

    def action_inspector(self) -> None:
        self.inspector.display = not self.inspector.display

    def action_help(self) -> None:
        from swiftish.ui.help import Help

        self.push_screen(Help())

    def action_stats(self) -> None:
        from swiftish.ui.stats import StatsScreen

        self.push_screen(StatsScreen(self.engine))

    def action_private(self) -> None:
        self.engine.private = not self.engine.private
        if not self.engine.private:
            self.keep_secret()
        self.notice.say("Private: nothing is learned or stored." if self.engine.private else "Private mode is off.")

    def keep_secret(self) -> None:
        """What is in the box now is neither learned nor stored, even with private mode off."""
        draft = self.keyboard.draft
        self.keyboard.paste("")
        draft.apply(Edit(0, len(draft.text), draft.text), Origin.FOREIGN)
        self.keyboard.move(self.box.cursor_offset)
        self.is_secret = bool(draft.text)
        self.box.history.clear()  # or an undo would bring back what has been deleted, unmarked

    def action_typical(self) -> None:
        """Finish the line with a typical sentence. Pressed again, this swaps it for another."""
        if (bar := self.keyboard.bar).typed and bar.space:  # the word being typed comes first
            before = self.keyboard.draft.text
            self.box.mirror(self.keyboard.run(Command.PICK_MIDDLE), before)
        draft = self.keyboard.draft
        if not self._typical or self._typical[0] != draft.text or self._typical[1] > draft.cursor:
            line = draft.text[draft.text.rfind("\n", 0, draft.cursor) + 1 : draft.cursor][-1000:]
            opening, space = line.strip(), len(line) - len(line.rstrip())
            rests = (sentence[len(opening) :] for sentence in self.engine.typical(opening))
            self._typical = draft.text, draft.cursor - space, rests
        _, start, endings = self._typical
        if ending := next(endings, None):
            self.box.offer(Edit(start, draft.cursor, ending))
        self._typical = (draft.text, start, endings) if ending else None

    def action_forget(self) -> None:
        from swiftish.ui.dialogs import Choice, Question

        words = [word for word in self.bar.suggestions if any(map(str.isalnum, word))]
        choices = [Choice(str(n), word, partial(self._forget_soon, word)) for n, word in enumerate(words, 1)]
        if self.engine.private:
            self.notice.say("Forgetting changes the profile, so turn private mode off first.")
        elif choices:
            self.push_screen(Question("Forget", "Erase which word, and never offer it again?", *choices))
        else:
            self.notice.say("There is no word on the bar to forget.")

    def _forget_soon(self, word: str) -> None:
        self.notice.say(f"Forgetting “{word}”…")  # a large profile takes a while
        self.call_after_refresh(self.acting()(self.forget), word)

    def forget(self, word: str) -> None:
        self.engine.forget(word)
        self.keyboard.refresh()
        self.notice.say(f"Forgot “{word}”. swiftish forget --lift allows it again.")
