"""Scores real searches and questions by their intent and every core slot, with no model.

    python -m benchmarks.real_searches evaluation/searches/unread.jsonl beauty-questions.jsonl

A line of LABELS holds the `row` of a question in QUESTIONS, its `intent` and, for a search, its `slots`.
"""

import asyncio
from pathlib import Path

import orjson

from benchmarks.common import parser_for
from daogou.devtools.evaluation.cases import Case
from daogou.devtools.evaluation.replay import replay
from daogou.devtools.evaluation.scores import report
from daogou.devtools.evaluation.summary import print_report
from daogou.settings import read_settings


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--misses", action="store_true", help="print each")
    given = parser.parse_args()
    if given.misses and given.labels.stem == "unread":
        parser.error("the unread part gives figures only")
    asked = [orjson.loads(line) for line in given.questions.read_bytes().splitlines()]
    cases = [
        Case(
            id=str(label["row"]),
            turns=[asked[label["row"]]["text"]],
            intent=label["intent"],
            slots=label.get("slots"),
            tags=[asked[label["row"]]["source"]],
        )
        for label in map(orjson.loads, given.labels.read_bytes().splitlines())
    ]
    settings = read_settings({})
    run = {"mode": "rules", "model": "", "deadlineMs": settings.deadline_ms}
    print_report(report(asyncio.run(replay(cases, settings))) | run, misses=given.misses)


if __name__ == "__main__":
    main()
