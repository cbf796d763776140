"""Whoever knows little of her taste needs one thing to take, down to its shade, and a word on why."""

from dataclasses import replace
from math import inf

from daogou.catalog.search.gifts import SAFE_LIP_COLOURS, has_budget, range_fen
from daogou.catalog.search.matches import USUALLY_SHOWN, Search
from daogou.catalog.search.needs import PRICE_SLOTS
from daogou.conversation.reply import Reply
from daogou.display.cards import buy_button
from daogou.display.facts import description_of, sku_label
from daogou.display.text import short_name, yuan
from daogou.language.intent.questions import asks
from daogou.language.knowledge.famous import famous_in
from daogou.language.knowledge.gifts import EACH_DIFFERENT, SEVERAL, givings_for, needs_told
from daogou.language.knowledge.notes import note_on
from daogou.language.lexicon.vocabulary import label_of, without
from daogou.money import to_yuan
from daogou.resolver.products import price_shown_fen
from daogou.skills.browse.presents import Present, for_the_first, made_up, presents_for, total_fen
from daogou.skills.browse.questions import usual_budgets
from daogou.skills.browse.remarks import unsaid
from daogou.skills.browse.results import results
from daogou.skills.consult.fit import fit_of
from daogou.skills.consult.passages import review
from daogou.skills.consult.subjects import told_on
from daogou.skills.consult.together import together
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on

_NEEDS_NO_FITTING = {"perfume": "香水不挑肤质和色号。", "skincare_set": "套装不用挑色号。"}
_OF_ONE_SKIN = ("skin_type", "leaning", "sensitive", "concerns", "benefits", "men")
_OLDEST_CHILD, _NONE_FOR_A_CHILD = 12, "店里没有标明给儿童用的，成人的不建议送。"
_FEWER_POINTS, _LESS_USUAL = 2, 4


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
    state, advised = turn.state, turn.catalog.get(turn.state.focus or "".join(turn.state.shown[:1]))
    if advised and page in ("cheaper", "dearer"):
        price = to_yuan(price_shown_fen(turn.catalog, state, advised))
        bound = {"cheaper_than": price} if page == "cheaper" else {"price_min": int(price) + 1}
        state = state.needing(without(state.slots, *PRICE_SLOTS) | bound)
    turn = turn if page == "next" else turn.at(replace(state, seen=[]))
    return _advised(turn, search, page)


def _advised(turn: Turn, search: Search, page: str) -> Answer | None:
    if turn.reading.wants.each and (apiece := _one_for_each(turn, search)):
        return apiece
    act, slots = turn.reading.acts[0], turn.slots
    asked = [step.label for step in act.kinds if not step.active + step.aim] * ("gifting" in act.subjects)
    found = presents_for(turn, for_the_first(slots), asked * (len(asked) > 1), turn.state.seen)
    found = found or presents_for(turn, slots, seen=turn.state.seen)
    if not (found := [p for p in found if page != "dearer" or p.price_fen >= range_fen(slots)[0]]):
        return None
    first, *others = chosen = _chosen(turn, found)
    shown = chosen if others else _with_runners_up(first, found)
    lead = _advice(turn, chosen, asked) + _pick(turn, chosen)
    if (pieces := int(slots.get("pieces", 1))) > 1 and not chosen[-1].nth:
        lead += f"{pieces}份共{yuan(total_fen(chosen) * pieces)}。"
    return _offered(turn, search, shown, chosen, lead)


def _with_runners_up(first: Present, found: list[Present]) -> list[Present]:
    """Those nearly as good, the best of each kind before a second of any."""
    is_against, points, cost = found[0].rank
    worst = (is_against, points + _FEWER_POINTS * (1 if first.kind else 2))
    near = [p for p in found if p.rank[:2] <= worst and (p.rank[2] < cost + _LESS_USUAL or not p.kind)]
    near = [p for p in near if p.product != first.product and len(p.hit.unknown) <= len(first.hit.unknown)]
    near.insert(0, first)
    kinds = [each.kind for each in near]
    return sorted(near, key=lambda each: kinds[: near.index(each)].count(each.kind))[:USUALLY_SHOWN]


def _chosen(turn: Turn, found: list[Present]) -> list[Present]:
    """再搭一样 adds to the one that he has settled on, while that leaves room in his budget."""
    state, stated, new = turn.state, turn.reading.wants.stated, found[0]
    if EACH_DIFFERENT in turn.slots.get("recipient", ()):
        count = min(int(turn.slots.get("pieces", 1)) or 1, USUALLY_SHOWN)
        return [replace(each, nth=n) for n, each in enumerate(found[:count])]
    if SEVERAL not in stated.get("recipient", ()) or not turn.catalog.listed(state.focus):
        return made_up(turn, turn.slots, new)
    hit = turn.search({}).hit(turn.catalog.index.ordinals[state.focus])
    picked = sum(1 << n for n, sku in enumerate(hit.product.skus) if sku.id == state.picks.get(state.focus))
    old = Present(replace(hit, matching=hit.matching & picked))
    is_other = bool(stated.keys() & {"category", "keywords"}) and new.product.id != state.focus
    kept = [old, *[new] * is_other]
    is_kept = old.skus and (is_other or "category" in turn.slots)
    if not (is_kept and to_yuan(total_fen(kept)) < turn.slots.get("price_max", inf)):
        return made_up(turn, turn.slots, new)
    return kept if is_other else made_up(turn, turn.slots, old)


