"""Typed words that fill in, or correct, the note, invoice or waybill on her screen."""

from daogou.conversation.question import AtConfirmation, Question
from daogou.conversation.taps import AddNote, AskInvoice, EnterWaybill, Tap
from daogou.language.intent.paperwork import TOPICS
from daogou.language.paperwork import drops_note, invoice_in, note_in, plain, waybill_in
from daogou.language.reading import Reading
from daogou.language.trade import Trade

_LONGEST_CARRIER = 8


def is_paperwork(question: Question | None, reading: Reading, trade: Trade) -> bool:
    """Then a phone in it gives no address, unless it is a whole one that ends in a 备注."""
    is_so = reading.acts[0].topic in TOPICS or filled_in(question, reading, trade) is not None
    return is_so and not (trade.may_give_address and trade.delivery.whole and not trade.only_cites_address)


def filled_in(question: Question | None, reading: Reading, trade: Trade) -> Tap | None:
    if not isinstance(question, AtConfirmation) or reading.health.stops_selling:
        return None
    tap, text = question.tap, reading.text
    is_own_request = trade.says("asks", "assents", "leaves_it", "second_thoughts", "shops") or trade.command
    is_request = reading.sure and reading.intent in ("human", "cancel_order", "change_address", "reset")
    is_answer = not (is_own_request or is_request or reading.acts[0].topic == "erase")
    # 个人 and 中通 mean nothing else, but 油皮粉底液 is no company and no carrier.
    is_name = is_answer and not (reading.sure and reading.intent in ("search", "order_status", "return"))
    match tap:
        case AddNote() if drops_note(text):
            return tap.but(text="")
        case AddNote():
            note = note_in(text) or (
                " ".join(filter(str.isprintable, text.split())) if is_answer and tap.text is None else ""
            )
            return tap.but(text=note) if note else None
        case AskInvoice():
            words = invoice_in(text, is_asked=is_name and not tap.title)
            given = {
                "title": words.title,
                "tax_no": words.tax_no,
                "email": words.email,
                "remark": words.remark,
            }
            if (
                tap.title
                and not words.tax_no
                and is_name
                and (bare := plain(text).replace(" ", "")).isascii()
            ):
                given["tax_no"] = bare[:30] if bare.isalnum() and len(bare) > _LONGEST_CARRIER else ""
        case EnterWaybill():
            carrier, waybill_no = waybill_in(text)
            is_carrier = (
                is_name
                and tap.waybill_no
                and not (tap.carrier or waybill_no)
                and len(text) <= _LONGEST_CARRIER
            )
            given = {"carrier": carrier or (plain(text) if is_carrier else ""), "waybill_no": waybill_no}
        case _:
            return None
    changes = {name: value for name, value in given.items() if value}
    return tap.but(**changes) if changes else None
