"""Which shade to take: from her depth and undertone, a colour she likes, or a shade she already wears."""

from dataclasses import replace

from daogou.catalog.colour import LIP_SWATCHES, Lab, difference, lip_family, skin_tone, to_lab, typical_skin
from daogou.catalog.content import ReferenceShade
from daogou.catalog.products import Product, Sku
from daogou.catalog.search.matches import USUALLY_SHOWN
from daogou.catalog.search.needs import SHADED_BASE
from daogou.catalog.search.shades import CLOSE, how_it_differs, nearest_products, nearest_shades, typical_of
from daogou.conversation.blocks import Shade, Shades
from daogou.conversation.question import WhichTone
from daogou.conversation.reply import Button, Reply, person_button
from daogou.conversation.taps import Detail, MatchShade, Search
from daogou.display.cards import buy_button, card
from daogou.display.facts import sku_label
from daogou.display.text import short_name, shown_name
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import SLOTS, label_of
from daogou.language.reading import Wants
from daogou.resolver.shades import shades_she_wears
from daogou.skills.browse.questions import WORDING
from daogou.skills.browse.search import search_products
from daogou.skills.consult.brevity import of_each
from daogou.skills.consult.substitutes import like_famous_lipstick
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on
from daogou.skills.which import one_product

_APPROXIMATE, _ALIKE = "色块颜色仅供参考。", "几乎一样"
_DEPTHS = list(SLOTS["depth"].values)
# Lipsticks are far redder than any skin.
_LIP_HUE_BELOW = 45
_Noted = tuple[Sku, str]


async def match_shade(turn: Turn, tap: MatchShade) -> Answer:
    pointer, words = turn.reading.act_of("shade_match").pointer, ""
    worn: list[ReferenceShade] = []
    if hers := pointer.worn or turn.state.worn:
        references = await turn.shop.catalogs.reference_shades(turn.catalog.head)
        words, worn = shades_she_wears(turn.catalog, references, hers, turn.reading.text)
    typical = typical_of(worn)
    turn = turn.at(replace(turn.state.taking(Wants(tap.set)), worn=words if typical else ""))
    is_pointed = pointer.positions or pointer.names or (pointer.refers_back and turn.state.focus)
    in_view = tap.product_id or is_pointed
    if typical and not in_view:
        return _lookalikes(turn, typical)
    if typical or not pointer.worn:
        return await _for_one_product(turn, tap, typical)
    if not (worn or in_view) and (alike := like_famous_lipstick(turn)):
        return alike
    note = f"“{short_name(pointer.worn)}”" + ("有好几个系列，颜色不一样" if worn else "的颜色资料本店没有")
    if worn and not in_view:
        lines = "、".join(dict.fromkeys(short_name(shade.product, 24) for shade in worn[:4]))
        answer = turn.answer(Reply(f"{note}：{lines}。请带上系列名再说一次。", ways_on(turn)))
    else:
        answer = (await _for_one_product(turn, tap, None)).led_by(f"{note}，先按肤色和喜好来选。")
    unmet = [f"参考色号：{pointer.worn}", *answer.reply.unmet]
    return Answer(replace(answer.reply, unmet=unmet), answer.state)


def _is_lip(turn: Turn, worn: ReferenceShade) -> bool:
    """By what it is called, since a nude lipstick has a skin's hue."""
    mentions = turn.catalog.lexicon.scan(normalise(worn.product))
    categories = [mention.value for mention in mentions if mention.slot == "category"]
    return categories[-1] == "lip" if categories else to_lab(worn.color).hue < _LIP_HUE_BELOW


def _seeking(turn: Turn, category: str) -> Turn:
    return turn.at(turn.state.taking(Wants({"category": category})))


