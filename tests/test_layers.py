"""Imports point one way, late ones too."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import cardwright

ROOT = Path(cardwright.__file__).parent
LAYERS = [
    "version support cards deckfiles dealing monte core table vocabulary language catalogue engine",
    "lifted counting.passes counting.shuffles counting.liveness counting deciding outline symbolic",
    "prover chances inventing explaining routes narrator reading views.claims views.crib_cells",
    "views.strategy_words views.sentences views.theorem_words lesson views lesson.explain",
    "routes.route web cli __main__",
]
ORDER = " ".join(LAYERS).split()


def imports(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("cardwright"):
            for alias in node.names:
                name = f"{node.module}.{alias.name}".removeprefix("cardwright.")
                yield name if name in MODULES else node.module.removeprefix("cardwright.")


MODULES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
    for file in ROOT.rglob("*.py")
    if file != ROOT / "__init__.py"
}
GRAPH = {name: set(imports(file)) for name, file in MODULES.items()}


def layer(module):
    return ORDER.index(
        max((name for name in ORDER if f"{module}.".startswith(f"{name}.")), key=len)
    )


def test_no_import_points_up():
    assert [(a, b) for a in GRAPH for b in GRAPH[a] if layer(b) > layer(a)] == []


def test_there_is_no_circle():
    assert set(TopologicalSorter(GRAPH).static_order()) == set(MODULES)


def used_from(packages, by_all_but):
    outside = (name for name in GRAPH if not name.startswith(by_all_but))
    return {module for name in outside for module in GRAPH[name] if module.startswith(packages)}


def test_the_provers_have_a_small_face():
    provers = "prover", "counting", "symbolic", "deciding"
    assert {x for x in used_from(provers, provers) if not x.startswith("deciding")} == {
        "counting.shuffles.eulerian",
        "prover",
        "prover.claim_probes",
        "prover.gaps",
        "prover.single_run",
        "prover.survey",
    }


def test_only_the_language_sees_a_script_before_it_is_lowered():
    surface = tuple(f"language.{name}" for name in ("own_words", "builder", "grammar", "layout"))
    assert used_from(surface, by_all_but="language") == set()
    parsing = {name for name, file in MODULES.items() if "from lark" in file.read_text("utf-8")}
    assert {name.partition(".")[0] for name in parsing} == {"language"}


def test_no_package_takes_a_public_name():
    assert set(MODULES) & set(cardwright.__all__) == set()
    assert all(getattr(cardwright, name).__name__ == name for name in cardwright.__all__)
