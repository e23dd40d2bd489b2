"""On generated programs with lists: nothing that is left out can turn a `complies` into a failure."""

import random
from collections import Counter

from ordc import EvaluationError, Ordinance
from ordc.run.assumptions import states_of
from ordc.run.evaluate import evaluate
from ordc.run.facts.sites import read_site
from ordc.run.states import Unsettled
from support.programs import AS_OF, generated, random_facts

SEEDS = range(30)


def decide(program, facts):
    try:
        return Ordinance(program).decide(facts, as_of=AS_OF)
    except EvaluationError:
        return None


def filled_in(program, facts, rng, level="", outer=frozenset()):
    """The same site with all that was absent given, officials' findings aside. A list left out gets any items."""
    known, whole = outer | set(facts), dict(facts)
    for key, value in random_facts(program, rng, 0, level=level).items():
        is_own = key in program.facts and program.fact(key).each == level
        if is_own and key not in known and not program.fact(key).judge:
            whole[key] = value
    for key in (key for key in program.lists if program.item_list(key).within == level):
        items = facts.get(key) if key in known else [{} for _ in range(rng.choice([0, 1, 3]))]
        if isinstance(items, list):
            # The items of a list that was left out may give their own, in place of what was given further out.
            whole[key] = [filled_in(program, item, rng, key, known if key in known else set()) for item in items]
        else:
            whole |= filled_in(program, facts, rng, key, known)
    return whole


def sites():
    for seed in SEEDS:
        program, rng = generated(seed, lists=True)[1].program, random.Random(seed)
        for absent in (0, 0, 0.05, 0.1, 0.1, 0.2, 0.2, 0.3, 0.5, 0.7):
            yield program, rng, random_facts(program, rng, absent)


def test_no_way_of_filling_in_the_facts_breaks_a_complies():
    seen = Counter()
    for program, rng, facts in sites():
        result = decide(program, facts)
        seen[result and result.verdict] += 1
        for _ in range(4 if result and result.verdict == "complies" else 0):
            whole = filled_in(program, facts, rng)
            final = decide(program, whole)
            assert final is None or final.verdict in ("complies", "inconsistent"), (facts, whole)
            assert final is None or all(final.outcomes[key].value != "not met" for key in program.requirements)
    assert min(seen[verdict] for verdict in ("complies", "provisional", "incomplete", "does_not_comply")) >= 3, seen


def test_a_complete_site_that_meets_every_requirement_complies():
    count = 0
    for program, rng, facts in sites():
        result = decide(program, filled_in(program, facts, rng)) if program.requirements else None
        if result and not result.contradictions and not program.gaps:
            found = [result.outcomes[key] for key in program.requirements]
            passes = all(each.value == "met" or each.status == "not_applicable" for each in found)
            assert (result.verdict == "complies") == passes
            count += passes
    assert count >= 10


def test_confirming_what_a_provisional_verdict_lists_makes_it_complies():
    count = 0
    for program, _, facts in sites():
        result = decide(program, facts)
        if result and result.verdict == "provisional":
            assumed = result.to_dict()["assumed"]
            confirmed = {path: "none" if assumed[path] is None else assumed[path] for path in result.to_confirm}
            assert confirmed and decide(program, facts | confirmed).verdict in ("complies", "inconsistent")
            count += 1
    assert count >= 3


def test_more_facts_and_items_never_change_an_answer_for_the_site():
    for program, rng, facts in sites():
        partial, whole = (
            evaluate(program, read_site(program, given).facts, AS_OF, assuming=False)
            for given in (facts, filled_in(program, facts, rng))
        )
        for key, node in program.outcomes.items():
            if not program.levels[node] and not isinstance(state := next(states_of(partial, node)), Unsettled):
                assert whole.states[node] == state, (key, facts)
