"""The command behind `make fit`."""

import importlib
import pkgutil
from pathlib import Path

import click

from fitting import constants, search
from fitting.split import Split
from swiftish import parameters

AREAS = [
    area.name for area in pkgutil.iter_modules(parameters.__path__) if Path(__file__).with_stem(area.name).exists()
]


@click.command()
@click.argument("areas", nargs=-1, type=click.Choice(AREAS))
@click.option("--data", required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--ablate", is_flag=True, help="Fit nothing: show the loss without each mechanism in turn.")
@click.option("--only", multiple=True, metavar="PREFIX", help="Fit only the constants whose names start like this.")
@click.option("--rounds", default=2, type=click.IntRange(0), show_default=True, help="Passes over the constants.")
@click.option("--dry-run", is_flag=True, help="Leave swiftish/parameters/ as it is.")
@click.option("--seed", default=0, show_default=True)
def fit(
    areas: tuple[str, ...], data: Path, ablate: bool, only: tuple[str, ...], rounds: int, dry_run: bool, seed: int
) -> None:
    """Fit the constants of these areas, or of all, starting from their present values, and write them back."""
    for name in areas or AREAS:
        area = Area(name, Split(data, seed))
        if ablate:
            area.ablate()
        else:
            area.fit(only or ("",), rounds, dry_run)


class Area:
    """A module of constants, and the loss that they are fitted to."""

    def __init__(self, name: str, split: Split) -> None:
        self.name, self._split = name, split
        self._module = importlib.import_module(f"swiftish.parameters.{name}")
        self._recipe = importlib.import_module(f"fitting.{name}")
        self._objective = self._recipe.objective(split)

    def loss(self, values: search.Values) -> float:
        with constants.changed(self._module, values):
            return float(self._objective())

    def fit(self, prefixes: tuple[str, ...], rounds: int, dry_run: bool) -> None:
        fixed, limits = getattr(self._recipe, "FIXED", ()), getattr(self._recipe, "LIMITS", {})
        known = constants.read(self._module)
        before = {name: value for name, value in known.items() if name.startswith(prefixes) and name not in fixed}
        for number, (values, loss) in enumerate(
            search.descend(self.loss, before, limits, rounds, self._split.random())
        ):
            click.echo(f"{self.name}, round {number}: loss {loss:.5f}")
            moved = {name: value for name, value in values.items() if value != before[name]}
            for name, value in moved.items():
                click.echo(f"  {name}: {before[name]} -> {value}")
            if moved and not dry_run:
                constants.write(self._module, moved)
            before = values

    def ablate(self) -> None:
        click.echo(f"{self.name}: loss {(whole := self.loss({})):.5f}")
        for mechanism, values in getattr(self._recipe, "MECHANISMS", {}).items():
            click.echo(f"  {self.loss(values) - whole:+.5f} without {mechanism}")


if __name__ == "__main__":
    fit(prog_name="python -m fitting")
