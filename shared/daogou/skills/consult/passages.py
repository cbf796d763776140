"""What a product's own sentences say to a question that no field answers: 出汗会掉吗, 什么味道."""

import re

from daogou.catalog.products import Product
from daogou.display.text import polish
from daogou.language.lexicon.vocabulary import Subject

# The words that a merchant or a buyer would use of each subject.
_ON: dict[Subject, str] = {
    "supply": "耐用|用得[快久]|很省|用量",
    "wait": "见效|效果|坚持",
    "who": "男|熟龄|学生|长辈|入门|全家",
    "gentle": "[刺辣熏]|温和|耐受|敏感|脱皮",
    "clog": "[闷痘]|闭口|脂肪粒",
    "strength": "%|浓度|衍生物|原型",
    "feel": "[黏腻闷厚薄干绷润]|油[感光腻润]|[偏不太点]油|清爽|轻盈|质地|吸收|肤感|[卡浮]粉"
    "|搓泥|泡|唇纹|服帖",
    "cast": "[泛假发]白|透明|不改",
    "scent": "[香味]|[前中尾质方]调|气息",
    "wear": "小时|持久|一天|全天|留香|持妆|淡了|脱妆|[防耐]水|汗|沾杯|掉色|蹭|晕|暗沉|氧化|维持|成膜",
    "cover": "[遮盖]|修饰",
    "remove": "[卸溶]|洗[得去掉净]|清洁力|乳化",
    "spf": "户外|海边|通勤|运动|[防耐][水汗]",
    "gifting": "[送礼]|包装|[盒袋]",
}
_MOST_QUOTED, _LONGEST = 2, 50


def passages(product: Product, subject: Subject) -> str:
    """Each with whose words they are. Empty if none is on the subject."""
    sources = {"商家说": f"{product.description}。{product.usage}", "买家说": product.review_summary}
    said = [
        f"{who}：{polish(sentence, _LONGEST).rstrip('。')}。"
        for who, text in sources.items()
        for sentence in re.split("[。；;!！\n]", text)
        if subject in _ON and re.search(_ON[subject], sentence)
    ]
    return "".join(said[:_MOST_QUOTED])
