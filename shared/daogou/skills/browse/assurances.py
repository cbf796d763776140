"""What is said above the cards to a worry or a refusal that she has just voiced."""

from daogou.catalog.search.hearsay import Remark, remark_holding, remark_on
from daogou.catalog.search.matches import Hit
from daogou.display.text import polish
from daogou.language.knowledge.lore import table
from daogou.language.knowledge.worries import Worry, worries_in
from daogou.skills.context import Turn

_MOST_QUOTED, _LONGEST = 2, 30


def assurances(turn: Turn, hits: list[Hit]) -> str:
    wants = turn.reading.wants
    refused = [name for name in wants.stated.get("distastes", ()) if name in table("refusals")]
    said = f"成分表或介绍里写着{'、'.join(refused)}的已去掉。" * bool(refused)
    return said + "".join(_on_worry(worry, hits) for worry in worries_in(wants.stated)[:1])


def on_her_words(turn: Turn, hits: list[Hit]) -> str:
    """Where no table holds them."""
    return _quoted([remark_holding(hit.product, turn.reading.leftovers) for hit in hits])


def _on_worry(worry: Worry, hits: list[Hit]) -> str:
    remarks = [remark_on(hit.product, worry) for hit in hits]
    if remarks[0] and remarks[0].is_praise:
        return _quoted(remarks[:1])
    return _quoted(remarks) + worry.advice or f"资料里没有写到“{worry.name}”。"


def _quoted(remarks: list[Remark | None]) -> str:
    quoted = [
        f"第{number}款{each.source}说“{polish(each.words, _LONGEST).rstrip('。')}”"
        for number, each in enumerate(remarks, 1)
        if each
    ]
    return f"{'，'.join(quoted[:_MOST_QUOTED])}。" * bool(quoted)
