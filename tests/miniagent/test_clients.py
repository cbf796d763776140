import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel

from miniagent.agent import MiniAgent
from miniagent.chat import Message, ModelError
from miniagent.clients import OllamaClient, OpenAIClient
from miniagent.deadline import Deadline
from miniagent.model_planner import ModelPlanner
from miniagent.parsing import json_objects, tool_calls
from miniagent.tools import Tool, Toolbox
from tests.support.model_server import drips, hangs, hangs_up, says, sends

HELLO = [Message("user", "你好")]
CLIENTS = {"ollama": OllamaClient, "openai": OpenAIClient}
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 9) | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "function", "arguments", "tool_name", "id", '}"']), inner)
    ),
    max_leaves=8,
)


class Query(BaseModel):
    word: str


async def look_up(ran, query):
    ran.append(query.word)
    return f"{query.word} costs 5"


TOOLS = Toolbox([Tool("look_up", "Finds a price.", Query, look_up, True, describe=str)])


@pytest.fixture
async def client(model_api, model_server):
    opened = CLIENTS[model_api](model_server.url, "m", "secret")
    yield opened
    await opened.aclose()


async def plan_with(client):
    ran = []
    return await MiniAgent(TOOLS).run(ModelPlanner(client, TOOLS, HELLO), ran, Deadline(10)), ran


async def test_both_apis_give_one_shape_of_reply(client, model_server):
    model_server.script(says("<think>hm {}</think> 您好"))
    reply = await client.chat(HELLO, Deadline(5))
    assert (reply.content, reply.tokens, reply.complete) == ("您好", 120, True)
    assert model_server.headers[0]["Authorization"] == "Bearer secret"


@pytest.mark.parametrize("model_api", ["ollama"])
async def test_every_ollama_call_has_the_same_context_and_a_numeric_keep_alive(client, model_server):
    await client.chat(HELLO, Deadline(5), schema={"type": "object"})
    await client.chat(HELLO, Deadline(5), tools=TOOLS.schemas(), max_tokens=1)
    sent = [
        (body["options"]["num_ctx"], body["keep_alive"], body["stream"]) for body in model_server.requests
    ]
    assert sent == [(8192, -1, False)] * 2


@pytest.mark.parametrize(
    ("api", "suffix", "path"),
    [
        ("ollama", "/v1", "/api/chat"),
        ("openai", "", "/v1/chat/completions"),
        ("openai", "/api/paas/v4", "/api/paas/v4/chat/completions"),
        ("openai", "/v1/chat/completions", "/v1/chat/completions"),
    ],
)
async def test_an_address_works_however_much_of_it_was_pasted(model_server, api, suffix, path):
    client = CLIENTS[api](model_server.url + suffix, "m")
    await client.chat(HELLO, Deadline(5))
    await client.aclose()
    assert model_server.paths == [path]


@pytest.mark.parametrize(
    "behaviour",
    [
        says(calls=[("look_up", {"word": "tea"})]),
        says({"tool_name": "look_up", "tool_input": {"word": "tea"}}),
        says('Sure!\n```json\n{"name": "look_up", "arguments": "{\\"word\\": \\"tea\\"}"}\n```'),
        says('<tool_call>\n{"name": "look_up", "parameters": {"word": "tea"}}\n</tool_call>'),
    ],
)
async def test_every_form_of_tool_call_is_run_and_its_result_shown_to_the_model(
    client, model_server, behaviour
):
    model_server.script(behaviour, says("Five."))
    run, ran = await plan_with(client)
    assert (ran, run.stop, run.answer, run.tokens) == (["tea"], "done", "Five.", 240)
    assert model_server.requests[1]["messages"][-1]["content"] == "tea costs 5"


async def test_a_validation_error_goes_back_to_the_model_to_correct(client, model_server):
    model_server.script(
        says(calls=[("look_up", {})]), says(calls=[("look_up", {"word": "tea"})]), says("Five.")
    )
    run, ran = await plan_with(client)
    assert (ran, run.invalid_calls) == (["tea"], 1)
    assert "word: Field required" in model_server.requests[1]["messages"][-1]["content"]


async def test_a_model_that_repeats_a_call_does_not_run_it_twice(client, model_server):
    model_server.script(says(calls=[("look_up", {"word": "tea"})] * 2))
    run, ran = await plan_with(client)
    assert (ran, run.stop) == (["tea"], "done")


async def test_a_plan_that_was_cut_short_is_not_run(client, model_server):
    model_server.script(says(calls=[("look_up", {"word": "t"})], cut_short=True))
    run, ran = await plan_with(client)
    assert (ran, run.steps[0].error) == ([], "truncated")


@pytest.mark.parametrize(
    ("behaviour", "reason"),
    [
        (hangs, "timeout"),
        (drips, "timeout"),
        (hangs_up, "disconnected"),
        (sends(b"<html>"), "malformed"),
        (sends([]), "malformed"),
        (sends({"message": {"content": 5}, "choices": [{"message": {"content": 5}}]}), "malformed"),
        (sends(b" " * 1_000_000), "too_large"),
        (sends({"error": "bad key: secret"}, 401), "http_401"),
        (sends(b"", 307, Location="/elsewhere"), "http_307"),
    ],
)
async def test_a_broken_server_gives_a_short_reason(client, model_server, behaviour, reason):
    model_server.script(behaviour)
    with pytest.raises(ModelError, match=f"^{reason}$"):
        await client.chat(HELLO, Deadline(0.2 if reason == "timeout" else 5))


async def test_a_refused_connection_is_unreachable(model_api, refusing_url):
    with pytest.raises(ModelError, match="unreachable"):
        await CLIENTS[model_api](refusing_url, "m").chat(HELLO, Deadline(5))


async def test_a_proxy_in_the_environment_gets_no_text(model_server, refusing_url, monkeypatch):
    monkeypatch.setenv("http_proxy", refusing_url)
    monkeypatch.setenv("no_proxy", "")
    client = OllamaClient(model_server.url, "m")
    assert (await client.chat(HELLO, Deadline(5))).complete
    await client.aclose()


@given(st.dictionaries(st.text(max_size=5), JSON, max_size=3), st.text(st.characters(exclude_characters="{")))
def test_an_object_is_found_whatever_prose_comes_before_it(value, prose):
    assert list(json_objects(f"{prose}```json\n{json.dumps(value, indent=1)}\n```")) == [value]


@given(st.dictionaries(st.text(max_size=5), JSON, min_size=1, max_size=3), st.integers(1, 30))
def test_a_truncated_object_yields_nothing(value, lost):
    assert list(json_objects(json.dumps(value)[:-lost])) == []


@given(JSON)
def test_any_json_gives_only_named_calls(value):
    assert all(isinstance(call.name, str) and call.name for call in tool_calls(value))
