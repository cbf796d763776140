"""Reads a message with no model: her health first, then what she asks for, wants and points at."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from daogou.language import pointers
from daogou.language.acts import act_of
from daogou.language.counter.gifts import asked_by_a_giver
from daogou.language.counter.provisos import with_provisos
from daogou.language.counter.requests import Request, request_in
from daogou.language.counter.settled import has_chosen, insists, is_settled
from daogou.language.health.actives import actives_in, asks_about_pair, may_pair
from daogou.language.health.concerns import Health
from daogou.language.health.triage import read_health
from daogou.language.intent.choice import Verdict, are_strange, choose_intent
from daogou.language.intent.evidence import AFTER_SALES
from daogou.language.intent.fallback import with_fallback
from daogou.language.intent.features import is_listing, wishes
from daogou.language.intent.pointed import pointed_request
from daogou.language.intent.questions import asks
from daogou.language.intent.requests import particular_request
from daogou.language.lexicon.scanner import Lexicon
from daogou.language.lexicon.vocabulary import CATEGORIES, Intent
from daogou.language.parser.dismissals import clauses_of
from daogou.language.parser.message import MAX_CHARACTERS, Message, Spot, parse, with_names
from daogou.language.parser.stances import NEEDS
from daogou.language.parser.tags import Tag
from daogou.language.reading import Act, Context, Reading, Wants
from daogou.language.wants.needs import gather_needs
from daogou.language.wants.recipient import take_recipient

_OF_A_NAME: tuple[Tag, ...] = ("brands", "line", "keywords", "finish", "coverage", "ingredient")
_HER_SKIN = ("skin_type", "sensitive", "undertone", "depth")
_OF_A_SHADE = ("tastes", "season", "age", "lip_color", "finish")
# Words that open a second request, and the requests that can be served in one turn.
_JOINTS = ("再", "顺便", "另外", "然后", "还有就是", "对了", "同时", "还想", "还要", "顺带")
_COMBINABLE = ("search", "detail", "compare", "faq", "advice", *AFTER_SALES)
# The last are for 忘掉我的肤质, which is read with her other requests for a write.
_OF_TRADE = (
    "收货", "付", "转账", "钱", "到了", "到啦", "到咯", "拿到", "取到", "退", "换货", "调个", "换新",
    "单", "地址", "寄", "发货", "快递", "取消", "撤", "包裹",
    "无理由", "驿站", "查件", "扣款", "账", "我的", "几时", "肤质", "档案", "偏好", "喜好", "画像",
    "忘", "记", "存", "删", "清除", "清空", "注销",
)  # fmt: skip
_BROWSING = ("search", "more", "cheaper", "detail", "compare")
_OF_THE_COUNTER = ("dearer", "routine", "alike", "decide", "why", "original", "watch", "unwatch")
_CHOOSES = ("哪个", "区别", "还是")
_MAX_PARTS, _A_STORY = 3, 4


def read(text: str, context: Context, lexicon: Lexicon, intent: Intent | None = None) -> Reading:
    """The best guess at any text, or its reading as an `intent` that the model or a tap has settled."""
    message, health, reading = _by_names(_parsed(text, context, lexicon), context, lexicon, intent)
    if reading.intent in ("human", "return"):
        health = read_health(message, complaining=True)
    elif health.concerns and reading.intent == "out_of_scope" and not intent and wishes(message):
        # A drug or an ailment made it look like a doctor's question.
        reading = _single(message, context, "search")
    trade = None
    may_trade = not reading.is_no_errand or (reading.intent == "buy" and not reading.wants.routine)
    is_trading = context.trading or (may_trade and _trades(text, message, reading))
    if is_trading or ((may_trade or context.is_browsing) and _may_be_an_errand(message, reading)):
        reading = reading if is_trading else replace(reading, is_no_errand=False)
        from daogou.language.trade import Trade  # A cold start that only browses does not pay for it.

        trade = Trade(text, message, context, lexicon)
        trade = trade if is_trading or trade.errand or trade.command or trade.buys else None
    leftovers = pointers.leftovers(message, reading)
    # A word left over may be a need, or the question itself. Of a purchase or an order, `Trade` judges.
    is_judged = reading.intent in _BROWSING and not (intent or trade or message.named)
    is_judged = is_judged and not (reading.acts[0].topic in _OF_THE_COUNTER or reading.acts[0].subjects)
    is_partial = is_judged and are_strange(leftovers) and not is_listing(message)
    is_hers = health.concerns and any(token.tags.get("person") == "self" for token in message.tokens)
    return replace(
        reading,
        sure=reading.sure and not is_partial,
        wants=_heeding(health, reading.wants) if reading.intent == "search" or is_hers else reading.wants,
        health=health,
        suspects_fraud=message.hints_at("fraud"),
        leftovers=leftovers,
        has_code=pointers.has_code(message),
        clauses=clauses_of(message.text) if context.trading else (),
        trade=trade,
        text=text,
    )


def _parsed(text: str, context: Context, lexicon: Lexicon) -> Message:
    if not (message := parse(text, context, lexicon)).has("unknown"):
        return message
    from daogou.language.parser.dialects import in_mandarin  # Plain words do not pay for it.

    mandarin = in_mandarin(text[:MAX_CHARACTERS])
    return message if text.startswith(mandarin) else parse(mandarin, context, lexicon)


def _by_names(
    plain: Message, context: Context, lexicon: Lexicon, intent: Intent | None
) -> tuple[Message, Health, Reading]:
    """With the shop's products as single words, if she does speak of them as such."""
    health = read_health(plain, complaining=context.trading == "reason")
    if spots := context.spot_names(plain) if context.spot_names else ():
        named, untitled = with_names(plain, spots, context, lexicon), health
        # 孕妇 and 红肿 may be words of a pasted title. What hurt her is found by all that she calls it.
        if health.concerns and all(spot.is_title for spot in spots) and not named.hints_at("used"):
            untitled = read_health(named, complaining=context.trading == "reason")
        if not untitled.blames_product:
            reading = _whole(named, context, lexicon, intent)
            if _is_of_products(reading, spots, context):
                return named, untitled, reading
            health = untitled
    for token in plain.tokens:
        # The name of what hurt her states no need.
        if token.start < health.culprit.end and token.stance == "wanted" and token.has(*_OF_A_NAME):
            token.stance = "passing"
    return plain, health, _whole(plain, context, lexicon, intent)


