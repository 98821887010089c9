"""Seeded scripts of the kinds that an outline is for. Many of them fail."""

MOVES = [
    *["cut N from a to b", "deal N from b to a", "cut a at N", "duck 2 * N in b", "reverse a"],
    *["gather b, a to a", "faro a in", "cut a anywhere", "deal 4 from a to b, c", "milk a"],
    *["put X on b", "put X into a at N", "turn over N of a", "turn over b", "run N under a"],
    *["deal N from bottom of a to c", "faro a with b to a", "swap 1 with N in a", "monge b"],
    *['deal pattern "UD" from a to c leaving 2', "shuffle c", "let T = T + N", "antifaro a out"],
    *["let T = position(X, pile_of(X))", "deal value(top(a)) mod 3 from a to b", "put c under b"],
    *["gather a, b, c to a with pile_of(X) at N", "assume top(a) is not X", "let Y = bottom(a)"],
]
BLOCKS = [
    *["if N > 1:", "if X in a:", "chance 1/2:", "repeat N:", "repeat 2:", "if value(top(a)) < 4:"],
    *["for N in [1, 2]:", "if face_up(top(a)):"],
]


def steered_script(random):
    """Its moves depend on numbers that are chosen, and on where its named cards are."""
    lines = ["pile a = 1..7", "pile b = 8..11", "piles c", "let T = 0", "let Y = b[2]"]
    lines.append(random.choice(["choose X from a", "let X = a[4]", "let X = bottom(b)"]))
    for name in "PQ"[: random.randint(1, 2)]:
        lines.append(f"choose {name} from {random.choice(['1..3', '0..2', '[1, 3]'])}")
        moves = random.sample(MOVES, random.randint(1, 3))
        if random.random() < 0.5:
            moves[:1] = [random.choice(BLOCKS), f"    {moves[0]}"]
        if random.random() < 0.1:
            moves += ["while top(a) is not X and size(c) < 9:", "    deal 1 from a to c"]
        lines += [move.replace("N", name) for move in moves]
    return "\n".join([*lines, random.choice(["claim top(a) is X", "claim Y in b", "claim T < 3"])])


PACKS = [
    "[AS, 2H, 3S, 4H, 5S, 6H]", "[AS, 2S, 3S, AC, 2C, 3C]", "[AS, 2H, 3D, 3H, 2D, AC]",
    "[AH, 2H, 3H, 4H, 5H]", "[KH, 2S, KS, 5D]",
]  # fmt: skip
STIRS = [
    *["cut p anywhere", "turn over 2 of p", "turn over 3 of p", "turn over top(p)", "reverse p"],
    *["shuffle p", "riffle p", "faro p out", "faro p in", "duck 1 in p", "turn over p"],
    *["deal 2 from p to q; riffle p with q to p", "deal all from p to q, r; gather q, r to p"],
    *["repeat any number of times:;    cut p anywhere", "swap 1 with 3 in p"],
    *[
        "repeat 2:;    cut p anywhere;    turn over 2 of p",
        "if color(top(p)) is red:;    duck 1 in p",
    ],
    *["while color(top(p)) is not red and size(p) > 3:;    deal 1 from p to q"],
]
CLAIMS = [
    *["color(p[1]) is not color(p[2])", "value(p[1]) is value(p[4])", "size(p) > 3"],
    *["count(face_up(c) for c in p) mod 2 is 0", "count(color(c) is red for c in p) is 3"],
    *[
        (
            "count(face_up(p[i]) for i in 1..size(p) by 2) is count(face_up(p[i]) for i in "
            "2..size(p) by 2)"
        )
    ],
    *["(value(p[2]) - value(p[1])) mod 5 is 1", "color(top(p)) is color(bottom(p))"],
    "count(count(color(c) is red for c in x) is 0 for x in [p[1..2], p[3..4]]) is 0",
    *["sum(value(c) for c in p) > 11", "all(not face_up(c) for c in p)"],
    *["size([c for c in p if value(c) mod 2 is 0]) is 2", "value(top(p)) + value(bottom(p)) < 9"],
]


def patterned_script(random):
    """Its claim is about faces or facings."""
    stirs = random.choices(STIRS, k=random.randint(1, 3))
    lines = [
        f"pile p = {random.choice(PACKS)}",
        "piles q, r",
        *stirs,
        f"claim {random.choice(CLAIMS)}",
    ]
    return "\n".join(lines).replace(";    ", "\n    ").replace("; ", "\n")
