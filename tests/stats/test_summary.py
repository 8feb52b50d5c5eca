import json
import time
from datetime import date, datetime

from swiftish.archives.message import Message
from swiftish.personal.importing import Importer
from swiftish.personal.tally import Tally
from swiftish.stats.summary import Summary


def test_an_empty_profile_has_no_rates_and_is_not_created(swiftish, home):
    assert "Nothing to count yet" in swiftish("stats").stdout
    figures = json.loads(swiftish("stats", "--json").stdout)
    assert (figures["keys_saved"], figures["words_learned"], figures["days"]) == (None, 0, [])
    assert not home.exists()


def test_the_command_reports_what_was_typed(swiftish, engine):
    engine.send("Feed the Fitzwhisker", Tally(keys=15, characters=20, words=4, first=1, top3=2))
    figures = json.loads(swiftish("stats", "--json").stdout)
    assert (figures["keys_saved"], figures["first_guess"], figures["top_three"]) == (0.25, 0.25, 0.5)
    assert (figures["words_learned"], figures["different_words"], figures["new_words"]) == (3, 3, 1)
    assert [(day["date"], day["keys"]) for day in figures["days"]] == [(time.strftime("%Y-%m-%d"), 15)]
    lines = [" ".join(line.split()) for line in swiftish("stats").stdout.splitlines()]
    assert {"Keys saved 25%", "Next word on the bar 50%", "Keys saved, by day"} <= set(lines)


def test_imported_words_count_once_on_the_day_that_they_were_written(engine):
    late, early = datetime(2020, 3, 1, 23, 59).timestamp(), datetime(2020, 3, 2).timestamp()
    messages = [Message(text="one two\nthree", time=late), Message(text="four", time=early)]
    for source in "phone", "backup":
        Importer(engine.profile.store).add(source, messages)
    days = Summary.of(engine).days
    assert {iso: (day.messages, day.words) for iso, day in days.items()} == {"2020-03-01": (1, 3), "2020-03-02": (1, 1)}


def test_typing_that_is_not_saved_still_shows(engine):
    engine.saves = False
    engine.send("hello there", Tally(keys=6, characters=12))
    assert Summary.of(engine).days[date.today().isoformat()].typing.saved == 0.5