def _is_of_products(reading: Reading, spots: Sequence[Spot], context: Context) -> bool:
    """Rather than of a kind of product, or of an order, whose lines are told apart by their words."""
    if reading.intent in pointers.ABOUT_PRODUCTS or (reading.wants.routine and reading.wants.routine.pointed):
        return True
    if reading.intent in AFTER_SALES or (context.trading and reading.intent != "search"):
        return False
    # Beside her needs, part of a name describes a kind: 干皮，200以内的清洁泥膜.
    has_needs = reading.intent == "search" and reading.wants.stated.keys() - {"category", "subtype"}
    return any(spot.is_certain for spot in spots) and (not has_needs or any(spot.is_title for spot in spots))


def _whole(message: Message, context: Context, lexicon: Lexicon, intent: Intent | None) -> Reading:
    return (None if intent else _compound(message, context, lexicon)) or _single(message, context, intent)


def _heeding(health: Health, wants: Wants) -> Wants:
    """What she must avoid is a need, however she put it."""
    if "pregnancy" in health.concerns and "pregnancy" not in wants.withdrawn:
        wants.stated["pregnancy"] = True
    if "retinoid" in health.concerns:
        wants.add("avoid", "retinol")
        wants.add("avoid", "acids")
        for drug in [
            word for word in wants.stated.get("keywords", ()) if actives_in(word)[:1] == ("维A酸类药",)
        ]:
            wants.withdraw("keywords", drug)
    return wants


def _trades(text: str, message: Message, reading: Reading) -> bool:
    """A phone, a count of things or a word of buying or of orders, whatever the message was taken for."""
    if any(act.intent in ("buy", *AFTER_SALES) for act in reading.acts):
        return True
    has_phone = sum(map(str.isdigit, message.text)) >= 7
    hinted = message.hints_at(
        "buy", "order", "refund", "cancel", "received", "parcel", "address", "shipped", "urge", "defect"
    )
    # The 一款 of 推荐一款防晒 counts nothing.
    only_seeks = reading.intent == "search" and not message.has(
        "position", "named", "unknown", "code", "shade"
    )
    counts = message.has("count") or (message.has("one") and not only_seeks)
    return has_phone or hinted or counts or any(word in text or word in message.text for word in _OF_TRADE)