async def _for_one_product(turn: Turn, tap: MatchShade, worn: ReferenceShade | None) -> Answer:
    act = turn.reading.act_of("shade_match")
    if not (tap.product_id or act.pointer.names or turn.state.focus or turn.state.shown):
        if turn.slots.get("category") not in (*SHADED_BASE, "lip"):
            is_of_lips = turn.slots.keys() & {"lip_color", "gift"} or act.topic == "lip"
            turn = _seeking(turn, "lip" if is_of_lips else "foundation")
        answer = await search_products(turn, Search())
        return answer.led_by("先选一款，我再帮您定色号。" * bool(answer.reply.products))
    product = one_product(turn, tap.product_id, act.pointer, lambda id: MatchShade(product_id=id))
    if isinstance(product, Answer):
        if "depth" in turn.reading.wants.withdrawn and "depth" not in turn.slots:
            return product.led_by("肤色变了，原来的色号就不作准了，我帮您重新选。")
        return product if act.pointer.positions or act.pointer.names else _for_each_card(turn, product)
    turn, name = turn.focused(product.id), short_name(product.name)
    stocked = [sku for sku in product.skus if turn.catalog.in_stock(sku)]
    if not any(sku.color or sku.depth or sku.undertone or sku.lip_color for sku in stocked):
        why = "没有色号资料，我不好替您选" if stocked else "暂时缺货"
        return turn.answer(Reply(f"{name}{why}。", [person_button(), *ways_on(turn)[:1]]))
    if worn and _is_lip(turn, worn) == (product.category == "lip") and any(sku.color for sku in stocked):
        return _by_colour(turn, product, worn)
    if product.category not in (*SHADED_BASE, "lip"):
        buttons = [buy_button(product, sku, shown_name(sku.name)) for sku in stocked[:8]]
        return turn.answer(Reply(f"{name}不挑肤色，按喜好选就好。", buttons))
    for slot in ("lip_color",) if product.category == "lip" else ("depth", "undertone"):
        if slot not in turn.slots and not (slot == "undertone" and tap.skip):
            return turn.answer(_ask(product, stocked, slot), WhichTone(slot=slot, product_id=product.id))
    return _by_description(turn, product, stocked)


def _for_each_card(turn: Turn, which: Answer) -> Answer:
    """Rather than ask which she means, once she has said enough. Its buttons stay, to settle on one."""
    said, in_stock = [], turn.catalog.in_stock
    for product in filter(None, map(turn.catalog.listed, turn.state.shown)):
        stocked = [s for s in product.skus if in_stock(s) and (s.color or s.depth or s.lip_color)]
        needed = "lip_color" if product.category == "lip" else "depth"
        if not (stocked and product.category in (*SHADED_BASE, "lip") and needed in turn.slots):
            return which
        picks = _by_description(turn.at(replace(turn.state, picks={})), product, stocked).state.picks
        chosen = (f"选{sku_label(sku)}。" for sku in stocked if sku.id == picks.get(product.id))
        said.append(next(chosen, "没有接近的色号。"))
    return Answer(replace(which.reply, message=of_each(said) + _APPROXIMATE), which.state) if said else which


def _ask(product: Product, stocked: list[Sku], slot: str) -> Reply:
    values = [v for v in SLOTS[slot].values if slot != "lip_color" or v in map(_family, stocked)]
    buttons = [Button(label_of(slot, v), MatchShade(product_id=product.id, set={slot: v})) for v in values]
    if slot == "undertone":
        buttons.append(Button("不确定", MatchShade(product_id=product.id, skip=True)))
        return Reply(WORDING[slot] + "手腕血管偏蓝紫多是冷调，偏绿多是暖调。", buttons)
    buttons.append(Button("我自己看", Detail(product_id=product.id)))
    return Reply(f"帮您选{short_name(product.name)}的色号。{WORDING[slot]}", buttons)


def _family(sku: Sku) -> str:
    return sku.lip_color or (lip_family(sku.color) if sku.color else "")


def _by_colour(turn: Turn, product: Product, worn: ReferenceShade) -> Answer:
    matches = nearest_shades(turn.catalog, product, to_lab(worn.color))[:2]
    chosen = [(match.sku, _versus(match.sku, to_lab(worn.color)) or _ALIKE) for match in matches]
    basis = f"您用的{short_name(worn.shade)}"
    return _recommend(turn, product, chosen, basis, close=matches[0].distance <= CLOSE)


def _by_description(turn: Turn, product: Product, stocked: list[Sku]) -> Answer:
    """The range's own labels come first, since swatches differ by brand; colour settles ties."""
    slots, is_lip = turn.slots, product.category == "lip"
    if is_lip:
        described = label_of("lip_color", slots["lip_color"])
        target = to_lab(LIP_SWATCHES[slots["lip_color"]][0])
    else:
        described = "".join(label_of(slot, slots[slot]) for slot in ("undertone", "depth") if slot in slots)
        target = typical_skin(slots["depth"], slots.get("undertone", "neutral"))

    def misfit(sku: Sku) -> tuple[float, float, int]:
        steps = 2.0 * (_family(sku) != slots["lip_color"]) if is_lip else _steps_off(sku, turn)
        return steps, difference(target, to_lab(sku.color)) if sku.color else 0, sku.price_fen

    shades: dict[str, Sku] = {}
    for sku in sorted(stocked, key=misfit):
        shades.setdefault(sku.shade or sku.color or sku.id, sku)
    best, *others = shades.values()
    chosen = [(best, "" if misfit(best)[0] == 0 else _versus(best, target))]
    chosen += [(sku, _versus(sku, to_lab(best.color)) if best.color else "") for sku in others[:1]]
    return _recommend(turn, product, chosen, described, close=misfit(best)[0] < 1)


