"""Common words of regional speech, put into the Mandarin that the rest of the reader knows."""

import re

_END = "(?=$|[,，。.!！?？~ ])"
# The first that fits wins. A word that Mandarin also has (平, 系, 伐, 贼) is changed only in its setting.
_MANDARIN = {
    # Cantonese. 有咗 and 食咗 are left for the words of health.
    "唔该你?晒?": "麻烦",
    "唔好(?![用意看睇闻])|覅|勿要": "不要",
    "唔使": "不用",
    "唔系": "不是",
    "系咪|系唔系": "是不是",
    "啱啱|头先|将才|先头": "刚才",
    "啱唔啱": "适不适合",
    "唔啱": "不合适",
    "啱": "适合",
    "唔": "不",
    "冇得?|莫得": "没有",
    "嘅": "的",
    "(?<![饮食有])咗": "了",
    "呢啲": "这些",
    "平(?=啲)|相因": "便宜",
    "啲": "点",
    "(?<![左右旁这那上下里外前后身一两])边[个款只支样]": "哪个",
    "边度": "哪里",
    "乜嘢?|(?<=[有系做用买要])咩": "什么",
    "嘢": "东西",
    "同埋": "和",
    "仲有": "还有",
    "嗰": "那",
    "(?:^|(?<=[,，。 要买]))呢(?=[个款只支单])": "这",
    "畀": "给",
    "睇": "看",
    "揾": "找",
    "佢": "它",
    "点解": "为什么",
    "块面": "脸",
    "而家|依家": "现在",
    "听日": "明天",
    "琴日|寻日|夜儿个": "昨天",
    "几多[钱蚊]|几钿|多儿钱|好多钱": "多少钱",
    "照要": "还要",
    # Wu.
    "阿拉(?![伯丁斯善山尔])|俺": "我",
    "侬|恁(?![么地])": "你",
    f"(?<![步讨砍])伐[啦啊]?{_END}": "吗",
    "钞票": "钱",
    "辰光": "时候",
    "(?<=第[一二三四五])只": "个",
    "遭不住": "受不了",
    # The north and the south-west.
    f"(?:中不中?|成不|要得不|得行不){_END}": "行吗",
    "不中(?![意间午等奖])|要不得|不得行": "不行",
    "巴适|不赖": "不错",
    "啥子": "什么",
    "咋个|啷个": "怎么",
    "好久(?=[能才]?[到发送])": "多久",
    "有没得": "有没有",
    "拉倒": "算了",
    f"(?<![萌么棒美哒好])哒{_END}": "了",
    f"(?<=[^嗷])[嗷噻]{_END}": "啊",
    "屋[头里]": "家里",
    "贼(?=[干油好快慢贵])": "很",
    "莫(?=给|要|搞|[发退寄改]|取消)": "别",
    "使(?=[着惯])": "用",
    "喊我": "让我",
    # English.
    "(?<![a-z])cancel(?![a-z])": "取消",
    "(?<![a-z])refund(?![a-z])": "退款",
    # After an order or a count, 嘛 urges and does not ask.
    f"(?<=[一两二三四五0-9][个件支瓶盒份])嘛{_END}": "吧",
}
_WORDS = re.compile("|".join(f"({words})" for words in _MANDARIN))
_URGED = re.compile(f"((?:[给帮]我|把)[^,，。 ]{{1,12}}了)嘛{_END}")
_CHEAPER = re.compile("平过(第?.[个款只支]|[这那][个款])")


def in_mandarin(text: str) -> str:
    text = _WORDS.sub(lambda found: list(_MANDARIN.values())[(found.lastindex or 1) - 1], text)
    return _CHEAPER.sub(r"比\1便宜", _URGED.sub(r"\1吧", text))
