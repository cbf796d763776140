"""A real mongod of the tests' own, on a free loopback port."""

import shutil
import socket
import subprocess
import time
from pathlib import Path

_INSTALLED = Path(__file__).parents[2] / ".tools" / "mongodb" / "bin"


def find_mongod():
    return shutil.which("mongod", path=_INSTALLED) or shutil.which("mongod")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_port(port, process, timeout_s=60):
    give_up_at = time.monotonic() + timeout_s
    while process.poll() is None and time.monotonic() < give_up_at:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    process.kill()
    raise RuntimeError(f"{process.args} did not start listening")


class Mongod:
    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.url = f"mongodb://127.0.0.1:{self.port}"

    def start(self):
        options = ["--bind_ip", "127.0.0.1", "--port", str(self.port), "--nounixsocket", "--quiet"]
        storage = ["--dbpath", str(self.folder), "--wiredTigerCacheSizeGB", "0.25"]
        with (self.folder / "mongod.log").open("ab") as log:
            self.process = subprocess.Popen([find_mongod(), *options, *storage], stdout=log, stderr=log)
        wait_for_port(self.port, self.process)

    def kill(self):
        self.process.kill()
        self.process.wait()