def _advice(turn: Turn, chosen: list[Present], asked: list[str]) -> str:
    """On what he has just told or asked, where the pick bears it out."""
    first, text, stated = chosen[0], turn.reading.text, turn.reading.wants.stated
    if not first.sku or (first.is_of(asked) and asks(text) and "推荐" not in text and not asked[1:]):
        return unsaid(turn, note_on("gifting", first.product.category))
    rows = sorted(givings_for(stated), key=lambda row: (row.sort == "doubt") != bool(turn.state.shown))
    apt = [row.advice for row in rows if any(each.serves(row) for each in chosen)]
    weighed = f"都能送，这几样里更建议{first.kind}。" * (len(asked) > 1 and first.is_of(asked))
    advice = [*filter(None, (weighed, *apt)), ""]
    return advice[0] if asks(text) and "pieces" not in stated else unsaid(turn, *advice)


def _pick(turn: Turn, chosen: list[Present]) -> str:
    """The same one again is said to suit only on grounds that answer what he has just told."""
    first, stated = chosen[0], turn.reading.wants.stated
    fit = fit_of(turn, first.product, needs_told(stated))
    liked = filter(None, (first.says(row.liked) for row in givings_for(stated) if row.is_told))
    why = "，".join(fit.grounds[:2] or [*liked][:1]).replace("，资料标注", "、")
    lacking = "".join(f"它的资料没有写“{taste}”。" for taste in fit.open if taste in stated.get("tastes", ()))
    why = why and f"{why}。"
    if len(chosen) > 1:
        each = "；".join(unsaid(turn, _priced(each, in_full=True)) or _priced(each) for each in chosen)
        return f"建议这{len(chosen)}件一起送，共{yuan(total_fen(chosen))}：{each}。{why}"
    safe = _NEEDS_NO_FITTING.get(first.product.category, "")
    if first.sku and first.sku.lip_color in SAFE_LIP_COLOURS:
        safe = f"{label_of('lip_color', first.sku.lip_color)}不挑肤色，少有人不合适。"
    if [first.product.id] != turn.state.shown[:1]:
        lead = "按您说的，改送" if turn.state.shown and stated else "拿不准就送"
        return f"{lead}第一款：{_priced(first, in_full=True)}。{why or lacking or safe}"
    is_within = "，在预算内" * ("price_max" in stated and has_budget(turn.slots))
    if why:
        return f"还是{_priced(first)}{is_within}：{why}"
    more = (each for each in (safe, review(first.product)) if unsaid(turn, each))
    about = lacking or told_on(turn, first.product, ()) or next(more, "")
    return f"就送{unsaid(turn, _priced(first, in_full=True)) or _priced(first)}{is_within}。{about}"


def _priced(present: Present, *, in_full: bool = False) -> str:
    option = f" {sku_label(present.sku)}" if present.sku and present.product.skus[1:] else ""
    about = description_of(present.product) * in_full
    return f"{short_name(present.product.name)}{option}，{yuan(present.price_fen)}，{about}".rstrip("，")


def _one_for_each(turn: Turn, search: Search) -> Answer | None:
    """Each by her own skin. None if the shop has nothing for one of them."""
    shared = without(turn.slots, *_OF_ONE_SKIN)
    chosen, said = list[Present](), ""
    for who, skin in turn.reading.wants.each.items():
        if not (found := presents_for(turn, shared | skin, seen=[each.product.id for each in chosen])):
            return None
        about = "".join(f"（{need}）" for need in fit_of(turn, found[0].product, without(skin, "men")).backed)
        said += f"{who}{about}：{_priced(found[0])}。"
        chosen.append(found[0])
    turn = turn.at(turn.state.needing(shared))
    return _offered(turn, search, chosen, chosen, f"{said}一共{yuan(total_fen(chosen))}。")


def _offered(turn: Turn, search: Search, shown: list[Present], chosen: list[Present], lead: str) -> Answer:
    """He cannot be expected to know her skin or her taste, so he is asked only what he would spend."""
    is_open = not (has_budget(turn.slots) or turn.state.shown)
    hits = [replace(p.hit, unknown=[need for need in p.hit.unknown if need.slot != "men"]) for p in shown]
    answer = results(turn, search, hits, usual_budgets() if is_open else None, lead)
    first, *others = chosen
    buy = buy_button(first.product, first.sku, "就送第一款")
    if others:
        buy = together(turn, [(p.product, p.sku or p.skus[0]) for p in chosen], "").reply.buttons[0]
    state = answer.state.picking({each.product.id: each.sku.id for each in shown if each.sku})
    reply = replace(answer.reply, buttons=[buy, *answer.reply.buttons])
    return Answer(reply, state.focusing("" if others else first.product.id))