def _may_be_an_errand(message: Message, reading: Reading) -> bool:
    """In words that no list holds: 口红还没信儿. Within a story, a plain one outweighs any other reading."""
    is_read = reading.sure and (reading.acts[0].topic or reading.wants.stated or message.has("position"))
    is_read = is_read and reading.intent in _BROWSING and not (message.named or reading.is_no_errand)
    strange = sum(len(token.text) for token in message.tokens if token.has("unknown"))
    if strange < (_A_STORY if is_read else 1):
        return False
    from daogou.language.errands import OF_ORDERS, hear, with_goods_masked  # Plain words do not pay for it.

    hearing = hear(with_goods_masked(message))
    is_rivalled = is_read or reading.is_no_errand
    return hearing.is_clearly(*OF_ORDERS, "forget") if is_rivalled else hearing.errand != "none"


def _single(message: Message, context: Context, intent: Intent | None = None) -> Reading:
    said = gather_needs(message.tokens, context)
    request = _request(message, said, context, intent)
    # 在用A醇，再配个洁面和面霜 asks for a routine that goes with it.
    refuses = "avoid" in said.stated and not asks(message.text)
    chooses = refuses or any(word in message.text for word in _CHOOSES)
    if not (intent or said.routine or chooses) and (pair := _pairing(message)):
        act = replace(
            pair.acts[0], kinds=request.kinds, recalls=request.recalls, may_recall=request.may_recall
        )
        return replace(pair, acts=(act,), wants=_wants_of(act, message, said, context))
    verdict = request.verdict
    restarts = verdict.intent == "reset" or (verdict.intent == "search" and "reset" in message.hints)
    if restarts and intent != "reset" and "category" in said.stated:  # 重新开始，我想买口红
        verdict, said.restarts = Verdict("search", verdict.sure, topic=verdict.topic), True
    act = act_of(replace(request, verdict=verdict), message, said, context)
    wants = replace(_wants_of(act, message, said, context), is_confided=said.is_confided)
    sure, guesses = verdict.sure, verdict.guesses
    if act.intent == "search":
        sure = sure and not wants.doubts and (bool(wants.implied) or not _has_unread_clause(message))
    if not wants.stated and (name := _guessed_name(act, request, message, context)):
        act = replace(act, pointer=replace(act.pointer, names=(name,)))
        if intent == "search":  # She tapped 找商品, so these words are what to look for.
            wants.stated["keywords"] = name.split()
        sure, guesses = False, guesses or tuple(dict.fromkeys((act.intent, "search")))
    if intent:
        return Reading((act,), wants)
    return Reading((act,), wants, sure, guesses, is_no_errand=request.is_no_errand)


def _request(message: Message, wants: Wants, context: Context, intent: Intent | None) -> Request:
    """By the form of her words, else by the general classifier, and then as the counter hears it."""
    verdict = particular_request(message, wants, context) or pointed_request(message, wants, context)
    if intent and not (verdict and verdict.intent == intent):
        verdict = Verdict(intent, sure=True)
    verdict = verdict or choose_intent(message, wants, context)
    general = with_fallback(message, verdict, context)
    if intent or is_settled(message, general, context):
        request = Request(verdict if intent else general, is_no_errand=insists(message, general))
    else:
        request = request_in(message, wants, context, general)
        if has_chosen(request.verdict, general, message):
            request = replace(request, verdict=general)
        request = with_provisos(message, wants, context, request)
    take_recipient(message, wants, context)
    return request if intent else asked_by_a_giver(message, wants, context, request)


def _guessed_name(act: Act, request: Request, message: Message, context: Context) -> str:
    """Where nothing else explains her words, they may name a product."""
    pointer = act.pointer
    is_explained = act.topic in _OF_THE_COUNTER or pointer.names or pointer.option or pointer.mark
    is_a_remark = request.is_no_errand and context.shown and not message.has("ask")
    is_of_the_cards = is_a_remark or (request.subjects and context.scene != "open")
    is_vague = act.intent in ("out_of_scope", "search", "detail") and not (is_explained or is_of_the_cards)
    return pointers.possible_name(message) if is_vague else ""


