"""A substitute as she is shown it: what it has of her wishes, what it lacks, and how it differs."""

from dataclasses import replace

from daogou.catalog.products import Product, Sku
from daogou.catalog.search.matches import Hit, matching_skus
from daogou.catalog.search.needs import PRICE_SLOTS
from daogou.conversation.reply import Reply
from daogou.display.cards import next_buttons, plain_card
from daogou.display.facts import description_of, facts_of, sku_label
from daogou.display.text import short_name, yuan
from daogou.language.counter.terms import Terms
from daogou.language.intent.questions import asks
from daogou.language.knowledge.famous import famous_titled
from daogou.language.knowledge.implied import implications
from daogou.language.lexicon.vocabulary import SLOTS, only
from daogou.money import to_yuan
from daogou.resolver.products import price_shown_fen
from daogou.skills.browse.results import results
from daogou.skills.consult.likeness import if_asked_for, in_common, kinship, not_the_same
from daogou.skills.consult.nearest import FORM, Nearest, Original, at_any_price, nearest_to
from daogou.skills.consult.passages import review
from daogou.skills.consult.subjects import told_on
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on

_MOST_FACTS = 3
_MARKED = "资料标注"
_SEASONS = SLOTS["season"].values.values()
_COMPARED = ("功效", "质地", "妆效", "遮瑕度")


def offer_nearest(turn: Turn, original: Original, lead: str) -> Answer:
    before = turn.state.shown[:1] if is_under_way(turn, original.name) else []
    own_id = original.product.id if original.product else ""
    turn = turn.at(replace(turn.state, stood_for=original.name, original=own_id, seen=[]))
    if not (found := nearest_to(turn, original)):
        return _none_near(turn, original).led_by(lead)
    is_same = before == [found.product.id]
    is_within = is_same and turn.reading.wants.stated.get("price_max") and asks(turn.reading.text)
    message = lead + "有，在预算内。" * bool(is_within) + _shortfalls(original, found, is_new=not before)
    message += _first(original, found, is_same=is_same, is_new=not before)
    message += _afterwords(turn, original, found)
    message += if_asked_for(found.turn) * (not before or "gift" in turn.reading.wants.stated)
    answer = results(found.turn, found.search, found.hits, None, message)
    state = answer.state.focusing(found.product.id)
    # She did ask for these, though the search went without.
    state = replace(state, slots=state.slots | only(turn.slots, "brands", "price_min", "subtype", *FORM))
    if shade := _shade_of(found):
        state = state.picking({found.product.id: shade.id})
    return Answer(replace(answer.reply, message=message), state)


def _none_near(turn: Turn, original: Original) -> Answer:
    """Where only the price stands in the way, she is shown what the least is."""
    wanted = original.like | turn.slots
    kind = only(wanted, "category", "subtype")
    blank = turn.at(replace(turn.state, stand_in={}))
    if (own := original.product) and "cheaper_than" in wanted:
        message = f"同类里没有比{short_name(own.name)}更便宜又相近的了。"
        reply = Reply(message, next_buttons(turn.catalog, own), [plain_card(turn.catalog, own)])
        return Answer(reply, blank.state.showing([own.id]))
    any_price = blank.search(kind)
    search = blank.search(kind | {"price_max": to_yuan(any_price.least_fen(any_price.products))})
    if kind and wanted.keys() & {"price_max", "cheaper_than"} and (hits := search.page()[:1]):
        lead = f"这个价位没有相近的，同类最便宜的是{_described(turn, hits[0], original.product)}"
        return results(turn.at(replace(turn.state, stand_in=original.like)), search, hits, None, lead)
    return Answer(Reply("店里暂时没有相近的。", ways_on(turn)), blank.state)


def is_under_way(turn: Turn, name: str) -> bool:
    """She has been shown substitutes for it, and told why."""
    return bool(turn.state.stand_in) and turn.state.stood_for == name


def price_beside(price_fen: int, old_fen: int) -> str:
    gap = f"{'贵' if price_fen > old_fen else '便宜'}{yuan(abs(price_fen - old_fen))}"
    return f"{yuan(price_fen)}，{gap if price_fen != old_fen else '价格一样'}"


def priced(turn: Turn, hit: Hit, original: Product | None = None) -> str:
    """Its name, with the price on its card."""
    price_fen = matching_skus(hit.product, hit.matching)[0].price_fen
    old_fen = price_shown_fen(turn.catalog, turn.state, original) if original else 0
    price = price_beside(price_fen, old_fen) if old_fen else yuan(price_fen)
    return f"{short_name(hit.product.name)}（{price}）"


def differences(turn: Turn, product: Product, original: Product) -> str:
    """By what the two are marked with."""
    new, old = (_marks(turn, each) for each in (product, original))
    parts = {
        "都标注": [each for each in new if each in old],
        "这款多了": [each for each in new if each not in old],
        "少了": [each for each in old if each not in new],
    }
    said = "，".join(lead + "、".join(some) for lead, some in parts.items() if some)
    return f"和原来的比，{said}。" * bool(said)


def _marks(turn: Turn, product: Product) -> list[str]:
    facts = facts_of(turn.catalog, product)
    marks = [value for label in _COMPARED for value in facts[label].split("、") if value]
    return marks + ["敏感肌可用"] * bool(product.sensitive)


