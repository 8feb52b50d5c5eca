"""Runs a command whose output arrives 100 ms late, as over a slow network."""

import os
import pty
import queue
import sys
import termios
import threading
import time
import tty

size = termios.tcgetwinsize(0)
pid, terminal = pty.fork()
if not pid:
    termios.tcsetwinsize(0, size)
    os.execvp(sys.argv[1], sys.argv[1:])
tty.setraw(0)
late = queue.Queue()


def read_keys():
    while keys := os.read(0, 4096):
        os.write(terminal, keys)


def read_output():
    try:
        while output := os.read(terminal, 65536):
            late.put((time.monotonic() + 0.1, output))
    except OSError:
        pass
    late.shutdown()


for reader in read_keys, read_output:
    threading.Thread(target=reader, daemon=True).start()
try:
    while True:
        due, output = late.get()
        time.sleep(max(0, due - time.monotonic()))
        sys.stdout.buffer.write(output)
        sys.stdout.flush()
except queue.ShutDown:
    os._exit(0)
