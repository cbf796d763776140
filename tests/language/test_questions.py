import pytest

from daogou.language.intent.questions import asks


@pytest.mark.parametrize(
    "text",
    ["油皮能用吗 我怕闷", "会不会卡粉", "好用不", "第四个呢", "点哪里", "选01还是02", "几天能到", "两瓶?"],
)
def test_a_question_is_known_by_its_form(text):
    assert asks(text)


@pytest.mark.parametrize(
    "text",
    [
        "在吗 来两瓶",
        "什么都行",
        "没什么问题",
        "不怎么油",
        "我还是要第二个",
        "等着呢",
        "好几天了",
        "要不 就它",
    ],
)
def test_the_same_words_in_a_statement_ask_nothing(text):
    assert not asks(text)
