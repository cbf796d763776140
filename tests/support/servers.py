"""`daogou serve` as a real process on a free loopback port."""

import os
import subprocess
import sys

from daogou.settings import read_settings
from daogou.wechat import tokens
from daogou.wechat.identity import Caller
from tests.support.mongodb import free_port, wait_for_port

DAOGOU = [sys.executable, "-c", "from daogou.cli.main import main; main()"]


class Server:
    def __init__(self, env, log, *options):
        self.port, self.log = free_port(), log
        self.url = f"http://127.0.0.1:{self.port}"
        with log.open("wb") as output:
            command = [*DAOGOU, "serve", "--port", str(self.port), *options]
            self.process = subprocess.Popen(command, env=os.environ | env, stdout=output, stderr=output)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def wait_until_listening(self):
        wait_for_port(self.port, self.process)


def logged_in(env, openid):
    """The header that she would send after logging in to the first shop."""
    settings = read_settings(env)
    token, _ = tokens.issue(settings, Caller(settings.appids[0], openid))
    return {"Authorization": f"Bearer {token}"}
