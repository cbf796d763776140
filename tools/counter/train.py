"""Trains the four classifiers of `daogou.language.counter`.

Run: python -m tools.counter.train [--check]
With --check, every fifth conversation is kept aside and scored, and nothing is written.
"""

import sys
from collections import defaultdict
from itertools import cycle

from daogou.language.counter import hearing, kinds
from daogou.language.counter.moves import MOVE_OF
from daogou.language.knowledge.implied import implications
from daogou.language.lexicon.vocabulary import SUBJECTS
from daogou.language.reading import Scene
from tools import corpus
from tools.counter.talks import Line, cues, digest, turns
from tools.linear import Fitted, fit, fit_tags

REGULARISATION, FOR_TAGS, KEPT_ASIDE = 0.4, 0.8, 5
GRAIN = 0.1
LEAST_WEIGHT = {"moves": 0.22, "subjects": 0.3, "implied": 0.35, "fates": 0.15}
# The other classifier's text for these holds routines, substitutes and reorders among the rest.
MIXED = ("seek", "ask", "learn", "compare", "take", "cheaper", "more", "shop")
LEFT_OUT_FROM = 0.2
TAGS: dict[hearing.Head, set[str]] = {
    "subjects": {*SUBJECTS, hearing.PAST},
    "implied": set(implications()),
}


def plain(_name: str) -> float:
    return 1.0


def single_lines(talked: list[Line]) -> tuple[list[Line], list[Line]]:
    """Its own and the intent classifier's, each in the scenes where conversations have that move."""
    scenes: dict[str, list[Scene]] = defaultdict(list)
    for line in talked:
        scenes[line.move].append(line.scene)
    everywhere = cycle([line.scene for line in talked])
    usual = {move: cycle(some) for move, some in scenes.items() if move not in ("shop", "order", "chat")}

    def placed(lines: corpus.Labelled) -> list[Line]:
        moves = ((message, MOVE_OF.get(label, label)) for message, label in lines)
        return [Line(message, next(usual.get(move, everywhere)), move) for message, move in moves]

    return placed(corpus.counter_lines()), placed(corpus.intent_lines())


def fit_moves(talked: list[Line]) -> Fitted:
    own, others = single_lines(talked)
    sure = [(line.features, line.move) for line in talked + own + [o for o in others if o.move not in MIXED]]
    mixed = [(line.features, line.move) for line in others if line.move in MIXED]
    first = fit([f for f, _ in sure], [move for _, move in sure], plain, REGULARISATION)
    # What a first model takes for a finer move is left out. The rest teach the second where the border is.
    examples = sure + [
        (features, move)
        for (features, move), scores in zip(mixed, first.scores([f for f, _ in mixed]), strict=True)
        if max(scores[finer] for finer in hearing.FINER) - scores[move] < LEFT_OUT_FROM
    ]
    return fit([f for f, _ in examples], [move for _, move in examples], plain, REGULARISATION)


def tags_of(head: hearing.Head, line: Line) -> frozenset[str]:
    return (line.tags | ({hearing.PAST} if line.move == "again" else set())) & TAGS[head]


def fit_head(head: hearing.Head, talked: list[Line]) -> Fitted:
    lines = talked + cues()
    described = [hearing.wording(line.message) for line in lines]
    return fit_tags(described, [tags_of(head, line) for line in lines], plain, FOR_TAGS)


def fit_fates(talked: list[Line]) -> Fitted:
    examples = [example for line in talked for example in line.mentions()]
    return fit([features for features, _ in examples], [fate for _, fate in examples], plain, FOR_TAGS)


def share_right(model: Fitted, examples: list[tuple[set[str], frozenset[str]]]) -> str:
    """How often the label with the highest score is one of the right ones."""
    scores = model.scores([features for features, _ in examples])
    right = sum(
        max(row, key=row.__getitem__) in labels for row, (_, labels) in zip(scores, examples, strict=True)
    )
    return f"{right / len(examples):.1%} of {len(examples)}"


def check(talked: list[Line]) -> None:
    learnt, aside = (
        [line for line in talked if bool(line.talk % KEPT_ASIDE) is part] for part in (True, False)
    )
    print(
        "moves", share_right(fit_moves(learnt), [(line.features, frozenset([line.move])) for line in aside])
    )
    fates = [(features, frozenset([fate])) for line in aside for features, fate in line.mentions()]
    print("fates", share_right(fit_fates(learnt), fates))
    for head in TAGS:
        tagged = [(hearing.wording(line.message), tags) for line in aside if (tags := tags_of(head, line))]
        print(head, share_right(fit_head(head, learnt), tagged))


def main() -> None:
    talked = turns()
    if "--check" in sys.argv:
        check(talked)
        return
    models = {hearing.data_of(head): fit_head(head, talked) for head in TAGS}
    models |= {hearing.data_of("moves"): fit_moves(talked), kinds.DATA: fit_fates(talked)}
    sources = digest(talked)
    for path, model in models.items():
        model.write(path, LEAST_WEIGHT[path.stem], grain=GRAIN, margin=0, sources=sources)


if __name__ == "__main__":
    main()
