"""The optional transformer, as the app sees it. Nothing here makes a key wait."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual.widget import Widget

from swiftish.errors import SwiftishError
from swiftish.neural import catalogue
from swiftish.neural.catalogue import ModelSpec
from swiftish.suggest.bar import Bar
from swiftish.ui.actions import OFFER
from swiftish.ui.messages import Improved
from swiftish.ui.parts.part import Entry, Part, Workspace
from swiftish.ui.widgets.offer import OfferBanner
from swiftish.ui.widgets.status import Status

if TYPE_CHECKING:
    from swiftish.neural.download import Download


class Transformer(Part):
    """Starts it after the first frame, so open the engine without it. `is_wanted` overrules the setting."""

    def __init__(self, workspace: Workspace, is_wanted: bool | None) -> None:
        super().__init__(workspace)
        self._is_wanted = self.engine.settings.neural if is_wanted is None else is_wanted
        self.download: Download | None = None

    def models_opened(self) -> None:
        if self._is_wanted:
            self.soon(self._turn_on)

    def redraw(self, bar: Bar, status: Status) -> None:
        if self.download:
            status.facts.insert(0, self.download.status)
        elif self.engine.uses_neural:
            status.facts.append("transformer")

    def entries(self) -> Iterator[Entry]:
        if catalogue.obstacle() or self.download:
            return
        if active := catalogue.active():
            is_on = self.engine.uses_neural
            yield f"Transformer: turn {'off' if is_on else 'on'}", active.title, partial(self._switch, not is_on)
        for spec in catalogue.MODELS.values():
            verb = "repair" if spec == active else "use" if spec in catalogue.installed() else "install"
            yield f"Transformer: {verb} {spec.title}…", spec.summary.capitalize(), partial(self._confirm, spec)

    def close(self) -> None:
        if self.download:
            self.download.cancel()

    def fetch(self, spec: ModelSpec) -> None:
        """Install a model in the background, and then turn it on."""
        from swiftish.neural.download import Download

        self.download = Download(spec, partial(self.soon, self._follow_download))

    def _confirm(self, spec: ModelSpec) -> None:
        from swiftish.neural.install import describe
        from swiftish.ui.screens.dialogs import Choice, Question

        question = f"Use {spec.title}? If it is damaged, this fetches" if spec.folder.is_dir() else "Fetch"
        agree = Choice("Y", "Yes", partial(self.fetch, spec))
        self.app.push_screen(Question("Transformer", f"{question} {describe(spec)}", agree))

    def _follow_download(self) -> None:
        if (download := self.download) and download.finished:
            self.download = None
            if download.failure:
                raise SwiftishError(download.failure)
            self._switch(True)

    def _switch(self, on: bool) -> None:
        self.engine.use_neural(False)
        self.configure(neural=on)
        if on:
            self.say("The transformer is on.")
            self._turn_on()

    def _turn_on(self) -> None:
        self.engine.on_ready = self._wake
        try:
            self.engine.use_neural(True)
        except SwiftishError as error:
            self._give_up(error)

    def _wake(self) -> None:
        """From the transformer's thread."""
        if (refiner := self.engine.predictor.refiner) and refiner.failure:
            self.soon(partial(self._give_up, refiner.failure))
        else:
            self.app.post_message(Improved())

    def _give_up(self, why: object) -> None:
        self.engine.use_neural(False)
        self.complain(f"{why}. Carrying on without the transformer.")


class Offer(Part):
    """Offers the transformer while `is_first_screen`, to someone who could run it and has not declined."""

    def __init__(self, workspace: Workspace, transformer: Transformer, is_first_screen: Callable[[], bool]) -> None:
        super().__init__(workspace)
        self._transformer, self._is_first_screen = transformer, is_first_screen
        spec = catalogue.on_offer() if self._is_welcome else None
        self.banner = OfferBanner(spec, self.keymap) if spec else None

    def compose(self) -> Iterator[Widget]:
        if self.banner:
            yield self.banner

    def redraw(self, bar: Bar, status: Status) -> None:
        if self.banner:
            self.banner.display = self._stands
            self.banner.redraw()

    def allows(self, action: str) -> bool:
        return self._stands or all(action != own.name for own in OFFER)

    def do_get_transformer(self) -> None:
        if self.banner and self._stands:
            self._transformer.fetch(self.banner.spec)

    def do_decline_transformer(self) -> None:
        if self._stands:
            self.configure(offer_neural=False)
            self.say("It will not be offered again. The command palette can still install it.")

    @property
    def _is_welcome(self) -> bool:
        return self.engine.settings.offer_neural and not self.engine.private and self._is_first_screen()

    @property
    def _stands(self) -> bool:
        """After a failed download it stands again."""
        is_taken = self._transformer.download or self.engine.uses_neural
        return bool(self.banner) and self._is_welcome and not is_taken
