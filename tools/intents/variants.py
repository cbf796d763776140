"""Makes more training lines from the written ones, by changes whose effect on the intent is known."""

import random

import jieba

from daogou.language.lexicon.scanner import Lexicon
from daogou.language.lexicon.table import FOLDER, read_words
from daogou.language.parser.message import Message

_ABOUT_BEAUTY = ("search", "detail", "compare", "advice")
# People wrap these requests in courtesies and facts about themselves, which say nothing of the intent.
_POSTED = (*_ABOUT_BEAUTY, "human", "out_of_scope")
_POSTED_SHARE = 0.25
_SHORT_CHARACTERS = 8
_OPENINGS = (
    *("", "", "请问", "你好，", "大家好，想问一下，", "【求助】", "本人女，今年26岁，", "男，20岁，", "急！"),
    *("我想咨询一下，", "是这样的，", "各位好，第一次提问，", "问题描述：", "麻烦问下，", "我今年三十多了，"),
)
_CLOSINGS = (
    *("", "", "？", "，谢谢", "，谢谢大家了", "？在线等", "，知道的说一下", "，麻烦详细点", "？急急急"),
    *("，请指教", "_百度知道", " - 知乎", "，有经验的进", "，拜托了"),
)
# In a shop's chat, anything may come after a greeting or an acknowledgement, and before a courtesy.
_CHATTED = ("faq", "order_status", "change_address", "cancel_order", "return", "detail", "compare", "human")
_CHATTED_SHARE = 0.4
_CHAT_OPENINGS = (
    *("", "", "", "那", "那", "亲 ", "亲，", "亲亲", "你好 ", "您好，", "在吗 ", "老板", "好的，", "好的 "),
    *("嗯嗯 ", "哦哦，", "好吧，", "行，", "对了 ", "请问", "问下", "不好意思 ", "就是", "我是说", "可是"),
)
_CHAT_CLOSINGS = (*("",) * 6, *"？？。！啊呀哦哈呢", " 亲", "，谢谢", " 谢谢啦", "，麻烦了")
_CARRIERS = ("顺丰", "圆通", "中通", "申通", "韵达", "邮政", "百世", "极兔", "ems")
# A free gift may be anything, even goods that the shop does not sell.
_THINGS = ("粉扑", "刷子", "美妆蛋", "化妆包", "洗脸巾", "镜子", "卸妆棉", "赠品", "小样")
_PLACES = ("广州", "郑州", "新疆", "杭州", "上海", "西安", "昆明", "长沙", "江苏", "贵州", "深圳", "厦门")
_LISTING_SHARE = 0.15
_LISTING_ENDINGS = (*("",) * 4, "官方旗舰店", "正品", "小样", "150ml", "30g", "男", "官网", "替换芯", "新款")
_SUBJECTS = ("category", "group", "brands", "line")


class Variants:
    def __init__(self, lexicon: Lexicon) -> None:
        self._rng = random.Random(0)
        with jieba.get_dict_file() as file:
            entries = [line.decode().split() for line in file]
        nouns = [word for word, count, kind in entries if kind in ("n", "nz") and int(count) > 50]
        self._nouns = [noun for noun in nouns if 2 <= len(noun) <= 4 and not lexicon.scan_message(noun)]
        self._wares = [noun for noun in self._nouns if noun[-1] in "器机架袋柜箱灯桌椅鞋垫床车服裤枕帘具"]
        self._places = [word for word, count, kind in entries if kind == "ns" and int(count) > 300]
        self._goods = [*read_words(FOLDER / "goods.txt"), *self._rng.sample(self._nouns, 500)]
        brands = (FOLDER / "brands.txt").read_text("utf-8")
        self._brand_characters = [character for character in brands if "一" <= character <= "鿿"]

    def of(self, message: Message, intent: str) -> list[tuple[str, str]]:
        """Lines with their intents."""
        made = []
        if intent in _POSTED and len(message.text) > _SHORT_CHARACTERS and self._rng.random() < _POSTED_SHARE:
            made.append((self._rng.choice(_OPENINGS) + message.text + self._rng.choice(_CLOSINGS), intent))
        if intent in _CHATTED and self._rng.random() < _CHATTED_SHARE:
            made.append((self._in_chat(message.text), intent))
        if intent in ("faq", "order_status"):
            made.append((self._with_other_names(message.text), intent))
        if intent == "search" and self._rng.random() < _LISTING_SHARE:
            made += self._as_listings(message)
        if intent == "advice" and message.tokens[0].has("category") and message.hints_at("aspect"):
            made += [(self._name() + message.text, "detail") for _ in range(4)]  # Of one maker's.
        if intent in _ABOUT_BEAUTY:
            made.append((self._about_something_else(message), "out_of_scope"))
        if intent in _ABOUT_BEAUTY and intent != "advice":
            made += (self._of_unlisted_brand(message), intent), (self._with_series(message), intent)
        return [(text, label) for text, label in made if text]

    def _in_chat(self, text: str) -> str:
        return self._rng.choice(_CHAT_OPENINGS) + text + self._rng.choice(_CHAT_CLOSINGS)

    def _with_other_names(self, text: str) -> str:
        """Another carrier, place or free gift."""
        changed = text
        for names, others in (_CARRIERS, _CARRIERS), (_PLACES, self._places), (_THINGS, self._goods):
            for name in filter(text.__contains__, names):
                changed = changed.replace(name, self._rng.choice(others))
        return changed if changed != text else ""

    def _as_listings(self, message: Message) -> list[tuple[str, str]]:
        """Its product as typed into a search box: by a made-up brand, and as a word for other goods."""
        if not (product := next((token.text for token in message.tokens if token.has("category")), "")):
            return []
        name = self._name() + self._rng.choice(("", self._rng.choice(self._nouns)))
        return [
            (name + product + self._rng.choice(_LISTING_ENDINGS), "search"),
            (product + self._name(), "search"),
            (product + self._rng.choice(self._wares), "out_of_scope"),
        ]

    def _about_something_else(self, message: Message) -> str:
        """面霜哪个牌子好 to 轴承哪个牌子好, if nothing else in the line speaks of beauty."""
        words = [t for t in message.tokens if t.has("word", "felt", "this", "these", "position", "beauty")]
        subjects = [token for token in words if token.has(*_SUBJECTS)]
        others = [token for token in words if not token.has(*_SUBJECTS, "tier", "season", "men")]
        if not subjects or others or any(token.tags.get("about") == "skin" for token in message.tokens):
            return ""
        noun = self._rng.choice(self._nouns)
        return "".join(noun if token in subjects else token.text for token in message.tokens)

    def _of_unlisted_brand(self, message: Message) -> str:
        """兰蔻面霜好用吗 to 诗薇雅面霜好用吗."""
        if not (message.has("brands") and message.has("category", "group")):
            return ""
        return "".join(self._name() if token.has("brands") else token.text for token in message.tokens)

    def _with_series(self, message: Message) -> str:
        """兰蔻面霜好用吗 to 兰蔻晶润面霜好用吗."""
        if not message.has("brands") or message.has("line"):
            return ""
        return "".join(
            token.text + self._rng.choice((self._name(), self._rng.choice(self._nouns))) * token.has("brands")
            for token in message.tokens
        )

    def _name(self) -> str:
        return "".join(self._rng.choices(self._brand_characters, k=self._rng.choice((2, 3, 3))))
