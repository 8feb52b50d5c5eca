import asyncio

from swiftish.engine import Engine
from swiftish.ui import opening
from swiftish.ui.assembly import message_app


async def test_the_first_bar_is_drawn_before_the_warming_up(home, tiny, monkeypatch):
    drawn = asyncio.Queue()
    monkeypatch.setattr(opening, "warm_up", lambda *_: drawn.put_nowait("".join(text for text, _ in app.bar._spans)))
    with Engine(home, model=tiny, lazy=True) as engine:
        app = message_app(engine)
        app.keyboard.load("see you tom")
        async with app.run_test():
            assert "tomorrow" in await asyncio.wait_for(drawn.get(), 60)
