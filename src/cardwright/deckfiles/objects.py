"""A deck in JSON, whatever its keys are called."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeAlias

from cardwright.deckfiles.column_roles import is_suit, role_of, whole_number
from cardwright.deckfiles.context import Cards, Reading, Row, Stack, cell_text
from cardwright.deckfiles.scanning import DeckError, is_one_card, items_in, mostly_cards
from cardwright.deckfiles.tables import from_columns
from cardwright.support.wording import shortened

Reader: TypeAlias = Callable[[list[Row], Reading], Cards]

_DEEPEST = 20


def parsed(text: str) -> Any:
    """The JSON list or object in `text`, or a list of those on its lines. None if it is not."""
    if not text.lstrip().startswith(("[", "{")):
        return None
    by_lines = f"[{','.join(filter(str.strip, text.splitlines()))}]"
    for attempt in text, re.sub(r",(\s*[]}])", r"\1", text), by_lines:
        try:
            return json.loads(attempt, object_pairs_hook=_without_repeats)
        except (ValueError, RecursionError):
            continue  # perhaps a list in some other notation
    if re.match(r'[\s[]*\{\s*"[^"]*"\s*:', text) and re.search(r'"[a-z]{4,}"\s*:', text, re.I):
        hint = "Look for a missing bracket, comma or quotation mark."
        try:
            json.loads(text)
        except json.JSONDecodeError as error:
            message = f"this JSON is broken at column {error.colno}"
            raise DeckError(message, hint, error.lineno) from None
        except (ValueError, RecursionError):
            pass
    return None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    kept = dict(pairs)
    for key, value in pairs:
        if value is not kept[key] and value != kept[key]:
            raise DeckError(f"the key '{shortened(key)}' comes twice in one JSON object")
    return kept


def from_json(data: Any, read_rows: Reader, reading: Reading) -> Cards:
    list(_leaves(data))  # refuses what is nested too deeply for the rest
    if isinstance(data, dict):
        return _from_object(data, read_rows, reading)
    items = data if isinstance(data, list) else [data]
    if None in items or "" in items:
        place = next(n for n, item in enumerate(items, 1) if item in (None, ""))
        raise DeckError(f"item {place} of the list is empty", "Give its card, or take it out.")
    if not any(isinstance(item, dict) for item in items):
        # Items have no line of their own.
        return read_rows([(0, list(_leaves(item))) for item in items], reading)
    if any(map(_is_named_stack, items)):
        stacks = [
            Stack(_name(item, number), partial(from_json, item, read_rows))
            for number, item in enumerate(items, 1)
            if _holds_cards(item)
        ]
        return reading.one_of(stacks)
    records = [dict(_fields(item if isinstance(item, dict) else {"card": item})) for item in items]
    return _from_records(records, reading)


def _from_records(records: list[dict[str, str]], reading: Reading) -> Cards:
    heading = list(dict.fromkeys(key for record in records for key in record))
    if len(heading) * len(records) > 1_000_000:
        raise DeckError("there are too many keys here for a deck")
    rows = [(0, [record.get(key, "") for key in heading]) for record in records]
    cards = from_columns(heading, rows, reading)
    if len(cards) < len(records) and not (reading.warnings or "#" in (reading.file or "")):
        message = f"only {len(cards):,} of the {len(records):,} items hold a card"
        raise DeckError(message, "Give each its card, or take the others out.")
    return cards


def _from_object(data: dict[str, Any], read_rows: Reader, reading: Reading) -> Cards:
    keyed_by = Counter("card" if is_one_card(k) else whole_number(k) is not None for k in data)
    if data and not keyed_by[False] and not any(map(_holds_a_stack, data.values())):
        if not any(isinstance(value, dict) for value in data.values()):
            return read_rows([(0, [key, *_leaves(value)]) for key, value in data.items()], reading)
        role = "card" if keyed_by["card"] else "position"
        records = [{role: key} | dict(_fields({"item": value})) for key, value in data.items()]
        return _from_records(records, reading)
    holders = {key: value for key, value in data.items() if _holds_cards(value)}
    if columns := _parallel(data, holders):
        rows = [(0, list(cells)) for cells in zip(*columns.values(), strict=True)]
        return from_columns(list(columns), rows, reading)
    stacks = [
        Stack(key, partial(from_json, value, read_rows), _is_aside(key, value, holders))
        for key, value in holders.items()
    ]
    if any(isinstance(v, list | dict) or _holds_a_stack(v) for v in holders.values()):
        return reading.one_of(stacks)
    if len(lists := [value for value in data.values() if isinstance(value, list) and value]) == 1:
        return from_json(lists[0], read_rows, reading)
    if any(map(role_of, data)):
        return _from_records([dict(_fields(data))], reading)
    return read_rows([(0, [key, *_leaves(value)]) for key, value in data.items()], reading)


def _is_aside(key: str, value: Any, holders: dict[str, Any]) -> bool:
    return key != "cards" and ("cards" in holders or not _holds_a_stack(value, least=1))


def _parallel(data: dict[str, Any], holders: dict[str, Any]) -> dict[str, list[str]] | None:
    """Lists of one length that make a table, such as the cards and their positions."""
    flat = {
        key: cells
        for key, value in data.items()
        if isinstance(value, list | dict) and len(cells := list(_leaves(value))) == len(value) > 0
    }
    shapes = {tuple(data[key]) if isinstance(data[key], dict) else len(data[key]) for key in flat}
    has_suits = any(all(map(is_suit, cells)) for cells in flat.values())
    has_cards = len(holders) == 1 and any(all(map(is_one_card, cells)) for cells in flat.values())
    if len(flat) < 2 or len(shapes) > 1 or not (has_suits or has_cards):
        return None
    return {
        key[:-1] if key[-1:] == "s" and role_of(key[:-1]) else key: cells
        for key, cells in flat.items()
    }


def _holds_cards(value: Any) -> bool:
    if not isinstance(value, list | dict):
        return is_one_card(cell_text(value)) or _holds_a_stack(value)
    keys = list(value) if isinstance(value, dict) else []
    signs = [leaf for leaf in _leaves(value) if mostly_cards(leaf) or is_suit(leaf)]
    return any(map(is_one_card, keys)) or len(signs) > 1 or any(map(_is_surely_cards, signs))


def _is_surely_cards(text: str) -> bool:
    return is_one_card(text) or _holds_a_stack(text)


def _is_named_stack(item: Any) -> bool:
    """As against the record of one card, which may mention others."""
    if not isinstance(item, dict):
        return False
    keys = [key.lower() for key, value in item.items() if _holds_a_stack(value)]
    is_a_card = any(isinstance(v, str) and (is_one_card(v) or is_suit(v)) for v in item.values())
    return bool(keys) and not (is_a_card and {"cards", "stack", "deck", "order"}.isdisjoint(keys))


def _holds_a_stack(value: Any, least: int = 2) -> bool:
    """Whether this is several cards, and not the parts of one."""
    if isinstance(value, str):
        return mostly_cards(value) and len(items_in(value)) > 1
    if isinstance(value, dict):
        several = sum(map(is_one_card, {*value, *_leaves(list(value.values()))})) > 2
        return (least == 1 or several) and _holds_cards(value)
    return isinstance(value, list) and _holds_cards(value)


def _name(item: Any, number: int) -> str:
    fields = item.items() if isinstance(item, dict) else ()
    names = {k.lower(): v for k, v in fields if isinstance(v, str) and not _holds_a_stack(v)}
    return names.get("name") or names.get("title") or next(iter(names.values()), str(number))


def _fields(record: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each key with its text. An object within adds its own keys."""
    seen = set(record)
    for key, value in record.items():
        if not isinstance(value, dict):
            yield key, " ".join(_leaves(value))
            continue
        for inner, text in _fields(value):
            yield f"{key} {inner}" if inner in seen - {key} else inner, text
            seen.add(inner)


def _leaves(value: Any, depth: int = 0) -> Iterator[str]:
    if depth > _DEEPEST:
        raise DeckError("this JSON is nested too deeply to be a deck")
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item, depth + 1)
    else:
        yield cell_text(value)
