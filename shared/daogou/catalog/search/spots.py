"""Where a message names the shop's products. Titles are tried before the lexicon's words mean anything."""

import re
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import islice

from daogou.catalog.search.alignment import Fit, Letters, fits_of
from daogou.catalog.search.needs import of_brand
from daogou.catalog.search.titles import Titles
from daogou.catalog.search.wording import codes_in, in_shade
from daogou.catalog.versions.catalog import Catalog
from daogou.language.lexicon.normalise import normalise
from daogou.language.parser.message import Message, Spot, signed_places
from daogou.language.pointers import points, shade_in_view

_MOST_SCANS, _MOST_BRANDS, _MOST_OF_A_BRAND = 16, 4, 400
_BEST_OF_A_POOL, _MOST_ALIGNED, _MOST_SPOTS = 6, 32, 5
_PICKING = ("挑", "选个", "选一", "找个", "找一")
_OPEN_QUESTIONS = ("哪些", "哪款", "哪种", "什么", "有啥", "如何", "怎么", "怎样", "适合")
_SCRAP = 1 / 3
_CODE_REACH = 8
_TOLD = re.compile("[向给跟]我推荐.*[,。 ]|(?:朋友|同[学事]|闺蜜|博主|柜姐|她|别人)推荐")
_ITS_FACTS = re.compile("的(?:产品|商品|具体|详细)?(?:资料|信息|情况|介绍|详情|页面|链接|.{0,2}[特卖优亮]点)")
_MOST_PAIRS, _SHORTEST_TITLE, _PHONE_DIGITS = 60, 4, 7
# Room for three pasted titles. The cost grows with the length.
_LONGEST_MESSAGE = 200


def spot_names(
    catalog: Catalog, in_view: Sequence[str], shades: Sequence[str], message: Message
) -> list[Spot]:
    """In her order. `in_view` are the ids of the products on her screen, and `shades` the open one's."""
    has_phone = any(len(token.text) >= _PHONE_DIGITS and token.text.isdigit() for token in message.tokens)
    if has_phone or len(message.text) > _LONGEST_MESSAGE or not (letters := Letters(message)).may_name:
        return []
    is_bare = not any(letters.spoken)
    if (is_bare or _seeks(message, several=True)) and letters.are_all_of("brands", "category", "group"):
        return []  # 有没有兰蔻的面霜
    if _only_greets(message):
        return []
    index = catalog.index
    titles = Titles.of(index)
    phrases = sorted(_phrases(titles, letters), key=len, reverse=True)
    # Most messages only state needs, and quote no title at any length.
    if not (letters.brands or letters.has_own_word or (phrases and len(phrases[0]) >= _SHORTEST_TITLE)):
        return []
    ordinals = [index.ordinals[id] for id in in_view if id in index.ordinals]
    ordinals += _likeliest(catalog, titles, letters, phrases, codes_in(message.text)[:1])
    ordinals = list(dict.fromkeys(ordinals))[:_MOST_ALIGNED]
    fits = [
        fit
        for ordinal in sorted(ordinals, reverse=True)
        if (product := catalog.listed(index.ids[ordinal]))
        for fit in fits_of(letters, product, titles.row(ordinal).partition("|")[2])
        if not (_is_sought_kind(fit, letters) or _is_other_brands(fit, letters))
    ]
    spots: list[Spot] = []
    if not fits:
        return spots
    seeks = _seeks(message, several=min(fit.end for fit in fits) <= max(fit.start for fit in fits))
    shade = shade_in_view(message, shades)
    while fits and len(spots) < _MOST_SPOTS:
        longest = max(fits, key=Fit.rank)
        rivals = [fit for fit in fits if fit.start < longest.end and longest.start < fit.end]
        rivals = _truest(rivals, longest, letters, message)
        best = max(rivals, key=Fit.rank)
        ids = tuple(fit.product.id for fit in rivals if fit.rank() == best.rank())
        start, end = letters.span(best.start, best.end)
        is_asked_about = _is_asked_about(best, message, end)
        is_certain = best.is_certain and (not seeks or is_asked_about or _is_particular(best, message))
        points_elsewhere = bool(shade) or _points_past(best, message, start)
        is_name = message.text[start:end] not in shade and not _describes(
            best, message, end, seeks=seeks and not is_asked_about, points_elsewhere=points_elsewhere
        )
        if is_certain or is_name:
            spots.append(Spot(start, end, ids, is_certain, best.product.category, best.is_title))
        first, last = min(best.start, longest.start), max(best.end, longest.end)
        fits = [fit for fit in fits if fit.end <= first or last <= fit.start]
    return sorted(spots)


def _truest(rivals: list[Fit], longest: Fit, letters: Letters, message: Message) -> list[Fit]:
    """Short of a quotation, her kind and shade outweigh her wording: a set's title names all its parts."""
    if longest.is_quotation:
        rivals = [fit for fit in rivals if fit.rank() == longest.rank()]
    kinds = {t.tags["category"] for t in letters.tokens[longest.start : longest.end] if t.has("category")}
    if len(kinds) == 1:
        rivals = [fit for fit in rivals if fit.product.category in kinds] or rivals
    start, end = letters.span(longest.start, longest.end)
    nearby = message.text[start : end + _CODE_REACH]
    if code := next((code for code in codes_in(message.text) if code in nearby), None):
        listed = [(fit, codes_in(normalise(fit.product.name))) for fit in rivals]
        holders = [fit for fit, codes in listed if code in codes]
        rivals = [fit for fit, codes in listed if codes[-1:] == [code]] or holders or rivals
    return rivals


