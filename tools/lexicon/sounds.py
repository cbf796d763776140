"""Writes the data for mending typos and pinyin. Run: python -m tools.lexicon.sounds"""

import json
import re
from pathlib import Path

import jieba
from pypinyin import lazy_pinyin

from daogou.language.lexicon.table import FOLDER
from tools.lexicon.traditional import is_everyday

# A word at least this frequent in jieba's dictionary is meant as written: 金华 is no typo of 精华.
REAL_WORD_COUNT = 30
# A character, then those that handwriting and stroke input give for it, or that are misread as it.
LOOK_ALIKES = (
    "晒哂洒栖 酒洒 址扯 便偏 红江 皱邹 釉轴袖 霜箱 洁浩 卸缷御 水氺 妆汝 垫塾 控挖 祛怯袪 酰酞 唇辱 湿显"
)
# Phrases that are typed in pinyin, and seldom mistyped.
SPELT_OUT = (
    "太贵了 太贵 好贵 便宜点 有没有 多少钱 怎么用 还有吗 还有别的吗 谢谢 你好 再见 在吗 不要 想要 想买"
    " 第一个 第二个 第三个 哪个好 到哪了 发货了吗 重来 加购 结账 一百 两百 三百 五百 男士 孕妇"
)


def blur(syllable: str) -> str:
    """Input methods and southern accents merge z with zh, c with ch, s with sh, and -n with -ng."""
    return re.sub(r"(?<=[zcs])h|(?<=[ie]n)g", "", syllable)


def main() -> None:
    words = Path(__file__).with_name("often_mistyped.txt").read_text("utf-8").split()
    brands = [line.split()[0] for line in (FOLDER / "brands.txt").read_text("utf-8").splitlines()]
    words += [brand for brand in brands if re.fullmatch("[\u4e00-\u9fff]{3,4}", brand)]

    # Two characters are too few to mend by sound, but lankou is no other word.
    short_brands = [brand for brand in brands if re.fullmatch("[\u4e00-\u9fff]{2}", brand)]
    in_pinyin = [*words, *short_brands, *SPELT_OUT.split()]

    stand_in = {blur(lazy_pinyin(character)[0]): character for character in "".join(words)}
    sounds = {
        character: stand_in[sound]
        for character in filter(is_everyday, map(chr, range(0x4E00, 0xA000)))
        if (sound := blur(lazy_pinyin(character)[0])) in stand_in
    }
    slips = [(right, wrong) for right, *others in LOOK_ALIKES.split() for wrong in others]
    # A look-alike stands for itself alone: 地扯 is a slip, but not 山地车.
    sounds = {
        character: sound
        for character, sound in sounds.items()
        if character not in {wrong for _, wrong in slips}
    }
    table = str.maketrans(sounds)
    by_sound = {word.replace(*slip).translate(table): word for slip in slips for word in reversed(words)}
    by_sound |= {word.translate(table): word for word in reversed(words)}
    jieba.initialize()
    common = {word for word, count in jieba.dt.FREQ.items() if count >= REAL_WORD_COUNT}
    # The listed words too: 赠品 sounds like 正品, and is no typo of it.
    real = sorted(word for word in {*common, *words} if by_sound.get(word.translate(table), word) != word)
    data = {
        "characters": "".join(sounds),
        "stand_ins": "".join(sounds.values()),
        "by_sound": by_sound,
        "by_pinyin": {"".join(lazy_pinyin(word)): word for word in reversed(in_pinyin)},
        "real_words": " ".join(real),
    }
    (FOLDER / "sounds.json").write_text(json.dumps(data, ensure_ascii=False, indent=0) + "\n", "utf-8")


if __name__ == "__main__":
    main()
