"""Whoever knows little of her taste needs one thing to take, down to its shade, and a word on why."""

from dataclasses import replace

from daogou.catalog.products import Product, Sku
from daogou.catalog.search.gifts import SAFE_LIP_COLOURS, of_kinds, range_fen
from daogou.catalog.search.matches import MOST_SHOWN, Hit, matching_skus
from daogou.catalog.search.needs import PRICE_SLOTS
from daogou.conversation.reply import Reply
from daogou.display.cards import buy_button, hit_card
from daogou.display.facts import description_of, sku_label
from daogou.display.labels import need_label
from daogou.display.text import short_name, yuan
from daogou.language.knowledge.gifts import EACH_DIFFERENT, givings_in
from daogou.language.knowledge.meanings import slots_labelled
from daogou.language.knowledge.notes import note_on
from daogou.language.lexicon.vocabulary import Slots, label_of
from daogou.money import to_yuan
from daogou.skills.context import Answer, Turn

_NEEDS_NO_FITTING = {"perfume": "香水不挑肤质和色号", "skincare_set": "套装不用挑色号"}
_OF_ONE_SKIN = ("skin_type", "leaning", "sensitive", "concerns")


def in_giving_sizes(slots: Slots, hits: list[Hit]) -> list[Hit]:
    """The 15 g jar is no gift where his budget reaches the 50 g one."""
    least, most = range_fen(slots)

    def sized(hit: Hit) -> Hit:
        skus = matching_skus(hit.product, hit.matching)
        prices = [sku.price_fen for sku in skus if not most or sku.price_fen <= most]
        price = next((fen for fen in prices if fen >= least), max(prices, default=0))
        bits = sum(1 << n for n, sku in enumerate(hit.product.skus) if sku.price_fen == price)
        return replace(hit, matching=hit.matching & bits or hit.matching)

    return list(map(sized, hits))


def gift_advice(turn: Turn, first: Product) -> str:
    """To his misgiving, or on what he has just told, where the first card bears it out."""
    if "gifting" in turn.reading.acts[0].subjects:
        is_treatment = "anti_aging" in first.benefits
        return note_on("gifting", "serum" if is_treatment else first.category)
    index, rows = turn.catalog.index, givings_in(turn.reading.wants.stated)
    bit = index.with_ids([first.id])
    borne_out = (row for row in rows if bit & of_kinds(index, row.kinds[: 1 if row.is_need else None]))
    return next((row.advice for row in borne_out if row.advice), "")


def with_safe_pick(turn: Turn, answer: Answer, hits: list[Hit]) -> Answer:
    if turn.reading.wants.each and (apiece := _one_for_each(turn)):
        return apiece
    product, sku = hits[0].product, _safe_sku(hits[0])
    why = (
        f"{label_of('lip_color', sku.lip_color)}日常好用，少有人不合适"
        if sku and sku.lip_color in SAFE_LIP_COLOURS
        else _NEEDS_NO_FITTING.get(product.category)
    )
    pick = "，".join(filter(None, (_described(hits[0]), why)))
    reply = replace(answer.reply, buttons=[buy_button(product, sku, "就送第一款"), *answer.reply.buttons])
    state = answer.state.picking(_picks(hits[:1]) | _picks([h for h in hits if h.matching.bit_count() == 1]))
    answer = Answer(reply, state.focusing(product.id)).followed_by(f"拿不准就送第一款：{pick}。")
    if total := _in_all(turn.slots, hits):
        return answer.followed_by(total)
    return _with_needed(turn, answer, hits) or answer.followed_by(_making_up(turn.slots, hits))


def _safe_sku(hit: Hit) -> Sku | None:
    skus = matching_skus(hit.product, hit.matching)
    safe = (sku for colour in SAFE_LIP_COLOURS for sku in skus if sku.lip_color == colour)
    return next(safe, skus[0] if len(skus) == 1 else None)


