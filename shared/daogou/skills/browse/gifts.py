"""Whoever knows little of her taste needs one thing to take, down to its shade, and a word on why."""

from dataclasses import replace

from daogou.catalog.search.gifts import SAFE_LIP_COLOURS, has_budget, range_fen
from daogou.catalog.search.matches import MOST_SHOWN, USUALLY_SHOWN, Search
from daogou.catalog.search.needs import PRICE_SLOTS
from daogou.conversation.reply import Button, Reply
from daogou.conversation.state import State
from daogou.conversation.taps import Also, Purchase
from daogou.display.cards import buy_button
from daogou.display.facts import description_of, sku_label
from daogou.display.text import short_name, yuan
from daogou.language.intent.questions import asks
from daogou.language.knowledge.famous import famous_in
from daogou.language.knowledge.gifts import EACH_DIFFERENT, SEVERAL, givings_for
from daogou.language.knowledge.notes import note_on
from daogou.language.knowledge.tips import tip_for
from daogou.language.lexicon.vocabulary import label_of, only, without
from daogou.money import to_yuan
from daogou.resolver.products import price_shown_fen
from daogou.skills.browse.presents import Present, made_up, presents_for, runners_up, total_fen
from daogou.skills.browse.questions import Choice
from daogou.skills.browse.remarks import advice_for
from daogou.skills.browse.results import results
from daogou.skills.consult.fit import fit_of
from daogou.skills.consult.subjects import told_on
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on

_NEEDS_NO_FITTING = {"perfume": "香水不挑肤质和色号", "skincare_set": "套装不用挑色号"}
_OF_ONE_SKIN = ("skin_type", "leaning", "sensitive", "concerns", "benefits", "men")
_WORTH_CONFIRMING = ("skin_type", "sensitive", "benefits", "avoid", "concerns")
_OLDEST_CHILD, _NONE_FOR_A_CHILD = 12, "店里没有标明给儿童用的，成人的不建议送。"
_BUDGETS = Choice("price", [(f"{most}元以内", {"price_max": most}) for most in (100, 200, 300, 500, 1000)])


def advise_gift(turn: Turn, search: Search, page: str) -> Answer | None:
    """None where the shop lacks a brand or a product that he names, or has nothing more that would suit."""
    lacked = [] if "category" in turn.slots else search.missing_keywords
    is_famous = search.missing_keywords and famous_in(turn.reading.text, turn.catalog.lexicon)
    if is_famous or not (search.products or lacked) or turn.slots.get("order") == "newest":
        return None
    if turn.slots.get("age", _OLDEST_CHILD + 1) <= _OLDEST_CHILD:
        search = turn.search(turn.slots | {"keywords": ["儿童"]})
        if search.products and not search.missing_keywords:
            return results(turn, search, search.page(), None)
        return Answer(Reply(_NONE_FOR_A_CHILD, ways_on(turn)), replace(turn.state, shown=[]))
    if lacked:
        turn = turn.at(turn.state.needing(without(turn.slots, "keywords")))
        other = advise_gift(turn, turn.search(turn.slots), page)
        return other and other.led_by(f"店里暂时没有{'、'.join(lacked)}。")
    turn = turn if page == "next" else turn.at(replace(_repriced(turn, page), seen=[]))
    if turn.reading.wants.each and (apiece := _one_for_each(turn, search)):
        return apiece
    act = turn.reading.acts[0]
    asked = [step.label for step in act.kinds if not step.active + step.aim] * ("gifting" in act.subjects)
    if not (found := presents_for(turn, turn.slots, asked * (len(asked) > 1), turn.state.seen)):
        return None
    if page == "dearer" and not (found := [p for p in found if p.price_fen >= range_fen(turn.slots)[0]]):
        return None
    chosen = found[:1] if len(asked) > 1 else made_up(turn, turn.slots, _kept(turn, found[0]) or found[:1])
    others = [each for each in runners_up(found, turn.slots) if each.product.id != chosen[0].product.id]
    shown = chosen if len(chosen) > 1 else [*chosen, *others][:USUALLY_SHOWN]
    advice = _advice(turn, chosen[0], asked)
    lead = advice + _pick(turn, chosen) + _on_what_he_told(turn, chosen[0], is_advised=bool(advice))
    lead += _in_all(turn, chosen, shown)
    return _offered(turn, search, shown, chosen, lead)


def _repriced(turn: Turn, page: str) -> State:
    """Against the one that he was advised to give."""
    state, advised = turn.state, turn.catalog.get(turn.state.focus or "".join(turn.state.shown[:1]))
    if page not in ("cheaper", "dearer") or not advised:
        return state
    price = to_yuan(price_shown_fen(turn.catalog, state, advised))
    bound = {"cheaper_than": price} if page == "cheaper" else {"price_min": int(price) + 1}
    return state.needing(without(state.slots, *PRICE_SLOTS) | bound)


def _kept(turn: Turn, new: Present) -> list[Present]:
    """再搭一样 adds to the one that he has settled on."""
    state, stated = turn.state, turn.reading.wants.stated
    if SEVERAL not in stated.get("recipient", ()) or not turn.catalog.listed(state.focus):
        return []
    hit = turn.search({}).hit(turn.catalog.index.ordinals[state.focus])
    picked = sum(1 << n for n, sku in enumerate(hit.product.skus) if sku.id == state.picks.get(state.focus))
    old = Present(replace(hit, matching=hit.matching & picked))
    is_other = bool(stated.keys() & {"category", "keywords"}) and new.product.id != state.focus
    return [old, *[new] * is_other] if old.skus and (is_other or "category" in turn.slots) else []