def _is_sought_kind(fit: Fit, letters: Letters) -> bool:
    """A few words of a long title only describe what she seeks: 有什么淡色口红, 新年礼物送什么护肤品."""
    if fit.has_brand or fit.is_title or len(fit.used) >= _SCRAP * len(fit.name):
        return False
    kinds = {token.tags["category"] for token in letters.tokens[fit.start : fit.end] if token.has("category")}
    if kinds and fit.product.category not in kinds:  # 水洗面膜 is no slip for 补水洗面奶.
        return True
    asks_for_kind = any(token.has("category", "group") for token in letters.tokens[fit.end :])
    asked_in = letters.text if asks_for_kind and not fit.has_category else letters.text[: fit.start]
    return any(word in asked_in for word in _OPEN_QUESTIONS)


def _is_other_brands(fit: Fit, letters: Letters) -> bool:
    """圣罗兰粉底液 is no slip for 卡姿兰粉底液."""
    brands = {token.tags["brands"] for token in letters.tokens[fit.start : fit.end] if token.has("brands")}
    return bool(brands and fit.product.brand) and fit.product.brand not in brands and not fit.is_title


def _only_greets(message: Message) -> bool:
    """晚安啦 names no 晚安水冻膜."""
    talk = signed_places([sign for sign in message.signs if sign.name == "talk"])
    return all(
        token.has("filler", "break") or talk.issuperset(range(token.start, token.start + len(token.text)))
        for token in message.tokens
    )


def _seeks(message: Message, *, several: bool) -> bool:
    """Whether she asks to have something found. Neither 朋友推荐了A nor A、B哪款更推荐 does."""
    text = message.text
    if several and (message.hints_at("compare", "either") or "哪" in text or "谁" in text):
        return False
    is_signed = any(sign.name == "seek" and not text.startswith("了", sign.end) for sign in message.signs)
    return is_signed or any(verb in text for verb in _PICKING)


def _is_asked_about(fit: Fit, message: Message, end: int) -> bool:
    """帮我看看苔屿柔润的成分 seeks a fact of one product, and no kind of product."""
    facts = [sign.start for sign in message.signs if sign.name in ("aspect", "describe")]
    if not message.text.startswith("的", end):
        return (
            fit.is_whole and any(start >= end for start in facts) and _TOLD.search(message.text) is not None
        )
    return (fit.has_brand or fit.is_whole) and (end + 1 in facts or bool(_ITS_FACTS.match(message.text, end)))


def _points_past(fit: Fit, message: Message, start: int) -> bool:
    """At something else. With a brand or a whole title it takes the same clause."""
    if not ((fit.has_brand or fit.is_whole) and points(message)):
        return points(message)
    clause = next(token.clause for token in reversed(message.tokens) if token.start <= start)
    pointing = [token for token in message.tokens if token.has("this", "these", "position")]
    return any(t.has("position") or (t.clause == clause and t.start + len(t.text) != start) for t in pointing)


def _is_particular(fit: Fit, message: Message) -> bool:
    """清洁泥膜有推荐吗 asks for a kind, though one title has those words."""
    return fit.has_brand or (fit.is_whole and (fit.own > 1 or "推荐" not in message.text))


def _describes(fit: Fit, message: Message, end: int, *, seeks: bool, points_elsewhere: bool) -> bool:
    """Whether words that may be a name or a description are the latter: 有没有苔屿舒缓的, 这款哑光口红."""
    text = message.text
    is_label = not (fit.has_brand or fit.own) and (not fit.particulars or "看看" in text)
    is_kind = text.startswith("的", end) or not (_is_particular(fit, message) or message.hints_at("aspect"))
    return is_label or (seeks and is_kind) or (points_elsewhere and not text.startswith(("这", "那"), end))


def _likeliest(
    catalog: Catalog, titles: Titles, letters: Letters, phrases: list[str], codes: list[str]
) -> Iterator[int]:
    """A few from each of her phrases and brands, since one message may name several products."""
    pairs = list(dict.fromkeys(letters.pairs()))[:_MOST_PAIRS]

    def shared(ordinal: int) -> tuple[int, int]:
        row = titles.row(ordinal)
        return sum(map(row.__contains__, pairs)), -len(row)

    index = catalog.index
    pools = [titles.holders(phrase) for phrase in phrases]
    for brand in letters.brands[:_MOST_BRANDS]:
        branded = of_brand(index, brand)
        sets = *(in_shade(index, branded, code) for code in codes), branded
        pools += [list(islice(index.ranked(products), _MOST_OF_A_BRAND)) for products in sets]
    # The best of every pool comes before the second best of any.
    ranked = [enumerate(nlargest(_BEST_OF_A_POOL, pool, key=shared)) for pool in pools]
    return (ordinal for _, ordinal in sorted((pair for pool in ranked for pair in pool), key=lambda p: p[0]))


def _phrases(titles: Titles, letters: Letters) -> Iterator[str]:
    """The longest stretches of her words that titles hold."""
    at = 0
    for _ in range(_MOST_SCANS):
        if (at := letters.next_unspoken(at)) >= len(letters.text) - 1:
            return
        if phrase := titles.longest_opening(letters.text[at:]):
            yield phrase
        at += len(phrase) or 1
