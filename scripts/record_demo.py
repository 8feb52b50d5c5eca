"""Records the README's animation from the real app, as it plays the tour.

    python scripts/record_demo.py

It needs what animation.py does.
"""

import asyncio

from animation import IMAGES, save

from swiftish.demo import personas
from swiftish.demo.throwaway import throwaway_home
from swiftish.demo.tour import READING
from swiftish.engine import Engine
from swiftish.ui.demo.tour import Tour, tour_app

CELLS = 80, 21


async def record() -> list[tuple[str, float]]:
    """Each screen as SVG, and the seconds that it stays."""
    with throwaway_home(personas.messages(personas.DEFAULT)) as home, Engine(home, saves=False) as engine:
        app = tour_app(engine, personas.DEFAULT, theme="dark", has_clock=False)
        tour = app.part(Tour)
        async with app.run_test(size=CELLS) as pilot:
            screens, seconds = [], READING / 2
            while True:
                await pilot.pause()
                screens.append((app.export_screenshot(title="swiftish demo --play"), seconds))
                if tour.is_over:
                    return screens
                seconds = tour.advance() * (2 if tour.is_over else 1)


if __name__ == "__main__":
    save(asyncio.run(record()), IMAGES / "demo.gif")