def _steps_off(sku: Sku, turn: Turn) -> float:
    """A depth is one step, and a wrong undertone about half of one."""
    guessed = skin_tone(sku.color) if sku.color else ("", "")
    depth, undertone = sku.depth or guessed[0], sku.undertone or guessed[1]
    wanted = turn.slots.get("undertone", "neutral")
    steps = abs(_DEPTHS.index(depth) - _DEPTHS.index(turn.slots["depth"])) if depth else 1
    return steps + (0 if undertone == wanted else 0.4 if "neutral" in (undertone, wanted) else 0.8)


def _versus(sku: Sku, other: Lab) -> str:
    return how_it_differs(to_lab(sku.color), other) if sku.color else ""


def _recommend(turn: Turn, product: Product, chosen: list[_Noted], basis: str, *, close: bool) -> Answer:
    names = [shown_name(sku.shade or sku.name) or "这个色号" for sku, _ in chosen]
    said = [f"{name}（{note}）" if note else name for name, (_, note) in zip(names, chosen, strict=True)]
    if close:
        turn = turn.at(turn.state.picking({product.id: chosen[0][0].id}))
        message = f"按{basis}，建议选{said[0]}" + "".join(f"，备选{other}" for other in said[1:]) + "。"
        buttons = [buy_button(product, sku, f"就要{names[at]}") for at, (sku, _) in enumerate(chosen)]
    else:
        message = f"这款没有接近{basis}的现货色号，相对近的是{said[0]}，不建议将就。"
        buttons = [person_button()]
    shades = [
        Shade(product.id, sku.id, shown_name(sku.shade or sku.name), sku.color, note, best=close and not at)
        for at, (sku, note) in enumerate(chosen)
    ]
    cards = [card(turn.catalog, product, [chosen[0][0]], f"建议色号{names[0]}")] if close else []
    return turn.answer(Reply(message + _APPROXIMATE, buttons + ways_on(turn)[:1], cards, [Shades(shades)]))


def _lookalikes(turn: Turn, worn: ReferenceShade) -> Answer:
    """With no product in view, the nearest shades across the shop, within her limits."""
    if _is_lip(turn, worn) or turn.slots.get("category") not in SHADED_BASE:
        turn = _seeking(turn, "lip" if _is_lip(turn, worn) else "foundation")
    # Her shade says more than these would, and its brand is the one that she is replacing.
    slots = {s: v for s, v in turn.slots.items() if s not in ("depth", "undertone", "lip_color", "keywords")}
    if turn.catalog.lexicon.brand(worn.brand) in slots.get("brands", ()):
        del slots["brands"]
    turn = turn.at(turn.state.needing(slots))
    found = nearest_products(turn.search(slots), worn.color, USUALLY_SHOWN + 1)
    others = [m for m in found if (m.product.name, m.sku.shade) != (worn.product, worn.shade)]
    matches = [match for match in others if match.distance <= CLOSE][:USUALLY_SHOWN]
    name = short_name(f"{worn.brand} {worn.shade}", 24)
    if not matches:
        message = f"符合条件的现货里，没有和{name}接近的色号。"
        return turn.answer(Reply(message, [*ways_on(turn), person_button()], unmet=[f"相近色号：{name}"]))
    notes = [
        f"色号{shown_name(m.sku.shade)}，{_versus(m.sku, to_lab(worn.color)) or _ALIKE}" for m in matches
    ]
    cards = [card(turn.catalog, m.product, [m.sku], note) for m, note in zip(matches, notes, strict=True)]
    state = turn.state.showing([each.id for each in cards]).picking({m.product.id: m.sku.id for m in matches})
    buttons = [buy_button(matches[0].product, matches[0].sku, "就要第一款")]
    return Answer(Reply(f"找到{len(matches)}款和{name}接近的色号。{_APPROXIMATE}", buttons, cards), state)