def _shortfalls(original: Original, found: Nearest, *, is_new: bool) -> str:
    lost = original.like.keys() - found.search.slots.keys()
    is_other_kind = original.product and original.product.category != found.product.category
    return (
        "同品牌没有合适的。" * ("brands" in lost)
        + "这个价位没有合适的。" * (not lost.isdisjoint(PRICE_SLOTS))
        + "店里没有别的同类商品，可以先用乳霜顶一下。" * bool(is_other_kind and is_new)
        + f"相近的现货都没有写明“{_unmet(found)}”。" * bool(found.unmet and not found.fit.backed)
    )


def _unmet(found: Nearest) -> str:
    return "、".join(f"适合{need}" if need.endswith(("皮", "敏感肌")) else need for need in found.unmet)


def _first(original: Original, found: Nearest, *, is_same: bool, is_new: bool) -> str:
    turn, product, own = found.turn, found.product, original.product
    if not (own or famous_titled(original.name) or "tastes" in original.like or found.fit.backed):
        return f"同类的可以先看{_described(turn, found.hits[0], None)}"
    shade, terms = _shade_of(found), Terms(turn.reading.text)
    said = [description_of(product), f"色号选{sku_label(shade)}" if shade else ""]
    said += [f"评分{product.rating:g}"] if product.rating and terms.by_reviews else []
    sizes = facts_of(turn.catalog, product)["规格"] * terms.minds_size
    why = "；".join(filter(None, [*said, sizes and f"规格有{sizes}"]))
    name, met = priced(turn, found.hits[0], own), _met(found) * bool(own or not is_new)
    if met:
        lead = f"{name}就符合“{met}”" if is_same else f"符合“{met}”的是{name}"
    else:
        lead = f"最接近的还是{name}" if is_same else f"现货里最接近的是{name}"
    # One wish is often heard twice, as a need and as a taste: 滋润 is 保湿 and 厚润.
    is_lacking = met and set(found.unmet).difference(turn.reading.wants.stated.get("tastes", ()), _SEASONS)
    message = f"{lead}{f'：{why}' * bool(why)}。" + f"不过资料没有写明“{_unmet(found)}”。" * bool(is_lacking)
    message += _other_colour(original, found) * (not shade)
    if not (met or is_new):  # Whatever she has said is then answered from its own data.
        message += told_on(turn, product, ()).removeprefix(f"{description_of(product)}。") or review(product)
    if own:
        return message + differences(turn, product, own) * (own.category == product.category and not is_same)
    message += in_common(turn, product) * (not is_same)
    return message + not_the_same(product) * (not (is_same and met))


def _met(found: Nearest) -> str:
    """In the product's own word, where it is marked with one."""
    backed = found.fit.backed.items()
    words = (_fact(ground) if _MARKED in ground and "色号" not in ground else need for need, ground in backed)
    return "、".join(list(dict.fromkeys(words))[:_MOST_FACTS])


def _fact(ground: str) -> str:
    return ground.removeprefix(_MARKED).removeprefix("商家标注")


def _other_colour(original: Original, found: Nearest) -> str:
    if "lip_color" not in original.like:
        return ""
    is_balm = original.product and found.product.subtype == "lip_balm"
    return "它没有同色，可以先打底，再涂原来那支。" if is_balm else "它没有注明同色的色号。"


def _described(turn: Turn, hit: Hit, original: Product | None) -> str:
    about = description_of(hit.product)
    return f"{priced(turn, hit, original)}{f'：{about}' * bool(about)}。"


def _shade_of(found: Nearest) -> Sku | None:
    is_met = any(need.slot == "lip_color" for need in found.hits[0].met)
    return matching_skus(found.product, found.hits[0].matching)[0] if is_met else None


def _afterwords(turn: Turn, original: Original, found: Nearest) -> str:
    wants, is_two = turn.reading.wants, Terms(turn.reading.text).count == len(found.hits) == 2
    is_wary = "温和" in wants.implied or "sensitive" in wants.stated
    return (
        (f"另一款是{_described(turn, found.hits[1], original.product)}" if is_two else "")
        + _beyond_her_price(turn, original, found)
        + implications()["温和"].advice * is_wary
    )


def _beyond_her_price(turn: Turn, original: Original, found: Nearest) -> str:
    """She would want to know what a little more buys."""
    is_for_men = "男士" in found.product.name and "men" not in turn.slots | original.like
    is_far = famous_titled(original.name) and not kinship(turn, found.product)
    may_do_better = is_for_men or is_far or found.unmet or len(found.echoes) < len(turn.reading.wants.words)
    is_limited = not (turn.slots | original.like).keys().isdisjoint(PRICE_SLOTS)
    if not (may_do_better and is_limited and (other := at_any_price(turn, original))):
        return "它是男士款。" * is_for_men
    if is_far:
        kin = min(other.hits, key=lambda hit: matching_skus(hit.product, hit.matching)[0].price_fen)
        return f"再加点预算，{priced(turn, kin)}更接近。" * bool(kinship(turn, kin.product))
    name = priced(turn, other.hits[0], original.product)
    if is_for_men:
        return "它是男士款" + f"，介意的话可以看{name}" * ("men" not in other.product.traits) + "。"
    held = "".join((*found.echoes, *found.fit.backed))
    gained = [each for each in (*other.echoes, *other.fit.backed) if each not in held]
    is_better = gained and other.fit.merit >= found.fit.merit
    return f"写明“{gained[0]}”的是{name}，超出了这个价位。" if is_better else ""
