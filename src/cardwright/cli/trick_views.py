"""Proofs and runs in the terminal."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from rich.text import Text

from cardwright.chances.result import Odds
from cardwright.cli.options import Job
from cardwright.cli.terminal import say, say_hanging, show_distribution, show_table, text
from cardwright.core.syntax import Claim
from cardwright.engine.record import Choice, Failure, Run, TableCard
from cardwright.engine.step_notes import spoken
from cardwright.language.trick import Trick, script_of
from cardwright.prover import Counterexample, Crib, Proof, Theorem
from cardwright.support.errors import CardwrightError
from cardwright.support.files import write_file
from cardwright.support.wording import digits, is_rounded
from cardwright.views import sentences, theorem_words
from cardwright.views.crib_cells import crib_rows
from cardwright.views.odds_words import mean_words

STYLES = {"proved": "bold green", "refuted": "bold red", "undecided": "bold yellow"}
_MOST_CHOICES = 24
_MOST_STEPS = 2_000
_MOST_CRIB_ROWS = 64


def show_title(trick: Trick) -> None:
    credit = f"  ({trick.credit})" if trick.credit else ""
    say(text(trick.title or trick.path, "bold"), text(credit, "dim"))


def show_proof(job: Job, proof: Proof) -> None:
    show_title(job.trick)
    say(sentences.headline(proof), style=STYLES[proof.verdict])
    for remark in sentences.remarks(proof):
        say(remark)
    if proof.counterexample:
        _show_counterexample(job, proof.counterexample)
    if proof.cases and is_rounded(proof.cases) and proof.cases < 10**200:
        failing = f"{digits(proof.failing)} of " if proof.failing else ""
        say(f"Cases, exactly: {failing}{digits(proof.cases)}", style="dim")
    show_reports(proof.reports, " in the runs that do not fail" if proof.failing else "")
    show_reports(proof.failing_reports or {}, " in the runs that fail")
    if proof._large_cribs:
        say("Its crib sheet is large, so it is made only with --crib and a longer --timeout.")
    if proof.cribs or proof.strategy is not None:
        from cardwright.views.cribs import cribs_in_words, play_cribs

        show_cribs(play_cribs(proof) + (cribs_in_words(proof) if proof.verdict == "proved" else []))


def show_cribs(cribs: Iterable[Crib]) -> None:
    for headings, *rows in map(crib_rows, cribs):
        say()
        show_table(rows[:_MOST_CRIB_ROWS], headings)
        if len(rows) > _MOST_CRIB_ROWS:
            say(f"… and {len(rows) - _MOST_CRIB_ROWS:,} more rows; --crib FILE writes them all.")


def write_cribs(job: Job, result: Proof | Odds, path: Path) -> None:
    from cardwright.views.cribs import crib_csv, crib_page, cribs_in_words, play_cribs

    cribs = play_cribs(result, are_all=True)
    if isinstance(result, Proof):
        cribs += result.cribs if path.suffix.lower() == ".csv" else cribs_in_words(result)
    if not cribs:
        raise CardwrightError("--crib needs a script with `claim knows(…)` or `decide`")
    if path.suffix.lower() == ".csv":
        # The byte order mark makes Excel read the suit symbols as UTF-8.
        write_file(path, "\ufeff" + crib_csv(cribs))
    elif path.suffix.lower() in (".html", ".htm"):
        write_file(path, crib_page(job.trick.title or job.trick.path, cribs))
    else:
        raise CardwrightError(f"--crib writes .csv or .html, and '{path.name}' is neither")


def show_theorem(job: Job, theorem: Theorem) -> None:
    show_title(job.trick)
    say(theorem_words.headline(theorem), style=STYLES[theorem.verdict])
    for line in *theorem_words.remarks(theorem), *theorem_words.table(theorem):
        say(line)
    if theorem.counterexample and theorem.first_failure:
        settings = (
            word for n, v in theorem.first_failure.items() for word in ("--set", f"{n}={v}")
        )
        _show_counterexample(replace(job, words=(*job.words, *settings)), theorem.counterexample)


def show_reports(
    reports: Mapping[str, Mapping[str, Fraction]], remark: str = "", odds: Odds | None = None
) -> None:
    for name, shares in reports.items():
        if shares:
            mean = mean_words(name, shares, odds)
            say()
            say(text(name, "bold"), remark, f", mean {mean}" * bool(mean))
            show_distribution(shares, not odds or odds.exact)


def _show_counterexample(job: Job, found: Counterexample) -> None:
    say()
    _show_choices("A run that fails:", sentences.telling_choices(found))
    _show_failure(found)
    for line in sentences.idle_choices(found):
        say(line, style="dim")
    if found.look_alike:
        _show_choices("The run that looks the same:", found.look_alike.choices)
    say()
    say("To watch it: ", text(job.command("run", "--replay", found.replay), "cyan"))
    say("To look for a mend: ", text(job.command("repair"), "cyan"))


def _show_choices(heading: str, choices: tuple[Choice, ...]) -> None:
    say(heading, style="bold")
    for choice in choices[:_MOST_CHOICES]:
        say_hanging(_margin(choice.line), text(choice.told))
    if len(choices) > _MOST_CHOICES:
        say(_margin(None), f"… and {len(choices) - _MOST_CHOICES:,} more choices")


def _show_failure(failure: Failure) -> None:
    say_hanging(_margin(failure.line), text(failure.statement, "bold"))
    say(_margin(None), text(f"{sentences.trouble(failure)}{':' if failure.facts else '.'}", "red"))
    for fact in failure.facts:
        say_hanging(_margin(None) + "  ", text(fact))


def _margin(line: int | None) -> Text:
    return text(f"  line {line:<4}" if line else " " * 11, "dim")


def show_run(job: Job, run: Run) -> None:
    show_title(job.trick)
    say("Piles read from the top. [Brackets] mark a card that is face up.", style="dim")
    say()
    width = max(map(len, run.piles), default=0)
    hidden = range(_MOST_STEPS // 2, len(run.steps) - _MOST_STEPS // 2)
    for number, (step, piles) in enumerate(sentences.changes(run)):
        if number in hidden:
            if number == hidden.start:
                say(f"      … {len(hidden):,} steps; --json gives them all.", style="dim")
            continue
        uses = "".join(f"  (for line {line})" for line in step.used_at)
        note = text(uses, "dim") + text(f"  → {step.note}" if step.note else "", "cyan")
        say_hanging(text(f"{step.line:>4}  ", "dim"), text(step.statement, "bold") + note)
        for name, cards in piles.items():
            say_hanging(text(f"{'':8}{name:<{width}}  ", "dim"), _cards(cards, step.names))
    say()
    if run.failure:
        say("This run fails.", style=STYLES["refuted"])
        _show_failure(run.failure)
    else:
        script = script_of(job.trick)
        claim_lines = {script.line(part) for part in script.parts if isinstance(part, Claim)}
        ending = "works" if any(x.line in claim_lines for x in run.steps) else "comes to its end"
        say(f"This run {ending}.", style=STYLES["proved"])
        for name, value in run.reports.items():
            say(f"{name} = {spoken(value)}")
    if run.choices:
        say("To repeat it: ", text(job.command("run", "--replay", run.replay), "cyan"))


def _cards(cards: tuple[TableCard, ...], names: Mapping[str, int]) -> Text:
    name_of = {card: name for name, card in reversed(list(names.items()))}
    words = []
    for card in cards:
        word = f"[{card.card}]" if card.face_up else str(card.card)
        is_named = card.id in name_of
        words.append(text(f"{name_of[card.id]}={word}", "reverse") if is_named else text(word))
    return Text(" ").join(words) if words else text("(empty)", "dim")
