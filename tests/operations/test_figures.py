"""What turns add to the dashboard."""

import asyncio
import csv
import io
from base64 import b64decode
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.dashboard import dashboard_counts, differences, replay
from daogou import clock
from daogou.operations import unmet
from daogou.operations.latency import bucket_name, over_budget, percentile_ms
from tests.support.figures import funnel, health, stored_text
from tests.support.model_server import OUTPUT_TOKENS, PROMPT_TOKENS, says
from tests.support.shoppers import Shopper


def test_a_day_replayed_over_several_processes_gives_the_replays_own_counts(store_env):
    own = replay(store_env, visits=60, processes=3)
    assert differences(own, dashboard_counts(store_env)) == {}
    assert own["conversations"] > own["shown"] > own["detail"] > own["ordered"] > 0
    assert own["refused"] and own["notUnderstood"]


async def test_an_empty_shop_has_no_figures_and_no_warnings(owner):
    figures = await owner.do("dashboard.get", days=3)
    assert (figures["turns"], figures["latency"]["p95Ms"], len(figures["daily"])) == (0, None, 3)
    assert {(f["value"], f["text"], f["warning"]) for f in figures["health"]} == {(None, "—", False)}


@pytest.mark.parametrize("days", [0, 91, "上周"])
async def test_a_period_outside_what_is_kept_is_refused(owner, days):
    assert (await owner.call("dashboard.get", days=days))["errorCode"] == "invalid_input"


async def test_each_stage_counts_a_conversation_once(owner, her):
    products = (await her.say("油皮粉底液", "换一批"))["products"]
    for product in products[:2]:
        await her.send(tap=product["tap"])
    await Shopper(owner.instance, "o2").open()
    assert await funnel(owner) == {"conversations": 2, "shown": 1, "detail": 1, "ordered": 0}


async def test_coming_back_after_an_idle_spell_is_another_conversation(owner, her, advance_clock):
    await her.say("油皮粉底液")
    advance_clock(clock.DAY_MS)
    await her.open()
    daily = (await owner.do("dashboard.get", days=2))["daily"]
    assert [(day["turns"], day["conversations"]) for day in daily] == [(1, 1), (1, 1)]


async def test_a_request_sent_again_or_twice_at_once_counts_once(owner, her):
    event = {"userInput": "有没有香奈儿的粉底液", "requestId": "r1"}
    await asyncio.gather(*(her.send(**event) for _ in range(3)))
    await her.send(**event)
    figures = await owner.do("dashboard.get")
    assert (figures["turns"], figures["unmet"]) == (1, [{"need": "香奈儿", "count": 1}])
    assert sum(bucket["count"] for bucket in figures["latency"]["buckets"]) == 1


async def test_turns_redone_after_a_race_count_once_each(owner, her):
    await asyncio.gather(*(her.say("油皮粉底液") for _ in range(4)))
    assert (await owner.do("dashboard.get"))["turns"] == 4
    assert await funnel(owner) == {"conversations": 1, "shown": 1, "detail": 0, "ordered": 0}


@pytest.mark.parametrize("failing", [["put"], ["put", "increment"], ["get_many", "put", "increment"]])
async def test_a_lost_save_shows_once_the_store_is_back(owner, her, outage, failing):
    await her.open()
    end = outage(*failing)
    assert (await her.say("油皮粉底液"))["trace"]["saved"] is False
    end()
    await her.say("油皮粉底液", "换一批")
    saved = await health(owner, "stateSaved")
    assert (saved["value"], saved["warning"]) == (0.75, True)
    assert (await funnel(owner))["shown"] == 1


async def test_a_store_that_writes_but_never_answers_counts_no_turn_more_than_twice(owner, her, outage):
    end = outage("increment", after_writing=True)
    await her.say(*["你好"] * 10)
    end()
    await her.open()
    assert 11 <= (await owner.do("dashboard.get"))["turns"] <= 21


async def test_a_failed_turn_counts_as_failed(owner, her, outage):
    owner.shop.catalogs.latest = None
    end = outage("get_many")
    assert (await her.open())["errorCode"] == "unavailable"
    end()
    await her.open()
    await her.send(tap={"do": "no_such_button"})
    figures = await owner.do("dashboard.get")
    assert (figures["turns"], figures["failed"]) == (1, 1)


