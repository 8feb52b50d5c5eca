"""Learning large archives, beside KenLM's counting."""

import base64
import random
import shlex
from itertools import count
from pathlib import Path

from benchmarks.harness import SWIFTISH, Cost, Setup, messages, run, table

ROUNDS = 3


def report(setup: Setup) -> str:
    text = shlex.quote(str(setup.large_text))
    jobs = {"`swiftish learn`, 10 million words of text": f"{SWIFTISH} learn {text}"}
    if setup.kenlm:
        lmplz = f"{setup.kenlm / 'lmplz'} -o 5 -S 4G -T {setup.scratch} --discount_fallback"
        jobs["`lmplz -o 5` on the same"] = f"{lmplz} < {text} > {setup.scratch / 'large.arpa'}"
    rounds = [[run(command, setup.home()) for command in jobs.values()] for _ in range(ROUNDS)]
    costs = {name: sorted(each)[ROUNDS // 2] for name, each in zip(jobs, zip(*rounds, strict=True), strict=True)}
    costs["`swiftish learn`, a 1 GB mbox"] = _mbox_cost(setup)
    return table(["", "Seconds", "Memory, MB"], ([job, f"{s:.1f}", f"{mb:,.0f}"] for job, (s, mb) in costs.items()))


def _mbox_cost(setup: Setup) -> Cost:
    _write_mbox(path := setup.scratch / "mail.mbox", messages(setup.large_text))
    cost = run(f"{SWIFTISH} learn {path}", setup.home())
    path.unlink()
    return cost


def _write_mbox(path: Path, lines: list[str]) -> None:
    """Like Gmail's: one mail in five is sent, each quotes another, and one in forty has a 400 KB attachment."""
    chance = random.Random(1)
    attachment = base64.encodebytes(chance.randbytes(400_000)).decode()
    with path.open("w", encoding="utf-8") as file:
        for number in count():
            label, sender = ("Inbox", f"friend{number % 999}") if number % 5 else ("Sent", "me")
            own, quoted = "\n\n".join(chance.sample(lines, 5)), "\n> ".join(chance.sample(lines, 30))
            file.write(
                f"From {number}@mail Mon Jan 08 09:00:00 +0000 2024\nX-Gmail-Labels: {label}\n"
                f"From: {sender}@example.org\nMessage-ID: <{number}@example.org>\nDate: 8 Jan 2024 09:00:00 +0000\n"
                "Content-Type: multipart/mixed; boundary=part\n\n--part\nContent-Type: text/plain; charset=utf-8\n\n"
                f"{own}\n\nOn Monday, a friend wrote:\n> {quoted}\n"
            )
            if number % 41 == 0:
                file.write(f"--part\nContent-Type: image/jpeg\nContent-Transfer-Encoding: base64\n\n{attachment}")
            file.write("--part--\n\n")
            if file.tell() > 1e9:
                return
