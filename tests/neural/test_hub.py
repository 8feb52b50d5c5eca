"""Downloads that go wrong, from a mock hub on loopback."""

import errno
import os
import queue
import shutil
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import huggingface_hub
import pytest

from swiftish.errors import SwiftishError
from swiftish.neural import catalogue, hub
from swiftish.neural.catalogue import DEFAULT
from swiftish.neural.download import Download
from swiftish.neural.install import install


class Handler(BaseHTTPRequestHandler):
    """Serves zeros as any file, or answers everything with the server's `status`. It relays nothing."""

    def do_HEAD(self):
        self.size = 60_000_000 if self.path.endswith("safetensors") else 10
        self.send_response(self.server.status)
        if self.server.is_hub:
            self.send_header("X-Repo-Commit", DEFAULT.revision)
            self.send_header("ETag", '"abc"')
        self.send_header("Content-Length", str(self.size if self.server.status == 200 else 0))
        self.end_headers()

    do_CONNECT = do_HEAD

    def do_GET(self):
        self.do_HEAD()
        is_cut = self.size > 10 and self.server.cuts and self.server.cuts.pop()
        self.wfile.write(bytes(self.size * 3 // 4 if is_cut else self.size))

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))  # or the client would copy the real model from there
    monkeypatch.setattr(hub.constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.status, server.is_hub, server.cuts = 200, True, []
        server.address = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        point_at(f"http://{server.address}", monkeypatch)
        monkeypatch.setattr(time, "sleep", lambda seconds: None)  # between retries
        huggingface_hub.close_session()
        yield server
        huggingface_hub.close_session()
        server.shutdown()


def point_at(url, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", url)
    monkeypatch.setattr(hub.constants, "ENDPOINT", url)
    monkeypatch.setattr(hub.constants, "HUGGINGFACE_CO_URL_TEMPLATE", url + "/{repo_id}/resolve/{revision}/{filename}")


@pytest.fixture
def dead_address():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{unheard.getsockname()[1]}"


def failure(**options):
    with pytest.raises(SwiftishError) as caught:
        install(DEFAULT, **options)
    assert not list(catalogue.root().glob("135M*"))
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    ("status", "cause"),
    [
        (401, "127.0.0.1 refused it (401 Unauthorized)"),
        (403, "127.0.0.1 refused it (403 Forbidden)"),
        (404, "127.0.0.1 refused it (404 Not Found)"),
        (407, "a proxy wants a password"),
        (429, "cannot serve it now (429 Too Many Requests)"),
        (503, "cannot serve it now (503 Service Unavailable)"),
    ],
)
def test_an_answer_is_quoted(server, status, cause):
    server.status = status
    assert cause in failure()


def test_offline_mode(server, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setattr(hub.constants, "HF_HUB_OFFLINE", True)
    assert "offline mode is on; unset HF_HUB_OFFLINE" in failure()


@pytest.mark.parametrize("setting", ["HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT"])
def test_a_timeout_of_years_does_not_stop_the_download(server, monkeypatch, setting):
    monkeypatch.setattr(hub.constants, setting, 2_000_000_000)
    assert "arrived damaged" in failure()  # all of the mock's zeros came


def test_no_connection(server, dead_address, monkeypatch):
    point_at(f"http://{dead_address}", monkeypatch)
    assert "cannot reach 127.0.0.1" in failure()


def test_a_sign_in_page(server):
    server.is_hub = False
    assert "something other than the hub answered" in failure()


def test_a_proxy_that_refuses_is_named_without_its_password(server, dead_address, monkeypatch):
    server.status = 403
    point_at(f"https://{dead_address}", monkeypatch)
    monkeypatch.setenv("https_proxy", f"http://ana:hunter2@{server.address}")
    assert f"the proxy {server.address} refused to reach 127.0.0.1 (403" in failure()


def test_a_proxy_that_is_down(server, dead_address, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://{dead_address}")
    assert f"cannot reach the proxy {dead_address}" in failure()


def test_a_full_disk_is_found_before_anything_is_fetched(server, monkeypatch):
    server.status = 403
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=400e6))
    assert "the disk is full, and the install needs 840 MB" in failure()


def test_a_disk_that_fills_meanwhile(server, monkeypatch):
    def fill(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("huggingface_hub.file_download.http_get", fill)
    assert "the disk is full" in failure()


def test_progress_only_rises_though_the_download_starts_again(server):
    server.cuts, percents = [True], []
    assert "arrived damaged" in failure(progress=lambda step, percent: percents.append(percent))
    assert not server.cuts
    assert percents == sorted(set(percents))
    assert percents[-1] == int(85 * 60 / DEFAULT.megabytes)


def test_a_background_download_reports_its_progress_and_its_failure(server):
    finished, seen, started = threading.Event(), [], threading.Event()

    def note():
        started.wait()
        seen.append(download.status)
        if download.finished:
            finished.set()

    download = Download(DEFAULT, note)
    started.set()
    assert finished.wait(120)
    assert (seen[0], seen[-1]) == ("Downloading 0%", "Downloading 18%")
    assert "arrived damaged" in download.failure


@pytest.mark.skipif(os.name != "posix", reason="elsewhere the next install clears up")
def test_a_cancelled_download_leaves_nothing(server):
    server.cuts, changes = [True] * 5, queue.Queue()
    download = Download(DEFAULT, lambda: changes.put(None))
    while download.percent == 0:
        changes.get(timeout=120)
    download.cancel()
    assert download._process.wait(120) == 1
    assert not list(catalogue.root().glob("135M*"))
