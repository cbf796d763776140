import pytest
from typer.testing import CliRunner

from daogou.cli.main import app


@pytest.fixture
def daogou():
    """Runs the command in this process; a `DaogouError` reaches the test."""

    def run(env, *arguments):
        return CliRunner().invoke(app, list(map(str, arguments)), env=env, catch_exceptions=False)

    return run
