"""Results as JSON data.

Counts that may outgrow 2^53 and exact probabilities are text; cards are two-letter codes.
"""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from cardwright.cards.card import Card
from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError
from cardwright.support.memo import Memo
from cardwright.support.wording import digits
from cardwright.table.coercions import written

if TYPE_CHECKING:
    from cardwright.chances.mixing import Mix
    from cardwright.chances.odds import Odds
    from cardwright.deciding.strategy import Strategy
    from cardwright.engine.record import Choice, Run, TableCard
    from cardwright.inventing.repairing import Repairs
    from cardwright.inventing.solving import Solutions
    from cardwright.monte.game import MonteTable
    from cardwright.prover import Counterexample, Proof, Theorem
    from cardwright.routes.cycles import Cycles
    from cardwright.table.values import Plain
    from cardwright.views.explanation import Explanation, Whereabouts
    from cardwright.views.route_words import Route

Data = dict[str, Any]


def value_data(value: Plain) -> Any:
    match value:
        case Card():
            return value.code if value.number is None else value.number
        case Fraction():
            return digits(value)
        case tuple():
            return [value_data(item) for item in value]
    return value


def exact(number: int | Fraction | None) -> str | None:
    return None if number is None else digits(number)


def error_data(error: CardwrightError) -> Data:
    data: Data = {"message": " ".join(filter(None, [_full_stop(error), error.hint]))}
    data |= {key: getattr(error, key) for key in ("line", "column") if getattr(error, key)}
    return {"error": data}


def _full_stop(error: CardwrightError) -> str:
    return f"{error.message.rstrip('.')}." if error.hint else error.message


def reports_data(reports: Mapping[str, Mapping[str, Fraction]]) -> Data:
    return {
        name: {value: digits(share) for value, share in shares.items()}
        for name, shares in reports.items()
    }


def proof_data(proof: Proof) -> Data:
    data: Data = {
        "verdict": proof.verdict,
        "cases": exact(proof.cases),
        "failing": exact(proof.failing),
        "probability": exact(proof.probability),
        "reports": reports_data(proof.reports),
        "claims": _claims_data(proof),
    }
    if proof.counterexample:
        data["counterexample"] = _counterexample_data(proof.counterexample)
    if proof.cribs:
        data["crib"] = [
            {"line": crib.line, "observed": value_data(seen), "value": value_data(value)}
            for crib in proof.cribs
            for seen, value in crib.rows
        ]
    if proof.strategy is not None:
        data |= _strategy_data(proof.strategy)
    if leak := proof.leak:
        data["leak"] = {"line": leak.line, "observed": value_data(leak.observed)}
        for name, shares in ("before", leak.before), ("after", leak.after):
            data["leak"][name] = {written(value): exact(p) for value, p in shares.items()}
    if proof.limit:
        data |= {"limit": proof.limit, "reason": proof.reason}
        data["growing"] = [vars(part) for part in proof.growing]
    if proof.failing_reports is not None:
        data["failing_reports"] = reports_data(proof.failing_reports)
    return data


def _strategy_data(strategy: Strategy) -> Data:
    rows = [
        {
            "line": row.line,
            "observed": value_data(row.observed),
            "decision": value_data(row.decision),
            "worth": exact(row.worth),
            "second": None if row.second is None else value_data(row.second),
            "cost": exact(row.cost),
        }
        for row in strategy
    ]
    return {"strategy": rows, "every_history": strategy.complete}


def _claims_data(result: Proof | Theorem) -> list[Data]:
    return [{"line": one.line, "test": one.test, "checked": one.checked} for one in result.claims]


def _counterexample_data(found: Counterexample) -> Data:
    data: Data = {
        "line": found.line,
        "kind": found.kind,
        "statement": found.statement,
        "facts": list(found.facts),
        "choices": [_choice_data(choice) for choice in found.choices],
        "idle": sorted(found.idle),
        "replay": found.replay,
    }
    if found.look_alike:
        choices = [_choice_data(choice) for choice in found.look_alike.choices]
        data["look_alike"] = {"choices": choices, "replay": found.look_alike.replay}
    return data


def theorem_data(theorem: Theorem) -> Data:
    names = "verdict", "condition", "first_failure", "is_first", "guess", "reason"
    data: Data = {name: getattr(theorem, name) for name in names}
    data["checked"] = [{"setting": x, "verdict": verdict} for x, verdict in theorem.checked]
    data["claims"] = _claims_data(theorem)
    data["invariants"] = [vars(invariant) for invariant in theorem.invariants]
    if theorem.counterexample:
        data["counterexample"] = _counterexample_data(theorem.counterexample)
    return data


def explanation_data(explanation: Explanation) -> Data:
    return {
        **(theorem_data(explanation.theorem) if explanation.theorem else {}),
        "verdict": explanation.verdict,
        "claims": _claims_data(explanation.theorem or explanation.proof),
        "effect": explanation._lesson.effect,
        "needs": list(explanation._lesson.needs),
        "instructions": [
            {"number": one.number, "text": one.text}
            for one in explanation._lesson.instructions
            if one.number
        ],
        "idea": explanation.idea,
        "outline": [
            point._asdict() | {"facts": [fact._asdict() for fact in point.facts]}
            for point in explanation.outline
        ],
        "principles": list(explanation.principles),
        "reasons": list(explanation.reasons),
        "variables": dict(explanation.variables),
        "complete": explanation.complete,
        "steps": [
            {
                "line": step.line,
                "sentence": step.sentence,
                "sizes": {pile: size.formula for pile, size in step.sizes.items()},
                "possible": {p: list(q.possible) for p, q in step.sizes.items() if not q.formula},
                "cards": {name: _whereabouts_data(place) for name, place in step.cards.items()},
            }
            for step in explanation.steps
        ],
    }


