"""Fetches a model's published files. This is the only code in Swiftish that uses the network."""

import logging
import os
import shutil
import ssl
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx2
from huggingface_hub import constants, hf_hub_download
from huggingface_hub.errors import FileMetadataError, HfHubHTTPError, OfflineModeIsEnabled
from tqdm import tqdm

from swiftish.errors import SwiftishError
from swiftish.neural.catalogue import ModelSpec
from swiftish.neural.files import CONFIG, PUBLISHED, TOKENIZER, sha256

LONGEST_WAIT = 86_400  # seconds. A mirror's users may set years to mean no limit, which overflows the system's timer


def fetch(spec: ModelSpec, folder: Path, progress: Callable[[float], None]) -> None:
    """Trouble with the disk is raised as the OSError that it is; any other as a SwiftishError."""
    received = 0.0

    class Reporter(tqdm):  # type: ignore[type-arg]
        """The hub's client reports to a progress bar. This one draws nothing, and passes the news on."""

        def __init__(self, **_: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            nonlocal received
            received += n or 0
            progress(min(1, received / (spec.megabytes * 1e6)))

    constants.HF_HUB_DISABLE_TELEMETRY = True
    constants.HF_HUB_DISABLE_XET = True  # its transfers report two counts of bytes, and errors with no cause
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, LONGEST_WAIT)
    constants.HF_HUB_DOWNLOAD_TIMEOUT = min(constants.HF_HUB_DOWNLOAD_TIMEOUT, LONGEST_WAIT)
    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)  # it would log every retry
    try:
        for name in CONFIG, TOKENIZER, PUBLISHED:
            hf_hub_download(
                spec.repository, name, revision=spec.revision, local_dir=folder, token=False, tqdm_class=Reporter
            )
    except Exception as error:  # the client's errors, and those of its transports, share no narrower base
        if isinstance(error, OSError) and error.errno and not isinstance(error, ssl.SSLError | ConnectionError):
            raise
        raise SwiftishError(f"could not download {spec.title}: {_diagnose(error)}") from error
    if sha256(folder / PUBLISHED) != spec.sha256:
        shutil.rmtree(folder)
        raise SwiftishError(f"{spec.title} arrived damaged; run `swiftish neural install --size {spec.name}` again")


def _diagnose(error: Exception) -> str:
    """The real cause, which the client wraps in advice to check the connection, and the remedy."""
    hub = urlsplit(constants.ENDPOINT)
    host, proxy = hub.hostname or constants.ENDPOINT, _proxy(hub.scheme, hub.hostname or "")
    causes = list(_causes(error))
    detail = " ".join(str(causes[-1]).split())[:100] or type(causes[-1]).__name__
    by_hand = "or fetch the files elsewhere and run `swiftish neural install --from FOLDER`"

    def found[E: BaseException](kind: type[E]) -> E | None:
        return next((cause for cause in causes if isinstance(cause, kind)), None)

    if found(OfflineModeIsEnabled):
        variable = "HF_HUB_OFFLINE" if os.environ.get("HF_HUB_OFFLINE") else "TRANSFORMERS_OFFLINE"
        return f"offline mode is on; unset {variable}, {by_hand}"
    if answer := found(HfHubHTTPError):
        code = answer.response.status_code
        status = f"{code} {httpx2.codes.get_reason_phrase(code)}".strip()
        if code == httpx2.codes.PROXY_AUTHENTICATION_REQUIRED:
            return f"{proxy or 'a proxy'} wants a password ({status}); check your proxy settings, {by_hand}"
        server = f"{host} or {proxy}" if proxy and hub.scheme == "http" else host  # HTTPS passes through unread
        if code >= 500 or code == httpx2.codes.TOO_MANY_REQUESTS:
            return f"{server} cannot serve it now ({status}); try again later"
        return f"{server} refused it ({status}); ask who runs your network, {by_hand}"
    if found(httpx2.ProxyError):
        return f"{proxy or 'a proxy'} refused to reach {host} ({detail}); check your proxy settings, {by_hand}"
    if found(ssl.SSLCertVerificationError):
        return f"{host}'s certificate is not trusted, as when a proxy reads the traffic; set SSL_CERT_FILE, {by_hand}"
    if found(FileMetadataError):
        return f"something other than the hub answered for {host}, such as a proxy or a sign-in page; check the network"
    if found(httpx2.ConnectError) or found(httpx2.ConnectTimeout):
        return f"cannot reach {proxy or host} ({detail}); check the network, {by_hand}"
    if found(httpx2.TransportError):
        return f"the connection to {proxy or host} broke ({detail}); try again"
    return f"{detail}; try again, {by_hand}"


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _proxy(scheme: str, host: str) -> str | None:
    """The proxy on the way to this host, named without the password that its address may hold."""
    proxies = {} if proxy_bypass(host) else getproxies()
    address = proxies.get(scheme) or proxies.get("all")
    return f"the proxy {address.rpartition('@')[2].rpartition('//')[2].rstrip('/')}" if address else None
