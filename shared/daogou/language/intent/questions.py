"""Whether her words are a question at all. `features.question_form` says of what kind."""

import re

_END = "[呀啊哈亲]*(?:$|[,。;!~ ])"
_MARKS = (
    "\\?|(?<!^在)吗|是否|能否|有无|如何|怎样|真的假的|不会.+吧",
    f"(?<![这那多要什怎])[么嘛咩]{_END}|(?<![着在用])呢{_END}",
    f"(?<=[^,。;! 要绝偏才就也都还不])(?:[不没]|没有){_END}",
    "(?<!不)([^不没,。 ])[不没木]\\1",
    # 没什么 and 什么都行 ask nothing.
    "(?<![不没])(?<!没有)(?:什么|啥|怎么|咋|哪(?!怕|哪)|谁(?!知|想到))(?![儿里个款]?[都也])",
    "(?<![不没])(?<!不了)多[少久]|(?<![好这那前过十])几[天号岁点时]",
    "[^,。 想我那了后觉得就]还是(?![不太有挺很要想算])",
)
QUESTION = re.compile("|".join(_MARKS))


def asks(text: str) -> bool:
    """In any clause of normalised text."""
    return bool(QUESTION.search(text))