def _pairing(message: Message) -> Reading | None:
    """维C和A醇能一起用吗, or the same of a product that she points at."""
    if not may_pair(message):
        return None
    pointer = pointers.pointer_of(message, "detail")
    named = () if pointer.positions or pointer.refers_back else pointer.names
    products = len(pointer.positions or named) or int(pointer.refers_back)
    if not asks_about_pair(message, products=products):
        return None
    act = Act("detail" if products else "advice", "pairing", replace(pointer, names=named))
    return Reading((act,), actives=actives_in(message.text))


def _wants_of(act: Act, message: Message, said: Wants, context: Context) -> Wants:
    """Her intent decides how much of what she said is a need."""
    intent, kinds = (
        act.intent,
        [spot.category for spot in message.named.values() if spot.category in CATEGORIES],
    )
    if kinds and intent in ("search", "cheaper") and not (message.has("beside") or said.routine):
        said.stated.setdefault("category", kinds[0])
    if act.topic == "decide" or said.routine:
        return said
    if intent == "search" and act.topic != "dearer":
        for word in () if act.topic in ("arrivals", "alike") else pointers.title_words(message):
            said.add("keywords", word)
        return said
    if intent == "more":
        return replace(said, doubts=[])
    if intent in ("cheaper", "search"):
        unpriced = {slot: value for slot, value in said.stated.items() if not slot.startswith("price")}
        return replace(said, stated=unpriced, doubts=[])
    if intent == "shade_match":
        # With no product in view she is shown some first, which her other wishes choose.
        kept = (*_HER_SKIN, "gift", *_OF_A_SHADE * (not (context.shown or act.pointer.names)))
        stated = {slot: value for slot, value in said.stated.items() if slot in kept}
        withdrawn = {slot: values for slot, values in said.withdrawn.items() if slot in ("depth", "gift")}
        return Wants(stated, withdrawn, new_person=said.new_person or "gift" in stated.keys() - context.slots)
    if intent in (*pointers.ABOUT_PRODUCTS, "advice") and "gift" not in said.stated:
        # 第二个适合干皮吗 does not undo her 油皮, and 自然色有货吗 says nothing of her.
        is_hers = any(t.tags.get("person") == "self" for t in message.tokens)
        asked_only = (
            () if is_hers else (*context.slots, *("depth", "undertone") * (act.topic != "suitability"))
        )
        return Wants(
            {slot: said.stated[slot] for slot in _HER_SKIN if slot in said.stated.keys() - asked_only}
        )
    return Wants()


def _has_unread_clause(message: Message) -> bool:
    """Whether she describes her face or her makeup in words that gave no need: 脸像刚出锅的馒头."""
    if not message.has("unknown") or not message.has("about", "beauty"):
        return False
    for _, clause in groupby(message.tokens, key=lambda token: token.clause):
        words = list(clause)
        describes = any(word.has("beauty") or word.tags.get("about") == "skin" for word in words)
        unread = sum(len(word.text) for word in words if "unknown" in word.tags)
        if describes and unread > 2 and not any(word.has(*NEEDS) for word in words):
            return True
    return False


def _compound(message: Message, context: Context, lexicon: Lexicon) -> Reading | None:
    """先看看我的订单，再推荐个防晒."""
    if not message.hints_at("order", "parcel", "shipped", "address", "cancel", "refund", "faq"):
        return None
    cuts = [token.start for token in message.tokens if token.text in _JOINTS and token.start >= 3]
    if not cuts:
        return None
    edges = [0, *cuts[: _MAX_PARTS - 1], len(message.text)]
    texts = [message.text[start:end] for start, end in pairwise(edges)]
    pieces = [parse(text, context, lexicon) for text in texts if len(text) > 3]
    # 快递收到了 reports, and asks for nothing.
    parts = [_single(piece, context) for piece in pieces if piece.has("ask") or not piece.has("kept")]
    parts = [p for p in parts if p.intent in _COMBINABLE and (p.intent != "search" or p.wants.stated)]
    acts: dict[Intent, Act] = {}
    wants = Wants()
    for part in parts:
        wants.stated |= part.wants.stated
        wants.withdrawn |= part.wants.withdrawn
        if part.sure:
            acts.setdefault(part.intent, part.acts[0])
    if len(acts) < 2 or acts.keys() <= set(AFTER_SALES):
        return None
    actives = tuple(active for part in parts for active in part.actives)
    tangled = any(part.intent not in acts for part in parts)
    return Reading(tuple(acts.values()), wants, tangled=tangled, actives=actives)
