"""Common words of regional speech, put into the Mandarin that the rest of the reader knows."""

import re
from pathlib import Path

_END = "(?=$|[,，。.!！?？~ ])"
_ROWS = Path(__file__).with_suffix(".tsv").read_text("utf-8").replace("§", _END).splitlines()
_MANDARIN = dict(row.split("\t") for row in _ROWS if not row.startswith("#"))
_WORDS = re.compile("|".join(f"({words})" for words in _MANDARIN))
_URGED = re.compile(f"((?:[给帮]我|把)[^,，。 ]{{1,12}}了)嘛{_END}")
_CHEAPER = re.compile("平过(第?.[个款只支]|[这那][个款])")


def in_mandarin(text: str) -> str:
    text = _WORDS.sub(lambda found: list(_MANDARIN.values())[(found.lastindex or 1) - 1], text)
    return _CHEAPER.sub(r"比\1便宜", _URGED.sub(r"\1吧", text))
