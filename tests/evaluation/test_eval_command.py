import json

import pytest
from typer.testing import CliRunner

from daogou.cli.main import app
from daogou.errors import InvalidInput, Misconfigured, Unavailable
from tests.support.model_server import says

OILY = {"category": "foundation", "skin_type": "oily"}
RIGHT = {"id": "a", "turns": ["想买粉底液", "我是油皮"], "intent": "search", "slots": OILY, "tags": ["two"]}
WRONG = {
    "id": "b",
    "turns": ["油皮粉底液"],
    "intent": "search",
    "slots": OILY | {"skin_type": "dry"},
    "tags": ["[/b]"],
}
INTENT_ONLY = {"turns": ["推荐口红"], "intent": "search", "source": "a note"}


@pytest.fixture
def evaluate(tmp_path):
    def run(cases, *options):
        file = tmp_path / "cases.jsonl"
        lines = cases if isinstance(cases, bytes) else "\n".join(map(json.dumps, cases)).encode()
        file.write_bytes(lines)
        output = CliRunner().invoke(app, ["eval", str(file), *options], catch_exceptions=False).stdout
        return json.loads(output) if "--json" in options else output

    return run


def test_cases_are_scored_overall_by_tag_and_by_slot(evaluate):
    report = evaluate([RIGHT, WRONG, INTENT_ONLY], "--json")
    overall = report["overall"]
    assert (overall["exact"], overall["intent"], overall["slots"]) == (2 / 3, 1, 3 / 4)
    assert (overall["unsure"], overall["sureAndWrong"], overall["askedModel"]) == (0, 1 / 3, 0)
    assert overall["bySlot"]["skin_type"] == {"cases": 2, "right": 0.5}
    assert {tag: figures["exact"] for tag, figures in report["tags"].items()} == {"two": 1, "[/b]": 0}
    assert (report["mode"], report["costs"]["turns"], report["costs"]["failedTurns"]) == ("rules", 4, 0)


def test_lists_compare_as_sets_and_an_extra_slot_is_a_miss(evaluate):
    case = {"turns": ["控油保湿的面膜"], "intent": "search"}
    slots = {"category": "mask", "benefits": ["hydrating", "oil_control"]}
    report = evaluate([case | {"slots": slots}, case | {"slots": {}}], "--json")
    assert [(miss["id"], list(miss["wrong"])) for miss in report["misses"]] == [
        ("第2行", ["category", "benefits"])
    ]


def test_each_miss_is_printed_unless_turned_off(evaluate):
    miss = '错 b 油皮粉底液 ｜ skin_type 应为 "dry"，实为 "oily"'
    assert miss in evaluate([RIGHT, WRONG])
    quiet = evaluate([RIGHT, WRONG], "--no-misses")
    assert miss not in quiet and "全对 1/2（50.0%）" in quiet and "[/b]" in quiet


def test_a_limit_takes_cases_from_all_through_the_file(evaluate):
    report = evaluate([WRONG | {"id": n} for n in range(6)], "--limit", "3", "--json")
    assert [miss["id"] for miss in report["misses"]] == ["0", "2", "4"]


def test_the_merchants_store_is_never_opened(evaluate, tmp_path, monkeypatch):
    monkeypatch.setenv("DAOGOU_STORE", f"sqlite:///{tmp_path / 'shop.db'}")
    monkeypatch.setenv("DAOGOU_APPID", "wx1,wx2")
    assert evaluate([RIGHT], "--json")["overall"]["exact"] == 1
    assert [path.name for path in tmp_path.iterdir()] == ["cases.jsonl"]


def test_a_fast_model_is_judged_on_every_case_whatever_the_shops_limits(evaluate, model_server, monkeypatch):
    monkeypatch.setenv("DAOGOU_MODEL_URL", model_server.url)
    model_server.script(says({"intent": "search", "skin_type": "dry"}))
    report = evaluate([WRONG] * 40, "--mode", "model", "--json")
    assert (report["overall"]["exact"], report["overall"]["askedModel"]) == (1, 1)
    assert (report["costs"]["tokens"], report["costs"]["degraded"]) == (40 * 120, 0)


def test_a_late_model_shows_as_degraded_turns(evaluate, model_server, monkeypatch):
    monkeypatch.setenv("DAOGOU_MODEL_URL", model_server.url)
    model_server.script(says("{}"), says("{}", after_s=10))
    assert "降级 1 轮（timeout 1 轮）" in evaluate([WRONG], "--mode", "model", "--deadline-ms", "1000")


def test_a_missing_or_dead_model_is_an_error_rather_than_the_lexicons_score(
    evaluate, refusing_url, monkeypatch
):
    with pytest.raises(Misconfigured, match="DAOGOU_MODEL_URL"):
        evaluate([RIGHT], "--mode", "model")
    monkeypatch.setenv("DAOGOU_MODEL_URL", refusing_url)
    with pytest.raises(Unavailable, match="unreachable"):
        evaluate([RIGHT])


def test_a_file_saved_by_notepad_reads_the_same(evaluate):
    saved = ("\r\n" + json.dumps(RIGHT, ensure_ascii=False) + "\r\n\r\n").encode("utf-8-sig")
    assert evaluate(saved, "--json")["overall"]["exact"] == 1


@pytest.mark.parametrize(
    ("cases", "message"),
    [
        (b" \n", "没有用例"),
        (json.dumps(RIGHT, ensure_ascii=False).encode("gbk"), "另存为 UTF-8"),
        ("\n{“turns”: []}".encode(), "第 2 行第 2 个字不是合法的 JSON"),
        ([[RIGHT]], "第 1 行应是一个 JSON 对象"),
        ([RIGHT, {"intent": "faq"}], "第 2 行 turns：缺少此项"),
        ([RIGHT | {"turns": [" "]}], "turns.0"),
        ([RIGHT | {"turns": ["长" * 501]}], "最多500个字"),
        ([RIGHT | {"intent": "serach"}], "intent：只能是 search"),
        ([INTENT_ONLY | {"slot": OILY}], "slot 应写作 slots"),
        ([RIGHT | {"slots": {"skin": "oily"}}], "没有 skin 这一项"),
        ([RIGHT | {"slots": {"skin_type": "油"}}], "skin_type 应是这些值之一：dry"),
        ([RIGHT | {"slots": {"price_max": "300"}}], "price_max 应是数字"),
        ([RIGHT | {"slots": {"brands": "兰蔻"}}], "brands 应是列表"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(evaluate, cases, message):
    with pytest.raises(InvalidInput, match=message):
        evaluate(cases)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InvalidInput, match=r"读不到文件 .*absent"):
        CliRunner().invoke(app, ["eval", str(tmp_path / "absent")], catch_exceptions=False)