async def test_a_broken_tool_lowers_tool_success_and_warns(owner, her, outage):
    await her.send(tap={"do": "delete_my_data"})
    outage("delete_owned")
    await her.tap("确认")
    tools = await health(owner, "toolSuccess")
    assert (tools["text"], tools["warning"]) == ("50%", True)


async def test_only_a_turn_that_loads_the_catalog_misses_the_cache(owner, new_instance):
    await Shopper(new_instance()).say(*["你好"] * 4)
    cache = await health(owner, "cacheHits")
    assert (cache["value"], cache["warning"]) == (0.75, False)


async def test_a_slow_save_is_in_the_turns_time(owner, her, monkeypatch):
    put = owner.shop.store.put

    async def slow(document):
        await asyncio.sleep(0.4)
        return await put(document)

    await her.open()
    with monkeypatch.context() as patch:
        patch.setattr(owner.shop.store, "put", slow)
        await her.open()
    await her.open()
    assert (await owner.do("dashboard.get"))["latency"]["p99Ms"] > 350


async def test_tokens_are_kept_by_model_and_day_and_export_as_text(
    owner, new_instance, model_server, advance_clock
):
    def asking(model):
        env = {"DAOGOU_MODEL_URL": model_server.url, "DAOGOU_MODEL": model, "DAOGOU_UNDERSTAND": "model"}
        return Shopper(new_instance(**env))

    await asking("qwen2.5:7b").say("你好", "谢谢")
    advance_clock(clock.DAY_MS)
    await asking("=1+1").say("你好")
    exported = b64decode((await owner.do("tokens.export"))["data"]).decode("utf-8-sig")
    each = PROMPT_TOKENS + OUTPUT_TOKENS
    assert list(csv.reader(io.StringIO(exported)))[1:] == [
        [clock.beijing(clock.now_ms() - clock.DAY_MS), "qwen2.5:7b", "2", str(2 * each)],
        [clock.beijing(clock.now_ms()), "'=1+1", "1", str(each)],
    ]


async def test_a_model_that_talks_nonsense_raises_two_warnings(owner, new_instance, model_server):
    model_server.script(says("不是 JSON"))
    await Shopper(new_instance(DAOGOU_MODEL_URL=model_server.url, DAOGOU_UNDERSTAND="model")).say("粉底液")
    warnings = {f["key"] for f in (await owner.do("dashboard.get"))["health"] if f["warning"]}
    assert warnings == {"fallbackRate", "parseErrors"}


async def test_unmet_needs_rank_by_conversations_not_by_repeats(owner, her):
    await her.say(*["有没有迪奥的粉底液"] * 3)
    for openid in ("o2", "o3"):
        await Shopper(owner.instance, openid).say("有没有香奈儿的粉底液")
    wanted = (await owner.do("dashboard.get"))["unmet"]
    assert wanted == [{"need": "香奈儿", "count": 2}, {"need": "迪奥", "count": 1}]


async def test_a_full_day_takes_no_new_needs_but_still_counts_the_known(owner, monkeypatch):
    monkeypatch.setattr(unmet, "MAX_NEEDS_PER_DAY", 3)
    for number, budget in enumerate([5, 6, 7, 8, 9, 5]):
        await Shopper(owner.instance, f"o{number}").say(f"{budget}元以内的粉底液")
    assert [item["count"] for item in (await owner.do("dashboard.get"))["unmet"]] == [2, 1, 1]
    assert "粉底液" not in await stored_text(owner.shop.store, "counters")


@given(st.lists(st.floats(0, 20_000), min_size=1, max_size=200), st.sampled_from([50, 95, 99]))
def test_a_percentile_falls_in_the_true_ones_bucket(durations_ms, percent):
    counts = Counter(map(bucket_name, durations_ms))
    true_ms = sorted(durations_ms)[-(-len(durations_ms) * percent // 100) - 1]
    assert bucket_name(percentile_ms(counts, percent)) == bucket_name(min(true_ms, 10_000))
    assert over_budget(counts) == sum(duration > 3000 for duration in durations_ms)
