"""Blunders in master's games against hard. Each takes the place of one turn in the review."""

from collections import Counter
from random import Random

from kamchatka.bots.arena.workers import in_parallel
from kamchatka.coach.grading import grade
from kamchatka.coach.records import Verdict
from kamchatka.coach.review import summed_up
from tests.coach.blunders import BLUNDERS, planted
from tests.coach.games import played, turns_of


def measure(seed):
    random, counts = Random(seed), Counter()
    levels = random.sample(["master", "hard", "hard", "hard"], 4)
    turns = turns_of(played(levels, seed), levels.index("master") + 1)
    reviews = [grade(turn.start, turn.moves) for turn in turns]
    counts.update(review.verdict for review in reviews)
    undecided = [n for n, review in enumerate(reviews) if 0.05 < review.chance_before < 0.95]
    for code in BLUNDERS:
        for number in random.sample(undecided, len(undecided)):
            if moves := planted(turns[number], code):
                review = grade(turns[number].start, moves)
                others = reviews[:number] + reviews[number + 1 :]
                is_worst = review.start_version in summed_up([*others, review], 0, 0).worst_turns
                is_named = code in [reason.code for reason in review.reasons]
                counts.update([(code, "planted"), *[(code, "found")] * (is_worst and is_named)])
                break
    return counts


def report(seeds, jobs):
    counts = sum(in_parallel(measure, seeds, jobs), Counter())
    print("| blunder | planted | among the three worst, with its reason |")
    for code in BLUNDERS:
        print(f"| {code.name} | {counts[code, 'planted']} | {counts[code, 'found']} |")
    print("Master's own turns:", {verdict.name: counts[verdict] for verdict in list(Verdict)[1:]})
