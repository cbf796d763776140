"""A one-tool smolagents agent as a cloud function. `PEER_CALLS=1` makes the tool its final answer."""

import os
from typing import Any

from shop import search_foundation
from smolagents import LogLevel, OpenAIModel, ToolCallingAgent, tool

_search = tool(search_foundation)
if os.environ["PEER_CALLS"] == "1":
    _search.name = "final_answer"
_model = OpenAIModel("stub", api_base=f"{os.environ['PEER_URL']}/v1", api_key="none")
_agent = ToolCallingAgent([_search], _model, verbosity_level=LogLevel.OFF)


def main(event: dict[str, Any], context: Any) -> dict[str, Any]:
    return {"message": str(_agent.run(event["userInput"]))}
