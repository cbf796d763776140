"""A one-tool agno agent as a cloud function. `PEER_CALLS=1` returns the tool's result as the reply."""

import os
from typing import Any

from agno.agent import Agent
from agno.tools import tool
from shop import search_foundation


def _model(url: str) -> Any:
    if os.environ["PEER_API"] == "ollama":
        from agno.models.ollama import Ollama

        return Ollama(id="stub", host=url)
    from agno.models.openai.like import OpenAILike

    return OpenAILike(id="stub", base_url=f"{url}/v1", api_key="none")


_search = tool(stop_after_tool_call=os.environ["PEER_CALLS"] == "1")(search_foundation)
_agent = Agent(model=_model(os.environ["PEER_URL"]), tools=[_search], telemetry=False)


def main(event: dict[str, Any], context: Any) -> dict[str, Any]:
    return {"message": _agent.run(event["userInput"]).content}
