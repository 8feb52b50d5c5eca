from pathlib import Path

from textual.app import App
from textual.widgets import Input


class Chat(App):
    def compose(self):
        yield Input(placeholder="ready for a message")

    def on_input_submitted(self, event):
        Path("out").write_text(event.value)
        self.exit()


Chat().run()
