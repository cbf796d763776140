import shutil
import threading
import time
from pathlib import Path

import anyio.to_thread
import pytest
from typer.testing import CliRunner

from daogou.cli.main import app
from examples.mall import service
from tests.support.ordering import Market

EXAMPLE = Path(service.__file__).parent


class Flaky(service.Handler):
    """The example mall, misbehaving once for each fault queued under a call's name."""

    def answer(self, body):
        parts = self.path.partition("?")[0].split("/")
        name = " ".join([self.command, *parts[1::2]])
        self.server.calls.append((name, dict(self.headers), body))
        fault = (
            self.server.faults.get(name, []).pop(0) if self.server.faults.get(name) else self.server.always
        )
        if isinstance(fault, tuple):
            return fault
        answer = super().answer(body)
        time.sleep(1.2 * (fault == "slow"))
        return (502, None) if fault == "lose_reply" else answer

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with service.Server(0, "secret", Flaky) as server:
        server.calls, server.faults, server.always = [], {}, None
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def registration(tmp_path, server):
    file = Path(shutil.copytree(EXAMPLE, tmp_path / "mall"), "mall.yaml")
    file.write_text(file.read_text("utf-8").replace("8900", str(server.server_port)), "utf-8")
    return file


@pytest.fixture
def env(sqlite_env):
    return sqlite_env


@pytest.fixture
async def market(env, registration):
    command = ["mall", "register", str(registration)]
    result = await anyio.to_thread.run_sync(lambda: CliRunner().invoke(app, command, env=env))
    assert result.exit_code == 0, result.exception
    async with Market(env | {"DAOGOU_MALL_KEY": "secret", "DAOGOU_DEADLINE_MS": "20000"}) as market:
        yield market


@pytest.fixture
def her(market):
    return market.buyer()


@pytest.fixture
def sent(server, her):
    """Her order that is on its way."""
    return server.mall.orders_of(her.caller.openid)[0]
