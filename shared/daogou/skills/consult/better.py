"""Asked whether one product will do for a purpose, a consultant names the one that would do better."""

from collections.abc import Sequence
from dataclasses import replace

from daogou.catalog.products import Product
from daogou.conversation.reply import Button
from daogou.conversation.taps import Detail
from daogou.display.cards import plain_card
from daogou.display.text import short_name
from daogou.language.lexicon.vocabulary import Subject
from daogou.skills.consult.asked import asked_of
from daogou.skills.consult.fit import best_of, fit_of, rivals_of
from daogou.skills.consult.merits import priced_name
from daogou.skills.consult.passages import finding, lean_of, signs_of
from daogou.skills.consult.tellings import purposes
from daogou.skills.context import Answer, Turn

_OF_A_PURPOSE = frozenset(("suits", "spf", "effect", "feel", "wear", "pregnant", "gentle"))


def with_better_fit(
    turn: Turn, product: Product, answer: Answer, subjects: Sequence[Subject] = ("suits",)
) -> Answer:
    catalog, shown, asked = turn.catalog, turn.state.shown, asked_of(turn, product, subjects)
    aims = purposes(turn) if _OF_A_PURPOSE.intersection(asked.subjects) and not asked.tip else {}
    aims = {slot: value for slot, value in aims.items() if slot != "keywords"}
    own, lean = fit_of(turn, product, aims), lean_of(product, asked.qualities)
    is_unproven = not lean and any(each.verdicts[1] for each in asked.qualities[:1])
    is_unmet = own.doubted or own.open
    if not (own.broken or lean < 0 or (not lean and (is_unproven or is_unmet))):
        return answer
    rival = best_of(turn, [product, *rivals_of(turn, product, aims)], aims, subjects)
    better = fit_of(turn, rival, aims)
    leans = {sign.lean for each in asked.qualities[:1] for sign in signs_of(rival, each)}
    if better.merit > own.merit and better.backed:
        why = f"{better.evidence}。"
    elif lean <= 0 and leans - {0} == {1}:
        why = finding(rival, asked.qualities[0])
    else:
        return answer
    answer = answer.followed_by(f"{priced_name(turn, rival)}更对路：{why}")
    # A new card would shift her cards' numbers, and what she named stays the one that 这款 means.
    if len(shown) > 1 or turn.reading.acts[0].pointer.known:
        look = Button(f"看{short_name(rival.name, 12)}", Detail(product_id=rival.id))
        return Answer(replace(answer.reply, buttons=[look, *answer.reply.buttons]), answer.state)
    reply = replace(answer.reply, products=[*answer.reply.products, plain_card(catalog, rival)])
    return Answer(reply, replace(answer.state.showing([product.id, rival.id]), original=product.id))
