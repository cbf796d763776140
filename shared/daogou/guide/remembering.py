"""Her skin profile: kept only if she agrees, and never a gift's."""

from daogou.guide.conversation import digest
from daogou.guide.pending import propose
from daogou.guide.reply import Button
from daogou.guide.turn import Turn
from daogou.store.interface import Key

PROFILE = "profile"
_REMEMBERED = ("skin_type", "sensitive", "undertone", "depth", "avoid", "exclude_brands")


def profile_key(openid: str) -> Key:
    return PROFILE, digest(openid)


def offer_to_remember(turn: Turn) -> list[Button]:
    facts = {slot: turn.slots[slot] for slot in _REMEMBERED if slot in turn.slots}
    if "gift" in turn.slots or turn.profile | facts == turn.profile:
        return []
    label = "更新我的肤质档案" if turn.profile else "同意记住我的肤质"
    return [propose(turn, label, "remember_profile", turn.profile | facts)]
