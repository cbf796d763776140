"""What a turn means for the merchant's figures. A stage or an unmet need counts once a conversation."""

from typing import Any

from daogou.guide.loading import Loaded
from daogou.guide.turn import Turn
from daogou.operations.meter import Meter


def count_turn(meter: Meter, turn: Turn, trace: dict[str, Any], loaded: Loaded) -> None:
    """Call it before the conversation remembers `trace`."""
    conversation = turn.conversation
    reached = {
        "conversations": True,
        "shown": bool(trace["products"]),
        "detail": trace["detailOpened"],
        "ordered": turn.ordered,
    }
    stages = [stage for stage, is_so in reached.items() if is_so and stage not in conversation.reached]
    conversation.reached += stages
    unmet = [need for need in trace["unmet"] if not any(need in past["unmet"] for past in conversation.turns)]
    meter.answered(trace, stages, unmet, cache_hit=loaded.cache_hit)
