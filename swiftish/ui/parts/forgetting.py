"""Forgetting a word that is on the bar."""

from concurrent.futures import Future
from functools import partial

from swiftish.ui.parts.part import Part


class Forgetting(Part):
    """Asks which word. It leaves the bar at once, and the profile while typing goes on."""

    def do_forget(self) -> None:
        from swiftish.ui.screens.dialogs import Choice, Question

        words = [word for word in self.keyboard.bar.labels if any(map(str.isalnum, word))]
        choices = [Choice(str(n), word, partial(self._forget, word)) for n, word in enumerate(words, 1)]
        if self.engine.private:
            self.say("Forgetting changes the profile, so turn private mode off first.")
        elif choices:
            self.app.push_screen(Question("Forget", "Erase which word, and never offer it again?", *choices))
        else:
            self.say("There is no word on the bar to forget.")

    def _forget(self, word: str) -> None:
        self.say(f"Forgetting “{word}”…")
        erasing = self.engine.forget_soon(word)
        erasing.add_done_callback(lambda _: self.soon(partial(self._erased, word, erasing)))
        self.keyboard.refresh()

    def _erased(self, word: str, erasing: Future[int]) -> None:
        erasing.result()
        self.say(f"Forgot “{word}”. swiftish forget --lift allows it again.")
