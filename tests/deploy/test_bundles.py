"""What `daogou build` writes, run as the cloud would: on Python 3.10, with nothing else on its path."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
from base64 import b64encode
from pathlib import Path

import pytest

from daogou.deploy import bundles
from daogou.errors import InvalidInput, Unavailable
from tests.support.servers import DAOGOU
from tests.support.workbooks import sheet_file

ROOT = Path(__file__).parents[2]
FUNCTIONS = bundles.function_names(ROOT)
CONFIG = json.loads((ROOT / "cloudbaserc.json").read_text())
PLANTED = "planted-secret"
CALL = """
import json, sys
sys.path.insert(0, sys.argv[1])
import index
context = {"environment": json.dumps({"TCB_SOURCE": "wx_client", "WX_APPID": "wx1", "WX_OPENID": "her"})}
print(json.dumps([index.main(event, context) for event in json.loads(sys.argv[2])]))
"""
IMPORT_ALL = """
import importlib, pkgutil, sys
sys.path.insert(0, sys.argv[1])
import daogou
for module in pkgutil.walk_packages(daogou.__path__, "daogou."):
    importlib.import_module(module.name)
print("null")
"""


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """Built from a copy of the project with secrets lying about in it."""
    project = tmp_path_factory.mktemp("project")
    for folder in ("functions", "shared", "requirements"):
        shutil.copytree(ROOT / folder, project / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for stray in (".env", "functions/agent/.env", "shared/daogou/.env.json", "shared/daogou/wechat/key.pem"):
        (project / stray).write_text(PLANTED)
    subprocess.run(
        [*DAOGOU, "build"], cwd=project, env=os.environ | {"CLOUDBASE_APIKEY": PLANTED}, check=True
    )
    return project / "dist"


@pytest.fixture(scope="module")
def bare_python():
    python = bundles.find_runtime_python()
    if not python or (sys.platform, platform.machine()) != ("linux", "x86_64"):
        pytest.skip("bundles run on Python 3.10 for x86-64 Linux")

    def run(script, *arguments, env=None):
        command = [*python, "-I", "-S", "-B", "-c", script, *map(str, arguments)]
        env = os.environ | {"PYENV_VERSION": "3.10", "SCF_RUNTIME": "Python3.10"} | (env or {})
        result = subprocess.run(command, env=env, capture_output=True, text=True, cwd="/")
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout.splitlines()[-1])

    return run


@pytest.fixture
def shop_env(daogou, gateway):
    env = gateway.env | {"DAOGOU_APPID": "wx1"}
    daogou(env, "demo")
    return env


def test_the_agent_bundle_serves_a_conversation(dist, bare_python, shop_env):
    texts = ["我是油皮，预算300左右，想买粉底液", "对比前两个", "第一个怎么样", "烟酰胺有什么用"]
    events = [{"sessionId": "s", "userInput": text} for text in texts] + [
        {"sessionId": "s"},
        {"Type": "Timer"},
    ]
    replies = bare_python(CALL, dist / "agent", json.dumps(events), env=shop_env)
    assert [
        reply for reply in replies if not reply["success"] or reply.get("trace", {}).get("degraded")
    ] == []
    assert replies[0]["products"]


def test_the_merchant_bundle_answers_staff(dist, bare_python, shop_env, daogou):
    daogou(shop_env, "staff", "add", "her")
    [reply] = bare_python(CALL, dist / "merchant", '[{"action": "catalog.status"}]', env=shop_env)
    assert reply["productCount"] > 100


def test_the_merchant_bundle_reads_a_workbook_and_outlives_an_oversized_one(
    dist, bare_python, shop_env, daogou
):
    daogou(shop_env, "staff", "add", "her")
    events = []
    for id, name in enumerate(("oversized-far-cell-prefixed.xlsx", "zero-format.xlsx")):
        upload = {"uploadId": f"u{id}", "index": 0, "count": 1, "data": b64encode(sheet_file(name)).decode()}
        events += [{"action": "import.upload", **upload}, {"action": "import.preview", "uploadId": f"u{id}"}]
    _, refused, _, read = bare_python(CALL, dist / "merchant", json.dumps(events), env=shop_env)
    assert (refused["errorCode"], read["preview"]["added"][0]["id"]) == ("too_large", "00007")


def test_the_pay_bundle_refuses_an_unsigned_callback(dist, bare_python, shop_env):
    [reply] = bare_python(
        CALL, dist / "pay", '[{"httpMethod": "POST", "headers": {}, "body": "{}"}]', env=shop_env
    )
    assert reply["statusCode"] == 401


def test_only_the_pay_function_is_given_the_payment_keys():
    holders = [each["name"] for each in CONFIG["functions"] if re.search(r"PAY_\w*KEY", json.dumps(each))]
    assert holders == ["pay"]


def test_a_function_without_its_settings_names_the_missing_one(dist, bare_python):
    [reply] = bare_python(CALL, dist / "agent", '[{"sessionId": "s"}]')
    assert "DAOGOU_STORE" in reply["message"]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_module_in_a_bundle_finds_its_libraries(dist, bare_python, name):
    assert bare_python(IMPORT_ALL, dist / name) is None


@pytest.mark.parametrize(
    ("name", "importing"),
    [
        ("agent", "from daogou.skills.whitelist import SKILLS; [s.function for s in SKILLS.values()]"),
        (
            "merchant",
            "from daogou.merchant.actions import ACTIONS; [__import__(a[0]) for a in ACTIONS.values()]",
        ),
    ],
)
def test_modules_imported_by_name_are_bundled(dist, bare_python, name, importing):
    assert bare_python(f"import sys; sys.path.insert(0, sys.argv[1]); {importing}; print(1)", dist / name)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_bundled_package_brings_all_its_data(dist, name):
    shared = ROOT / "shared"
    for path in shared.rglob("*.*"):
        if path.suffix not in (".py", ".pyc", ".typed", ".md") and not path.name.startswith("."):
            package = next(folder for folder in path.parents if (folder / "__init__.py").exists())
            if (dist / name / package.relative_to(shared)).exists():
                assert (dist / name / path.relative_to(shared)).exists()


def test_the_shoppers_bundle_is_small_and_holds_nothing_of_the_staffs(dist):
    assert bundles.zipped_bytes(dist / "agent") <= 8_000_000
    packages = ("merchant", "server", "cli", "deploy", "devtools", "catalog/importer", "catalog/edits")
    assert [package for package in packages if (dist / "agent" / "daogou" / package).exists()] == []


def test_every_module_is_bytecode_that_zipping_cannot_invalidate(dist, bare_python):
    assert [path.name for path in (dist / "agent").rglob("*.py")] == ["index.py"]
    assert {path.read_bytes()[4:8] for path in (dist / "agent").rglob("*.pyc")} == {b"\x01\0\0\0"}


def test_no_bundle_holds_a_secret_or_a_path_of_the_machine_that_built_it(dist):
    unwanted = (PLANTED.encode(), bytes(dist.parent))
    files = [path for path in dist.rglob("*") if path.is_file()]
    assert [path for path in files if any(text in path.read_bytes() for text in unwanted)] == []


def test_a_folder_that_is_no_bundle_is_not_replaced(daogou, tmp_path):
    (tmp_path / "agent").mkdir()
    with pytest.raises(InvalidInput, match="不是以前打的包"):
        daogou({}, "build", "agent", "--out", tmp_path)


def test_a_failed_build_leaves_the_previous_bundle(daogou, tmp_path):
    (tmp_path / "agent" / "daogou").mkdir(parents=True)
    (tmp_path / "agent" / "index.py").write_text("previous")
    no_wheels = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}
    with pytest.raises(Unavailable, match="pip"):
        daogou(no_wheels, "build", "agent", "--out", tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["agent"]
    assert (tmp_path / "agent" / "index.py").read_text() == "previous"


def test_cloudbaserc_deploys_each_bundle_with_documented_keys():
    required = {"name", "runtime", "handler", "timeout", "memorySize", "installDependency", "envVariables"}
    assert sorted(function["name"] for function in CONFIG["functions"]) == FUNCTIONS
    for function in CONFIG["functions"]:
        assert required <= set(function) <= required | {"triggers"}
        assert (function["runtime"], function["installDependency"]) == ("Python3.10", False)
        assert 1 <= function["timeout"] <= 60
        assert function["memorySize"] in (128, 256, 512, 1024, 2048)
        assert all("{{env." in value for value in function["envVariables"].values())
        assert all(len(timer["config"].split()) == 7 for timer in function.get("triggers", []))


def test_the_example_settings_name_everything_that_is_read():
    example = set(re.findall(r"^(\w+)=", (ROOT / ".env.example").read_text(), re.MULTILINE))
    templated = set(re.findall(r"\{\{env\.(\w+)\}\}", json.dumps(CONFIG)))
    read = set(
        re.findall(r'"((?:DAOGOU|CLOUDBASE)_\w*[A-Z])"', (ROOT / "shared/daogou/settings.py").read_text())
    )
    assert (templated | read) - example == {"DAOGOU_CONTAINER"}
