"""The actions that need no state of their own."""

from swiftish.suggest.bar import Bar
from swiftish.ui.parts.part import Part
from swiftish.ui.widgets.status import Status


class Tools(Part):
    """Help, statistics, the palette, copying a selection, and quitting where no other part objects."""

    def redraw(self, bar: Bar, status: Status) -> None:
        status.keys += [("help", "Help"), ("quit", "Quit"), ("command_palette", "Commands")]

    def do_help(self) -> None:
        from swiftish.ui.screens.help import Help

        self.app.push_screen(Help(self.keymap))

    def do_stats(self) -> None:
        from swiftish.ui.screens.stats import StatsScreen

        self.app.push_screen(StatsScreen(self.engine))

    def do_command_palette(self) -> None:
        self.app.action_command_palette()

    def do_copy_selection(self) -> None:
        self.copy(self.box.selected_text or self.app.screen.get_selected_text() or "", "the selection")

    def do_quit(self) -> None:
        self.app.exit()