def _picks(hits: list[Hit]) -> dict[str, str]:
    return {hit.product.id: sku.id for hit in hits if (sku := _safe_sku(hit))}


def _fen(hit: Hit) -> int:
    return (_safe_sku(hit) or matching_skus(hit.product, hit.matching)[0]).price_fen


def _named(hit: Hit) -> str:
    sku = _safe_sku(hit)
    return short_name(hit.product.name) + (f" {sku_label(sku)}" if sku and len(hit.product.skus) > 1 else "")


def _described(hit: Hit) -> str:
    return "，".join(filter(None, (_named(hit), yuan(_fen(hit)), description_of(hit.product))))


def _in_all(slots: Slots, hits: list[Hit]) -> str:
    if (pieces := int(slots.get("pieces", 0))) < 2:
        return ""
    if EACH_DIFFERENT in slots.get("recipient", ()) and pieces <= len(hits):
        others = "、".join(map(_named, hits[1:pieces]))
        return f"要不重样就再配{others}，{pieces}份共{yuan(sum(map(_fen, hits[:pieces])))}。"
    return f"{pieces}份共{yuan(_fen(hits[0]) * pieces)}。"


def _with_needed(turn: Turn, answer: Answer, hits: list[Hit]) -> Answer | None:
    """One more card for what she needs, where none is that and his budget leaves room."""
    index, shown = turn.catalog.index, answer.state.shown
    need = next((row for row in givings_in(turn.slots) if row.is_need), None)
    left_fen = range_fen(turn.slots)[1] - _fen(hits[0])
    if (
        not need
        or left_fen <= 0
        or len(shown) == MOST_SHOWN
        or index.with_ids(shown) & of_kinds(index, need.kinds[:1])
    ):
        return None
    hers = {slot: value for slot, value in turn.slots.items() if slot in ("men", "pregnancy", "avoid")}
    if not (
        found := turn.search(hers | slots_labelled(need.kinds[:1]) | {"price_max": to_yuan(left_fen)}).page()
    ):
        return None
    reply = replace(answer.reply, products=[*answer.reply.products, hit_card(turn.catalog, found[0])])
    state = answer.state.showing([*shown, found[0].product.id]).focusing(shown[0])
    extra = f"{need.advice}可以再加第{len(shown) + 1}款{_named(found[0])}，{yuan(_fen(found[0]))}。"
    return Answer(reply, state).followed_by(extra)


def _making_up(slots: Slots, hits: list[Hit]) -> str:
    """A second card of another kind, where the first falls short of his budget."""
    (least, most), first = range_fen(slots), hits[0]
    if _fen(first) < least and slots.keys() & PRICE_SLOTS:
        for number, hit in enumerate(hits[1:], 2):
            if hit.product.category != first.product.category and (fen := _fen(first) + _fen(hit)) <= most:
                return f"想再丰厚些就加上第{number}款，共{yuan(fen)}。"
    return ""


def _one_for_each(turn: Turn) -> Answer | None:
    """Each by her own skin. None if the shop has nothing for one of them."""
    shared = {slot: value for slot, value in turn.slots.items() if slot not in _OF_ONE_SKIN}
    hits, said = list[Hit](), []
    for who, skin in turn.reading.wants.each.items():
        found = turn.search(shared | skin).page([hit.product.id for hit in hits])
        if not found:
            return None
        hits += in_giving_sizes(shared, found[:1])
        about = "、".join(need_label(slot, value) for slot, value in skin.items())
        said.append(f"{who}（{about}）：{_described(hits[-1])}。")
    cards = [hit_card(turn.catalog, hit) for hit in hits]
    buttons = [buy_button(hit.product, _safe_sku(hit), f"要第{n}款") for n, hit in enumerate(hits, 1)]
    state = turn.state.needing(shared).showing([card.id for card in cards]).picking(_picks(hits))
    return Answer(Reply(f"{''.join(said)}一共{yuan(sum(map(_fen, hits)))}。", buttons, cards), state)
