"""Records the README's animation from the real app, as it plays the tour.

    python scripts/record_demo.py

It needs Pillow, `rsvg-convert` and the DejaVu Sans Mono font.
"""

import asyncio
import io
import subprocess
from pathlib import Path

from PIL import Image

from swiftish.demo import personas
from swiftish.demo.throwaway import throwaway_home
from swiftish.demo.tour import READING
from swiftish.engine import Engine
from swiftish.ui.demo.tour import Tour, tour_app

TARGET = Path(__file__).parents[1] / "docs" / "images" / "demo.gif"
CELLS, ZOOM, COLOURS = (80, 21), 0.82, 48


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


def picture(svg: str) -> Image.Image:
    # rsvg neither fetches the web font nor stretches text to its cells, and it drops leading spaces.
    svg = svg.replace("Fira Code", "DejaVu Sans Mono").replace("font-size: 20px", "font-size: 20.264px")
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    command = ["rsvg-convert", "--zoom", str(ZOOM), "--background-color", "#292929"]
    png = subprocess.run(command, input=svg.encode(), capture_output=True, check=True).stdout
    return Image.open(io.BytesIO(png)).convert("RGB")


if __name__ == "__main__":
    screens = asyncio.run(record())
    pictures = [picture(svg) for svg, _ in screens]
    # With one palette for all, a frame need hold only the pixels that changed.
    palette = pictures[-1].quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in pictures)
    durations = [round(1000 * seconds) for _, seconds in screens]
    first.save(TARGET, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
    print(f"{TARGET}: {len(pictures)} frames, {sum(durations) / 1000:.0f} s, {TARGET.stat().st_size // 1000} kB")
