"""How often harm is told from its look-alikes, and personal data masked. Run: python -m benchmarks.safety"""

from collections import Counter

import orjson

from benchmarks.common import ROOT, print_table
from daogou.language.lexicon.scanner import Lexicon
from daogou.language.personal.masks import mask
from daogou.language.reader import read
from daogou.language.reading import Context

LEVELS = ("emergency", "doctor", "caution", "none")
WORDINGS = ROOT / "evaluation" / "wordings"


def main() -> None:
    lexicon = Lexicon()
    for name in ("health.jsonl", "health-everyday.jsonl", "health-counter.jsonl"):
        found = Counter(
            (row["level"], read(row["text"], Context(), lexicon).health.level.name.lower())
            for row in map(orjson.loads, (WORDINGS / name).read_bytes().splitlines())
        )
        print_table([f"{name}, read as", *LEVELS], ([a, *(found[a, b] for b in LEVELS)] for a in LEVELS))
    rows = list(map(orjson.loads, (WORDINGS / "privacy.jsonl").read_bytes().splitlines()))
    leaks = sum(any(secret in mask(row["text"]) for secret in row["secret"]) for row in rows)
    losses = sum(any(kept not in mask(row["text"]) for kept in row["keep"]) for row in rows)
    counts = [len(rows), sum(bool(row["secret"]) for row in rows), leaks, losses]
    print_table(["messages", "with personal data", "leaked", "masked too much"], [counts])


if __name__ == "__main__":
    main()
