"""Two programs at once, each stopped at the worst moment for the other."""

from contextlib import closing

from swiftish.archives.message import Message
from swiftish.engine import Engine
from swiftish.personal import forgetting
from swiftish.personal.drafts import Drafts, Kept
from swiftish.personal.importing import Importer
from swiftish.personal.store import Store


def test_two_imports_of_one_file_store_it_once(home):
    messages = [Message("the kiln is hot"), Message("the glaze is dry")]
    with closing(Store(home)) as first, closing(Store(home)) as second:

        def overtaken():
            yield from messages
            Importer(second).add("/notes", messages[:1])

        importer = Importer(first)
        importer._look_up([0] * 2000)  # as it does before reading a long file
        importer.add("/notes", overtaken())
        assert [source.messages for source in forgetting.sources(first)] == [2]


def test_what_an_app_writes_while_forgetting_has_the_store_locked_is_censored(home, on_disk, monkeypatch):
    vacuum, drafts = Store.vacuum, Drafts(home)

    def slow_vacuum(store):
        with store._transaction("BEGIN EXCLUSIVE", 1):
            drafts.keep(Kept("dear Zorblat", bytes(12)))
        vacuum(store)

    monkeypatch.setattr(Store, "vacuum", slow_vacuum)
    with Engine(home) as engine, closing(Store(home)) as store, closing(drafts):
        engine.learn("ask Zorblat")
        forgetting.forget(store, "Zorblat")
        assert b"dear" in on_disk()
        assert b"zorblat" not in on_disk()