def _whereabouts_data(place: Whereabouts) -> Data:
    budget.check_output(len(place.position.possible))
    position = place.position
    data: Data = {"pile": None, "position": position.formula}
    data |= {"pile": place.piles[0]} if len(place.piles) == 1 else {"piles": list(place.piles)}
    if position.formula is None:
        data["possible"] = list(position.possible)
    if position.cases:
        data["cases"] = [{"when": when, "position": then} for when, then in position.cases]
    return data


def solutions_data(found: Solutions) -> Data:
    solutions = [{name: value_data(v) for name, v in one.items()} for one in found.solutions]
    return {
        "solutions": solutions,
        "complete": found.complete,
        "tried": found.tried,
        "unchecked": found.unchecked,
        "reason": found.reason,
        "script": found.script() if found.solutions else None,
        "why_none": list(found.why_none),
    }


def repairs_data(found: Repairs) -> Data:
    repairs = [
        {"line": r.line, "from": value_data(r.old), "to": value_data(r.new), "narrows": r.narrows}
        for r in found.repairs
    ]
    return {"repairs": repairs, "complete": found.complete, "verdict": found.proof.verdict}


def odds_data(odds: Odds) -> Data:
    data: Data = {
        "exact": odds.exact,
        "probability": exact(odds.probability),
        "reports": reports_data(odds.reports),
        "means": {name: exact(mean) for name, mean in odds.means.items()},
    }
    if not odds.exact:
        ends = odds.mean_intervals.items()
        data["mean_intervals"] = {name: [*map(_near, both)] for name, both in ends}
    if odds.value is not None:
        data["value"] = exact(odds.value)
    if odds.strategy is not None:
        data |= _strategy_data(odds.strategy)
    if odds.stated_play:
        data |= {"stated_play": odds.stated_play, "reason": odds.reason}
    if stuck := odds.impossible:
        data["impossible"] = {
            "line": stuck.line,
            "statement": stuck.statement,
            "facts": stuck.facts,
        }
    if odds.failing_reports is not None:
        data["failing_reports"] = reports_data(odds.failing_reports)
    if odds.probability is None:
        data["reason"] = odds.reason
    elif not odds.exact:
        data |= {name: getattr(odds, name) for name in ("samples", "low", "high", "seed", "reason")}
    return data


def cycles_data(found: Cycles) -> Data:
    data: Data = {"cards": found.cards, "orders": exact(found.orders)}
    if found.order is None:
        return data | {"kept": [kept._asdict() for kept in found.kept]}
    rule = found.rule and found.rule._asdict()
    return data | {
        "cycles": found.cycles,
        "lengths": found.lengths,
        "order": exact(found.order),
        "rule": rule,
    }


def monte_data(table: MonteTable) -> Data:
    rows = [
        {
            "swaps": row.swaps,
            **{player: exact(getattr(row, player)) for player in table.first_losing},
            **({"estimated": True} if row.estimated else {}),
        }
        for row in table.rows
    ]
    return {"rows": rows, "first_losing": dict(table.first_losing)}


def run_data(run: Run) -> Data:
    # Steps share the piles that they leave alone, and so does their data.
    piles: dict[int, list[Data]] = {}
    card_data: Memo[TableCard, Data] = Memo(
        lambda c: {"card": value_data(c.card), "face_up": c.face_up, "id": c.id}
    )

    def cards_data(cards: tuple[TableCard, ...]) -> list[Data]:
        budget.check_output(1 + len(cards))
        if id(cards) not in piles:
            piles[id(cards)] = list(map(card_data.__getitem__, cards))
        return piles[id(cards)]

    return {
        "ok": run.ok,
        "failure": run.failure and {**vars(run.failure), "facts": list(run.failure.facts)},
        "replay": run.replay,
        "reports": {name: value_data(value) for name, value in run.reports.items()},
        "piles": {
            name: [{"card": value_data(c.card), "face_up": c.face_up} for c in cards]
            for name, cards in run.piles.items()
        },
        "steps": [
            {
                "line": step.line,
                "statement": step.statement,
                "note": step.note,
                **({"said": step.said} if step.said is not None else {}),
                **({"used_at": list(step.used_at)} if step.used_at else {}),
                "choice": step.choice and _choice_data(step.choice),
                "piles": {name: cards_data(cards) for name, cards in step.piles.items()},
                "held": cards_data(step.held),
                "names": dict(step.names),
            }
            for step in run.steps
        ],
    }


def _choice_data(choice: Choice) -> Data:
    return {"line": choice.line, "name": choice.name, "value": value_data(choice.value)}


def route_data(route: Route) -> Data:
    return {
        "steps": list(route.steps),
        "shortest": route.shortest,
        "script": route.script,
        "ruled_out": route.ruled_out,
        "moves": list(route.moves),
        "piles": route.piles,
        "tables": list(map(list, route.tables)),
        "orders": [value_data(order) for order in route.orders],
        "limit": route.limit,
        "reason": route.reason,
    }


def mix_data(found: Mix) -> Data:
    rows = [
        {
            "riffles": row.riffles,
            "distance": exact(row.distance),
            "separation": exact(row.separation),
        }
        for row in found.rows
    ]
    return {"cards": found.cards, "rows": rows, "enough": found.enough}


def _near(number: Fraction) -> float | int:
    return float(number) if abs(number) < 10**15 else round(number)