def _advice(turn: Turn, first: Present, asked: list[str]) -> str:
    """On what he has just told or asked, where the pick bears it out."""
    rows, text = givings_for(turn.reading.wants.stated), turn.reading.text
    for row in sorted(rows, key=lambda row: (row.sort == "doubt") != bool(turn.state.shown)):
        if row.advice and (not row.kinds or first.is_of(row.kinds)):
            return row.advice
    if len(asked) > 1 and first.is_of(asked):
        return f"都能送，这几样里更建议{first.kind}。"
    if not first.sku or (first.is_of(asked) and asks(text) and "推荐" not in text):
        return note_on("gifting", first.category)
    if asks(text) and (tip := tip_for(text, first.category)):
        return tip.answer
    return "" if turn.state.shown else advice_for(turn)


def _pick(turn: Turn, chosen: list[Present]) -> str:
    first = chosen[0]
    if len(chosen) > 1:
        each = "；".join(map(_described, chosen))
        return f"建议这{len(chosen)}件一起送，共{yuan(total_fen(chosen))}：{each}。"
    why = (
        f"{label_of('lip_color', first.sku.lip_color)}不挑肤色，少有人不合适"
        if first.sku and first.sku.lip_color in SAFE_LIP_COLOURS
        else _NEEDS_NO_FITTING.get(first.category, "")
    )
    lead = "还是送第一款合适" if [first.product.id] == turn.state.shown[:1] else "拿不准就送第一款"
    return f"{lead}：{'，'.join(filter(None, (_described(first), why)))}。"


def _on_what_he_told(turn: Turn, first: Present, *, is_advised: bool) -> str:
    """Where his words leave the pick as it was, its own data answers them."""
    told = only(turn.reading.wants.stated, *_WORTH_CONFIRMING)
    if first.category != "perfume" and (grounds := fit_of(turn, first.product, told).grounds):
        return f"{'，'.join(grounds[:2])}。"
    is_same = [first.product.id] == turn.state.shown[:1] and not is_advised
    return told_on(turn, first.product, ()) if is_same else ""


def _named(present: Present) -> str:
    sku = present.sku if len(present.product.skus) > 1 else None
    return short_name(present.product.name) + (f" {sku_label(sku)}" if sku else "")


def _described(present: Present) -> str:
    parts = _named(present), yuan(present.price_fen), description_of(present.product)
    return "，".join(filter(None, parts))


def _in_all(turn: Turn, chosen: list[Present], shown: list[Present]) -> str:
    if (pieces := int(turn.slots.get("pieces", 0))) < 2:
        return ""
    if EACH_DIFFERENT in turn.slots.get("recipient", ()) and len(chosen) == 1:
        shades = chosen[0].in_other_colours()
        if len(others := (shades if len(shades) >= pieces - 1 else shown[1:])[: pieces - 1]) == pieces - 1:
            total = yuan(total_fen(chosen + others))
            return f"要不重样就再配{'、'.join(map(_named, others))}，{pieces}份共{total}。"
    return f"{pieces}份共{yuan(total_fen(chosen) * pieces)}。"


def _one_for_each(turn: Turn, search: Search) -> Answer | None:
    """Each by her own skin. None if the shop has nothing for one of them."""
    shared = without(turn.slots, *_OF_ONE_SKIN)
    chosen, said = list[Present](), ""
    for who, skin in turn.reading.wants.each.items():
        if not (found := presents_for(turn, shared | skin, seen=[each.product.id for each in chosen])):
            return None
        hers = made_up(turn, shared | skin, found[:1])[: MOST_SHOWN // len(turn.reading.wants.each) or 1]
        about = "".join(
            f"（{ground}）" for ground in fit_of(turn, hers[0].product, without(skin, "men")).backed
        )
        said += f"{who}{about}：{'加'.join(map(_named, hers))}，{yuan(total_fen(hers))}。"
        chosen += hers
    shown = list({each.product.id: each for each in chosen}.values())
    turn = turn.at(turn.state.needing(shared))
    return _offered(turn, search, shown, chosen, f"{said}一共{yuan(total_fen(chosen))}。")


def _offered(turn: Turn, search: Search, shown: list[Present], chosen: list[Present], lead: str) -> Answer:
    """He cannot be expected to know her skin or her taste, so he is asked only what he would spend."""
    is_open = not (has_budget(turn.slots) or turn.state.shown)
    hits = [replace(p.hit, unknown=[need for need in p.hit.unknown if need.slot != "men"]) for p in shown]
    answer = results(turn, search, hits, _BUDGETS if is_open else None, lead)
    first, *others = chosen
    buy = buy_button(first.product, first.sku, "就送第一款")
    if others and isinstance(buy.tap, Purchase) and not any(each.product.page_path for each in chosen):
        also = [Also(product_id=p.product.id, sku_id=(p.sku or p.skus[0]).id, quantity=1) for p in others]
        buy = Button("全部加入购物车", buy.tap.but(also=also, into_cart=True))
    state = answer.state.picking({each.product.id: each.sku.id for each in shown if each.sku})
    reply = replace(answer.reply, buttons=[buy, *answer.reply.buttons])
    return Answer(reply, state.focusing("" if others else first.product.id))
