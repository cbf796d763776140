"""What a message points at: products shown or named, a shade, a quantity, an order."""

import re
from collections.abc import Sequence

from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import Intent
from daogou.language.parser.message import Message, signed_places
from daogou.language.parser.tags import Position, Tag
from daogou.language.parser.tokens import Token, at, skip, tagged
from daogou.language.reading import Mark, Pointer, Reading
from daogou.language.wants.needs import has_changed_colour

ABOUT_PRODUCTS: tuple[Intent, ...] = ("detail", "compare", "shade_match", "buy")
_ABOUT_ORDERS: tuple[Intent, ...] = ("order_status", "change_address", "cancel_order", "return", "human")
_ASKS_FOR_GOODS = {"aspect", "seek", "describe", "shop"}
_MAX_NAME_CHARACTERS = 8
_MAX_NAMES = 4
_MAX_NAME_WORDS = 6
_MAX_WORD_CHARACTERS = 12
_MAX_SHOWN = 5
_MOST_SHADES = 300
_MAX_QUANTITY = 9999
_MIN_ORDER_NO_CHARACTERS = 6
_OF_AN_OPTION: tuple[Tag, ...] = ("code", "shade", "lip_color", "depth", "undertone")
_ALL = re.compile("都|均|以上|全部|每|各自?|分别|所有|[挨逐]个|几[个款样支瓶]|这一?批|里面|[里中]有")
_JUST_NOW = ("刚才", "刚刚", "方才", "刚")
_UNITS = {"毫升": "ml", "克": "g"}
_EARLIER = re.compile(
    "(刚才|刚刚|方才|刚|之前|先前|原来|原先|前[面头]|最?开始|(?<![往再])上一(?!个?[台档])|前一)"
    "(?:[^,。 ]{0,6}?(?:那|内个)|[个款瓶支]|的(?:$|[,吧呢])|.{0,3}[看说聊问讲提绍论]过?的)"
)
_SIZE = re.compile(r"(?<![0-9.])([0-9]{1,4}(?:\.[0-9]{1,2})?) ?(ml|毫升|g|克)")
_THAT_ONE = re.compile(
    "[那这]|内个|有个|它|其中|[问说]的是|写着|[lg升克]装?的(?:好|怎|咋|是|多少|如何|呢|有|含|适)"
    "|^(?!.*有没有)(?=.*[lg升克]装?的).*(?:[看瞧瞅讲说]|介绍|打开|了解)"
)
_RETURNS = re.compile("还是|回|再看|算了")
_PRICED = re.compile(
    r"(?<![0-9a-z第])([1-9][0-9]{1,4}(?:\.[0-9]{1,2})?) ?(?:元|块钱?)?装?的? ?[那这]一?[个款瓶支盒罐]"
)


def pointer_of(message: Message, intent: Intent) -> Pointer:
    """A bare figure or an unknown word points at something only where her intent needs it to."""
    if intent not in (*ABOUT_PRODUCTS, *_ABOUT_ORDERS):
        stances = {t.tags["named"]: t.stance for _, t in tagged(message.tokens, {"named"})}
        ids = {name: spot.ids for name, spot in message.named.items()}
        return Pointer(
            positions(message, bare_numbers=False),
            message.has("this", "these"),
            known={name: ids[name] for name in stances if intent != "search" or stances[name] == "wanted"},
            refused=tuple(id for name in stances if stances[name] == "rejected" for id in ids[name]),
        )
    names, worn = product_names(message), ""
    if intent == "shade_match":
        worn, names = worn_shade(message, names)
    return Pointer(
        positions(message, bare_numbers=(intent == "compare" and not names) or len(message.tokens) == 1),
        message.has("this", "these"),
        tuple(filter(None, map(spell, names))),
        "" if has_changed_colour(message.tokens) else worn,
        "" if worn else shade(message),
        quantity(message) if intent == "buy" else None,
        order_number(message) if intent in _ABOUT_ORDERS else "",
        {name: spot.ids for name, spot in message.named.items()},
        (),
        next((token.tags["category"] for token in message.tokens if "head" in token.tags), ""),
        singles_out(message),
        _option(message),
    )


