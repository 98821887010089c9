"""Imports point one way, late ones too."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import cardwright

ROOT = Path(cardwright.__file__).parent
LAYERS = [
    "version errors wording memo notebook limits budget extras files spreadsheets solver workers",
    "cards deckfiles dealing monte riffling syntax felt vocabulary language catalogue engine",
    "prover.prepare prover.mixing prover.liveness prover.explore",
    "outline prover.reasons prover.symbolic prover",
    "running chances inventing explaining routes views explanations routing web cli __main__",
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
    return next(i for i, name in enumerate(ORDER) if f"{module}.".startswith(f"{name}."))


def test_no_import_points_up():
    assert [(a, b) for a in GRAPH for b in GRAPH[a] if layer(b) > layer(a)] == []


def test_there_is_no_circle():
    assert set(TopologicalSorter(GRAPH).static_order()) == set(MODULES)


def test_the_prover_has_a_small_face():
    outside = (name for name in GRAPH if not name.startswith("prover"))
    used = {module for name in outside for module in GRAPH[name] if module.startswith("prover")}
    assert used == {"prover", "prover.survey"}


def test_no_package_takes_a_public_name():
    assert set(MODULES) & set(cardwright.__all__) == set()
    assert all(getattr(cardwright, name).__name__ == name for name in cardwright.__all__)
