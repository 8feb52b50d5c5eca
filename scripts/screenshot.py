"""Takes the README's screenshot of the real app, in a throwaway profile.

python scripts/screenshot.py
"""

import asyncio
import re
from pathlib import Path

from swiftish.demo import personas
from swiftish.demo.throwaway import throwaway_home
from swiftish.engine import Engine
from swiftish.ui.app import SwiftishApp
from swiftish.ui.assembly import message_app

TARGET = Path(__file__).parents[1] / "docs" / "images" / "screenshot.svg"
SENT = ("Thanks, that works for me.", "See you at the cinema on Wednesday!")
DRAFT = "I finally watched The Empi"


def write(app: SwiftishApp, message: str) -> None:
    """As someone who watches the bar would: a word is taken as soon as Space offers it."""
    while (typed := app.keyboard.draft.text) != message:
        bar, key = app.keyboard.bar, message[len(typed)]
        offered = bar.space and bar.space.edit.applied_to(typed) + " "
        app.press(" " if offered and message.startswith(offered) else "ctrl+space" if key == " " else key)


async def screenshot() -> str:
    with throwaway_home(personas.messages(personas.DEFAULT)) as home, Engine(home) as engine:
        app = message_app(engine, theme="dark")
        async with app.run_test(size=(80, 21)) as pilot:
            app.press("f5")
            for message in SENT:
                write(app, message)
                app.press("enter")
            write(app, DRAFT)
            await pilot.pause()
            return app.export_screenshot(title="swiftish")


if __name__ == "__main__":
    # GitHub fetches no web font for an image, and some viewers drop leading spaces.
    svg = re.sub(r"@font-face \{.*?\}", "", asyncio.run(screenshot()), flags=re.DOTALL)
    svg = svg.replace("Fira Code,", "DejaVu Sans Mono, Menlo, Consolas,").replace(
        "<svg ", '<svg xml:space="preserve" ', 1
    )
    TARGET.write_text(svg.replace("font-size: 20px", "font-size: 20.264px"), "utf-8")
    print(TARGET)