def things_in(message: Message) -> list[Token]:
    """The positions and the shop's own products that she speaks of, other than in passing."""
    return [t for _, t in tagged(message.tokens, {"position", "named"}) if t.stance in ("wanted", "rejected")]


def shade_in_view(message: Message, shades: Sequence[str]) -> str:
    """The one of the open product's shades whose code and name, or whose name, she gives."""
    text = message.text.replace(" ", "")
    labels = [(normalise(shade), shade) for shade in shades[:_MOST_SHADES]]
    whole = [shade for label, shade in labels if len(label) > 2 and label.replace(" ", "") in text]
    named = [shade for label, shade in labels if len(name := label.partition(" ")[2]) > 1 and name in text]
    return max(whole, key=len) if whole else named[0] if len(named) == 1 else ""


def says_all(message: Message) -> bool:
    return bool(_ALL.search(message.text))


def singles_out(message: Message) -> Mark | None:
    """30ml那个, 189的那款, 还是刚才那个."""
    if (size := _SIZE.search(message.text)) and _THAT_ONE.search(message.text):
        return Mark("size", size[1] + _UNITS.get(size[2], size[2]))
    if back := _EARLIER.search(message.text):
        return Mark("earlier", "other" if _RETURNS.search(message.text) or back[1] not in _JUST_NOW else "")
    return Mark("price", priced[1]) if (priced := _PRICED.search(message.text)) else None


def _option(message: Message) -> str:
    """From her first word that could be of a shade or a size, to her last."""
    signed = signed_places(message.signs)
    words = [
        token
        for token in message.tokens
        if token.stance == "wanted"
        and not token.has("count", "age")
        and (token.has(*_OF_AN_OPTION) or _is_bare_shade(token) or _is_strange(token, signed))
    ]
    is_likely = any(not token.has("unknown") for token in words) or len(words) == 1
    return message.text[words[0].start : words[-1].start + len(words[-1].text)] if is_likely else ""


def _is_strange(token: Token, signed: set[int]) -> bool:
    return "unknown" in token.tags and len(token.text) > 1 and token.start not in signed


def points(message: Message) -> bool:
    """Whether she points at a product. 那个 alone does not: it is as often a pause in dictation."""
    return message.has("position", "these") or (
        message.has("this")
        and any("this" in token.tags and "filler" not in token.tags for token in message.tokens)
    )


def positions(message: Message, *, bare_numbers: bool) -> tuple[Position, ...]:
    """`bare_numbers` also takes the 1 and 3 of 1和3哪个好."""
    found: list[Position] = []
    tokens = message.tokens
    passed_over = _passed_over(message)
    for index, token in enumerate(tokens):
        if token in passed_over:
            continue
        if token.tags.get("position") == "middle":
            found.append("middle")
        elif "position" in token.tags:
            found += map(int, token.tags["position"].split(","))
        elif (
            bare_numbers
            and _is_small_number(token)
            and not at(tokens, index + 1).has("word")
            and "count" not in token.tags
        ):
            found.append(int(token.span[0]) - 1)
        elif bare_numbers and token.text == "一" and at(tokens, index + 1).has("and"):
            found.append(0)
    return tuple(dict.fromkeys(found))


def _passed_over(message: Message) -> list[Token]:
    """不要第一个，要第二个 points at the second alone."""
    pointing = [token for _, token in tagged(message.tokens, {"position", "brands", "line"})]
    rejected = [token for token in pointing if token.stance == "rejected"]
    return rejected if len(rejected) < len(pointing) else []


def _is_small_number(token: Token) -> bool:
    return "number" in token.tags and len(token.text) == 1 and 1 <= token.span[0] <= _MAX_SHOWN


