"""A real Ollama server with the 135M model that .ci/ollama.sh installs."""

import os
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

MODEL = os.environ.get("DAOGOU_TEST_OLLAMA_MODEL", "smol")
_TOOLS = Path(__file__).parents[2] / ".tools"


@pytest.fixture(scope="session")
def ollama_url(tmp_path_factory):
    if url := os.environ.get("DAOGOU_TEST_OLLAMA_URL"):
        yield url
        return
    if not (_TOOLS / "ollama-models" / "ready").exists():
        pytest.skip("Ollama is not installed; .ci/ollama.sh installs it")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    home = tmp_path_factory.mktemp("ollama")
    env = {
        "HOME": str(home),
        "PATH": os.environ["PATH"],
        "OLLAMA_HOST": f"127.0.0.1:{port}",
        "OLLAMA_MODELS": str(_TOOLS / "ollama-models"),
        "OLLAMA_NO_CLOUD": "1",
        # /v1 cannot ask for a context length, and a different one would reload the model.
        "OLLAMA_CONTEXT_LENGTH": "8192",
    }
    with (home / "serve.log").open("wb") as log:
        server = subprocess.Popen([_TOOLS / "ollama/bin/ollama", "serve"], env=env, stdout=log, stderr=log)
    try:
        _wait_for(port, server, home / "serve.log")
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


def _wait_for(port, server, log):
    gives_up = time.monotonic() + 60
    while server.poll() is None and time.monotonic() < gives_up:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.05)
    pytest.fail(f"Ollama did not start:\n{log.read_text()}")
