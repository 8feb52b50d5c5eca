"""Private mode."""

from swiftish.suggest.bar import Bar
from swiftish.ui.parts.part import Part
from swiftish.ui.widgets.status import Status


class Privacy(Part):
    """Turns private mode on and off, and shows which it is."""

    def redraw(self, bar: Bar, status: Status) -> None:
        status.badge = "PRIVATE" if self.engine.private else ""
        status.facts.append("not learning" if self.engine.private else "learning")

    def do_private(self) -> None:
        self.engine.private = not self.engine.private
        if not self.engine.private:
            self.keyboard.conceal()
            self.box.history.clear()  # or an undo would bring back what has been deleted, unmarked
        self.say("Private: nothing is learned or stored." if self.engine.private else "Private mode is off.")