def product_names(message: Message) -> list[list[Token]]:
    """Runs of words that begin with a brand or a nickname, or that lead up to a category."""
    names: list[list[Token]] = []
    run: list[Token] = []
    signed = {sign.start for sign in message.signs}
    passed_over = _passed_over(message)
    for token in [*message.tokens, at([], 0)]:
        ended = bool(run) and (
            token.has("brands", "named")
            or ("named" in run[-1].tags and not token.has("code", "shade", "number"))
            or ("category" in run[-1].tags and not token.has("line", "code", "shade", "category"))
        )
        part_of_name = _may_name(token) and not (token.start in signed and "unknown" in token.tags)
        passable = token.has("de", "space") or token.text in ("家", "那个", "那款", "这款")
        if ended or not (part_of_name or passable):
            if any(word.has("brands", "line") for word in run) or _is_titled(run):
                names.append(run[:_MAX_NAME_WORDS])
            run = []
        if part_of_name and (run or not token.has("number")) and token not in passed_over:
            if token.has("brands", "line") and all("unknown" in word.tags for word in run):
                run = []
            run.append(token)
    return names[:_MAX_NAMES]


def _may_name(token: Token) -> bool:
    if token.has("unknown", "code", "number"):
        return len(token.text) <= _MAX_WORD_CHARACTERS and not token.has("count", "age")
    return token.has("brands", "line", "category", "keywords", "benefits", "finish", "coverage", "ingredient")


def _is_titled(run: list[Token]) -> bool:
    return (
        len(run) > 1
        and "category" in run[-1].tags
        and len(run[0].text) > 1
        and run[0].has("unknown", "keywords")
    )


def spell(name: list[Token], *, with_shade: bool = False) -> str:
    """The brand as the catalog spells it, then the words. Stray single characters are left out."""
    if name and "named" in name[0].tags:
        return name[0].tags["named"]
    words = [
        token.tags.get("brands", token.text)
        for token in name
        if (with_shade or not _is_shade(token)) and (len(token.text) > 1 or not token.has("unknown"))
    ]
    return " ".join(words)


def _is_shade(token: Token) -> bool:
    if "code" in token.tags:
        return len(token.text) < _MIN_ORDER_NO_CHARACTERS and not token.text.endswith(("ml", "g"))
    return "shade" in token.tags


def shade(message: Message) -> str:
    """The last shade code or colour that she names."""
    for token in reversed(message.tokens):
        if token.stance == "wanted" and (_is_shade(token) or "lip_color" in token.tags):
            return token.text
        is_named = token.text.endswith(("色", "象牙白", "瓷白")) and "肤" not in token.text
        if token.stance == "wanted" and "depth" in token.tags and is_named:
            return token.text
    return ""


def worn_shade(message: Message, names: list[list[Token]]) -> tuple[str, list[list[Token]]]:
    """The product and shade that she has or wants matched, and the other products that she names."""
    tokens = message.tokens
    codes = [token for token in tokens if _is_shade(token) or _is_bare_shade(token)]
    if not codes:
        return "", names
    owned = owned_shade(message)
    code = owned[-1] if owned else codes[0]
    owner = next((name for name in reversed(names) if name[0].start < code.start), None)
    if owned and not (owner and owner[-1].start >= owned[0].start):
        owner = owned
    # 选01还是02 offers shades of the product in focus.
    if len(codes) > 1 and message.hints_at("either") and not message.has("had"):
        return "", names
    if owner is None:
        return (code.text if "code" in code.tags or message.has("had") else ""), names
    words = [token for token in owner if token.start < code.start]
    return f"{spell(words)} {code.text}", [name for name in names if name is not owner]


def has_code(message: Message) -> bool:
    strange = next((t.start for t in message.tokens if t.has("brands") or _is_strange(t, set())), None)
    later = [] if strange is None else [token for token in message.tokens if token.start > strange]
    return any(token.has("code") or (_is_bare_shade(token) and token.text.isdigit()) for token in later)


