"""Makes a GIF of terminal screens. It needs Pillow, `rsvg-convert` and the DejaVu Sans Mono font."""

import io
import subprocess
from pathlib import Path

from PIL import Image

IMAGES = Path(__file__).parents[1] / "docs" / "images"
ZOOM, COLOURS = 0.82, 48


def save(screens: list[tuple[str, float]], target: Path) -> None:
    """Each screen is SVG, as Rich exports it, and the seconds that it stays."""
    pictures = [_picture(svg) for svg, _ in screens]
    # With one palette for all, a frame need hold only the pixels that changed.
    palette = pictures[-1].quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in pictures)
    durations = [round(1000 * seconds) for _, seconds in screens]
    first.save(target, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
    print(f"{target}: {len(pictures)} frames, {sum(durations) / 1000:.0f} s, {target.stat().st_size // 1000} kB")


def _picture(svg: str) -> Image.Image:
    # rsvg neither fetches the web font nor stretches text to its cells, and it drops leading spaces.
    svg = svg.replace("Fira Code", "DejaVu Sans Mono").replace("font-size: 20px", "font-size: 20.264px")
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    command = ["rsvg-convert", "--zoom", str(ZOOM), "--background-color", "#292929"]
    png = subprocess.run(command, input=svg.encode(), capture_output=True, check=True).stdout
    return Image.open(io.BytesIO(png)).convert("RGB")
