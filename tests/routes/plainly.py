"""The steps of a route written again with slices, and a search from one end only."""

from itertools import chain, zip_longest


def woven(first, second):
    return tuple(card for card in chain(*zip_longest(first, second)) if card is not None)


def repeated(shuffle, deck):
    for _ in range(8):
        yield (deck := shuffle(deck))


def neighbours(deck, kinds):
    size = len(deck)
    for top, rest in ((deck[:n], deck[n:]) for n in range(1, size + 1)):
        yield from [rest + top] * ("cut" in kinds)
        yield from [top[::-1] + rest, rest + top[::-1]] * ("run" in kinds)
        yield from [woven(top, rest), woven(rest, top)] if "weave" in kinds else ()
    if "faro" in kinds:
        yield from repeated(lambda d: woven(d[: (size + 1) // 2], d[(size + 1) // 2 :]), deck)
        yield from repeated(lambda d: woven(d[size // 2 :], d[: size // 2]), deck)
    if "antifaro" in kinds:
        yield from repeated(lambda d: d[::2] + d[1::2], deck)
        yield from repeated(lambda d: d[1::2] + d[::2], deck)


def distances(start, onward):
    """The fewest steps to each order that can be reached."""
    known, queue = {start: 0}, [start]
    for deck in queue:
        for after in onward(deck):
            if after not in known:
                known[after] = known[deck] + 1
                queue.append(after)
    return known