def owned_shade(message: Message) -> list[Token]:
    """A shade's code, after the words that say whose it is. Its brand need be no word of the lexicon."""
    tokens, signed = message.tokens, signed_places(message.signs)
    for index, token in tagged(tokens, {"code", "shade", "number", "price"}):
        is_code = _is_shade(token) or (
            _is_bare_shade(token) and token.text.isdigit() and "count" not in token.tags
        )
        first = skip(tokens, index, -1, "de", "space", "category", "label", "benefits", "finish")
        first -= at(tokens, first).text == "家"
        if is_code and (at(tokens, first).has("brands", "line") or _is_strange(at(tokens, first), signed)):
            return [word for word in tokens[first : index + 1] if word is token or _may_name(word)]
    return []


def _is_bare_shade(token: Token) -> bool:
    return (
        token.has("number", "price")
        and token.text.isascii()
        and token.text[0].isdigit()
        and len(token.text) <= 4
    )


def quantity(message: Message) -> int | None:
    tokens = message.tokens
    for index, token in reversed(list(enumerate(tokens))):
        if "one" in token.tags and not at(tokens, index - 1).has("this"):
            return 1
        if token.text == "俩":
            return 2
        counted = "count" in token.tags or at(
            tokens, skip(tokens, index, -1, "filler", "want", "correct")
        ).text in ("数量", "x", "*", "×")
        if counted and "number" in token.tags and token.span[0].is_integer():
            return min(int(token.span[0]), _MAX_QUANTITY)
    return None


def order_number(message: Message) -> str:
    for token in message.tokens:
        digits = sum(map(str.isdigit, token.text))
        is_phone = len(token.text) == digits == 11 and token.text[0] == "1"
        if (
            token.text.isascii()
            and token.text.isalnum()
            and digits >= _MIN_ORDER_NO_CHARACTERS
            and not is_phone
        ):
            return token.text.upper()
    return ""


def title_words(message: Message) -> list[str]:
    """Unknown words placed like a product's name: after its brand, or right before its category."""
    if "unknown" not in message.tags:
        return []
    tokens = message.tokens
    signed = signed_places(message.signs)
    found = []
    for index, token in tagged(tokens, {"unknown"}):
        if not 2 <= len(token.text) <= _MAX_WORD_CHARACTERS or token.start in signed:
            continue
        before, after = at(tokens, index - 1), at(tokens, index + 1)
        if "de" in before.tags:
            before = at(tokens, index - 2) if at(tokens, index - 2).has("brands") else before
        after_brand = (
            "brands" in before.tags
            and before.stance == "wanted"
            and after.has("break", "word", "want", "with")
        )
        titled = "head" in after.tags and len(token.text) <= 4 and before.has("edge", "want", "one", "with")
        if after_brand or titled:
            found.append(token.text)
    return found


def possible_name(message: Message) -> str:
    """The one unknown phrase of a short message (有云朵霜吗), which may be a product of this shop."""
    if message.has("goods", "position", "this", "person") or message.hints - _ASKS_FOR_GOODS:
        return ""
    if message.has("word", "about") and not message.hints_at("aspect"):
        return ""
    if message.has("ask") and not (message.has("want", "with") or message.hints_at("aspect")):
        return ""
    signed = {sign.start for sign in message.signs}
    strange = [token for token in message.tokens if "unknown" in token.tags and token.start not in signed]
    if not strange:
        return ""
    name = message.text[strange[0].start : strange[-1].start + len(strange[-1].text)]
    return name if 2 <= len(name) <= _MAX_NAME_CHARACTERS and len(strange) <= 2 else ""


def leftovers(message: Message, reading: Reading) -> tuple[str, ...]:
    """Unknown words that gave no sign and went into no name or keyword."""
    signed = signed_places(message.signs)
    pointed = [words for act in reading.acts for words in (*act.pointer.names, act.pointer.worn)]
    used = " ".join([*pointed, *reading.wants.stated.get("keywords", ())])
    return tuple(
        token.text
        for _, token in tagged(message.tokens, {"unknown"})
        if len(token.text) > 1 and token.start not in signed and token.text not in used
    )
