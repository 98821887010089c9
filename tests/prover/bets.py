"""Small random bets, each kind aimed at one mechanism of the prover and at its near misses.

A phrase holds `<kind>` for a random phrase of that kind, and `<kind 1>` for one that is the same
all through the script. `;` parts lines, and each `>` at the start of a line indents it.
"""

import re
from random import Random

PHRASES = {
    "deck": [
        *["AS 2H 2S AH", "AS 2H 3C 4D", "AS 2S 3H AH 2D", "AS AH AC 2S 2H", "AS 2H 3C 2D 3S"] * 2,
        *["AS AS 2H 3C", "AS 2H AS 2H 3D", "AS 2H JOKER 2C", "AS 2H 3H 2C"],
    ],
    "big deck": ["AS 2H 3C AH 2S 3D", "AS 2S 3S 4S 5S 2H", "AS AH 2S 2H 2C AS", "AS 2H 3C 4D 5S"],
    "long deck": ["<big deck>", "AS 2H 3C AH 2S 3D 4S"],
    "packet": ["AS 2H", "AH 3S", "2D 2C", "AS 2S 3H", "4D"],
    "start": ['pile p = cards("<deck>"); piles q, r; <before>'],
    "before": [
        "",
        "",
        "",
        "",
        "turn over top(p)",
        "turn over 2 of p",
        'pile q = cards("<packet>")',
    ],
    "mix": [*["shuffle p"] * 6, "riffle p", "cut p anywhere", "overhand p", "shuffle p; <uneven>"],
    "uneven": [
        "choose k from 0..1; deal k from p to q",
        "chance 1/3:; > deal 1 from p to r",
        "if color(top(p)) is red:; > deal 1 from p to q",
    ],
    "move": [
        *["reverse p", "cut p at 1", "deal 1 from p to q", "deal 2 from p to q, r", "turn over p"],
        *["turn over top(p)", "put bottom(p) on p", "gather q, p to p", "cut p anywhere"],
        *["swap 1 with 3 in p", "<uneven>", "put AS on r", 'pile q = cards("<packet>")'],
        *["pick Y from p; put Y on p", 'pile p = cards("<deck>")', "deal 1 face up from p to q"],
    ],
    "showdown": [
        'pile p = cards("<board>"); pile q = cards("<hole>"); pile r = cards("<hole>"); shuffle p; '
        "<taken out>; deal <two or three> from p to t; <won>"
    ],
    "selecting": [
        'pile p = cards("<big deck>"); piles q, r; <a hand>; let Z = <any in hand>; <by face>; '
        "<aside>; <by face>; <what is left>"
    ],
    "a hand": [
        *["shuffle p; deal 3 from p to h", "pick 3 from p to h", "pick 4 from p to h"],
        *["shuffle p; deal 2 from p to h; turn over top(h)", "shuffle p; deal 3 from p to h, q"],
    ],
    "any in hand": ["top(h)", "bottom(h)", "[top(h), 1]", "sorted(h)[1]", "copy(h)", "0"],
    "by face": [
        *[
            "sort h",
            "put <singled out> on q",
            "put <singled out> under h",
            "put <singled out> on p",
        ],
        *["let Y = <singled out>; put Y on r; put Y under h", "put <singled out> into h at 3"],
        "for c in copy(h):; > put <singled out> under h; > put c on r",
        "if color(top(h)) is red:; > put <singled out> on h",
        "for c in [x for x in h if value(x) > 1]:; > put c on q",
        "reverse h",
    ],
    "singled out": [
        *["sorted(h)[1]", "bottom(sorted(h))", "[c for c in h if color(c) is black][1]"],
        *["h[value(top(h)) mod 2 + 1]", "sorted(h + p)[1]", "mate(top(h))"],
    ],
    "what is left": [
        *["report a = h; report b = Z", "claim value(top(h)) <= value(bottom(h))"] * 2,
        *["report a = q + r", "report a = [face_up(c) for c in h]", "shuffle h; report a = top(h)"],
        *["observe copy(h); claim knows(Z)", "report a = position(top(sorted(h)), h)"],
    ],
    "two or three": ["1", "2", "2", "2", "3"],
    "board": ["AS 2S 3H 4S 9D", "AS AH 5S 5D KS", "AS 2H 3S 4S 4S", "AS KS QS JOKER"],
    "hole": ["5S 6S 7S 2D", "KH KD 3C 3D", "10S JS QH KC", "2C 3C 4C 5H", "8S 9S 10S 8H 6D"],
    "taken out": [
        *["put AS on q", "put AS under r", "put AS on p", "put AS into p at 2", "put 4S on q", ""],
        *["deal 1 from p to u; put AS on q", "put AS on q; put 4S under p", "let X = p[2]"],
    ],
    "won": [
        *["claim beats(q + t, r + t)"] * 2,
        "claim not beats(q + t, r + [top(p)])",
        "report k = poker(q + t)",
        "claim poker([1, 2, 3] + t) is poker(q + t)",
        "assume not beats(r + t, q + t); report w = beats(q + t, r + t)",
    ],
    "aside": ["", "", "", "<move>"],
    "n": ["1", "2", "3"],
    "spot": ["1", "2", "3", "4", "4", "5"],
    "end": ["size(p)", "size(p)", "3", "4"],
    "trait": ["value", "value", "suit", "color", "rank", ""],
    "asks": [
        *["(color(@) is red)", "(value(@) is <n>)", "(value(@) > 1)", "(suit(@) is not spades)"]
        * 2,
        *["(@ is AS)", "face_up(@)", "(value(@) in [1, 3])", "(2 / (value(@) - 1) > 1)"],
    ],
    "is": ["is", "is", "is not"],
    "which": ["any", "all"],
    "pair": [
        *["<trait 1>(p[i]) <is> <trait 1>(p[i + 1])"] * 3,
        *["value(p[i]) < value(p[i + 1])", "<asks p[i]> and <asks p[i+1]>"],
        "<asks p[i]> or <asks p[i+1]>",
        "<trait 1>(p[i + 1]) <is> <trait 1>(top(p))",
    ],
    "pairs": ["<pair> for i in 1..<end> - 1", "<pair> for i in 1..3 if <asks p[i]>"],
    "scanned number": [
        *["count(<pairs>)"] * 2,
        "sum(value(p[i]) * value(p[i + 1]) for i in 1..<end> - 1)",
        "count(<trait 1>(p[i]) is <trait 1>(p[j]) for i in 1..<end> for j in 1..i - 1)",
        "count(any(value(c) is v for c in p[1..<n>]) for v in 1..3)",
        "count(<pairs>) - count(<pairs>)",
        "value(p[1 + count(<pairs>)])",
    ],
    "scanned": [
        *["<which>(<pairs>)"] * 3,
        *["not <which>(<pairs>)", "<scanned number> <sign> <n>", "<asks p[1]> or <which>(<pairs>)"],
        *["<which>(<pairs>) and <asks p[2]>", "<which>(<pairs>) is <which>(<pairs>)"],
        "<which>(<asks p[i]> and <asks p[j]> for i in 1..2 for j in i + 1..<spot>)",
    ],
    "sign": ["is", "<=", "<=", "is not"],
    "use": ["claim @", "claim @", "report t = @", "report u = @", "assume @", "if @:; > <move>"],
    "glance": ["", "", "", "<use <asks p[<n>]>>", "report last = <trait>(bottom(p))"],
    "sizes": [
        "<start>; <mix>; <aside>; <sized>; <aside>; <glance>",
        "<start>; <mix>; <sized>; <move>; <sized>",
    ],
    "sized": [
        "<use <which>(<pair> for i in 1..size(p) - 1)>",
        "let n = size(p); <aside>; <use <asks p[n]>>",
        "let t = 0; for i in 1..size(p):; > if <asks p[i]>:; > > let t = t + i; report t = t",
        "for i in 1..size(p) - 1:; > <use <asks p[i]>>; > deal 1 from p to q; > report s = size(p)",
        "let L = copy(<source>); <aside>; report c = L[<n>]",
        "report s = [<trait>(p[i]) for i in 1..size(<source>)]",
    ],
    "source": ["p", "p", "p", "q", "standard", "[AS, 2H]"],
    "scan": [
        "<start>; <mix>; <aside>; <use <scanned>>; <glance>",
        "<start>; <mix>; report n = <scanned number>; <aside>; <use <scanned>>",
        "<start>; <mix>; repeat 2:; > if <scanned>:; > > break; > cut p at 1; <use <scanned>>",
        "<start>; <mix>; observe <scanned number>; claim knows(<scanned>)",
    ],
    "list": [
        *["[<trait 1>(c) for c in p]"] * 4,
        *["[<trait 1>(c) for c in p[<n>..<spot>]]", "[<trait 1>(c) for c in p if <asks c>]"],
        *["[<trait 1>(c) for c in p[[3, 1, 1]]]", "[<trait 1>(c) for c in <source>]"],
    ],
    "any list": [
        *["<list>", "<list>", "copy(p)", "p[1..<spot>]", "[<asks c> for c in p]"],
        *["[1 for c in p]", "[false and <asks c> for c in p]", "[[value(c), 1] for c in p]"],
    ],
    "reading": [
        *["report a = L[<spot>]", "<use L[<n>] <is> L[<spot>]>", "report b = L[<n>..<spot>]"],
        *["report c = <top>(L)", "report d = size(L)", "<use distinct(L)>", "report e = L"],
        "<use <which>(L[i] is L[i + 1] for i in 1..size(L) - 1)>",
        "choose j from 1..3; report f = L[j<shift>]",
        "report g = count(x is y for x in L for y in L)",
        "report h = [count(x is y for y in L) for x in L]",
        "report i = [x for x in L if x is not L[1]]",
        "let t = 0; for x in L:; > if x is L[2]:; > > let t = t + 1; > <turn>; report t = t",
        "let t = 0; for x in L:; > let t = t + count(x is y for y in L); report t = t",
        "let M = L; <aside>; report m = M[<n>]",
        "let M = [x is L[1] for x in L]; <aside>; report m = count(M)",
        "let Z = L[<n>]; <aside>; report z = Z",
        "<use <written> <in> L>",
        "report k = <tally>(L)",
    ],
    "card reading": [
        *["report a = position(L[<n>], p)", "put L[<n>] on r; report b = top(p)"],
        *["report c = face_up(L[<n>])", "report d = position(p[2], L)", "claim L is p"],
        *["report e = holds(p, <top>(L))", "for x in L:; > put x on r; report f = r"],
    ],
    "shift": ["", " + 1", " - 1", " * 2 - 1"],
    "turn": ["", "", "cut p at 1", "turn over p"],
    "top": ["top", "bottom"],
    "in": ["in", "not in"],
    "written": ["2", "red", "spades", "AS", "true", '"two"'],
    "tally": ["sum", "max", "count", "any", "sorted", "distinct"],
    "lists": [
        "<start>; <mix>; let L = <any list>; <aside>; <reading>; <glance>",
        "<start>; <mix>; let L = <list>; <reading>; <move>; <reading>",
        "<start>; <mix>; let L = <cards>; <aside>; <card reading>; <aside>; report g = p[1]",
        "<start>; <mix>; for x in <any list>:; > report x = x; > <move>",
    ],
    "cards": ["copy(p)", "p[1..3]", "[c for c in p]", "[c for c in p if <asks c>]"],
    "total": [
        *["sum(value(c) for c in @)", "count(<asks c> for c in @)"] * 2,
        *["sum(value(c) for c in @ if <asks c>)", "max(value(c) for c in @)"],
        *["min(value(c) for c in @ if <asks c>)", "size([c for c in @ if <asks c>])"],
        *["sum(value(c) - 2 for c in @)", "count(any(value(c) is v for c in @) for v in 1..3)"],
    ],
    "verdict": [
        *["<total @> <sign> <spot>"] * 3,
        *["<which>(<asks c> for c in @)", "distinct(<trait>(c) for c in @)"],
        "<n> <in> [value(c) for c in @]",
    ],
    "weigh": ["report a = <total @>", "report b = <total @>", "<use <verdict @>>"],
    "hand": ["q", "q", "q", "p", "r", "p[1..2]", "p[[1, 3]]"],
    "take": [
        *["deal <n> from p to q"] * 3,
        *[
            "deal 3 from p to q, r",
            "cut 2 from p to q",
            "pick 2 from p to q",
            "deal all from p to q",
        ],
        "repeat 3:; > if <asks top(p)>:; > > deal 1 from p to q; > else:; > > deal 1 from p to r",
    ],
    "again": [
        *["", "", "<weigh <hand>>", "<weigh <hand>>", "report top = top(q)", "<move>; <weigh q>"],
        *["deal 1 from q to r; <weigh <hand>>", "gather q, r to q; <weigh q>"],
        *[
            "shuffle q; deal 1 from q to r; <weigh q>",
            "put q on p; <weigh p>",
            "reverse q; <weigh q>",
        ],
        "repeat 2:; > <weigh q>; > deal 1 from <hand pile> to <other pile>",
    ],
    "hand pile": ["p", "q"],
    "other pile": ["q", "r"],
    "named": ["", "", "", "let X = p[<n>]"],
    "tallies": [
        "<start>; <mix>; <take>; <weigh q>; <again>",
        "<start>; <mix>; <take>; <aside>; <weigh <hand>>; <again>; <again>",
        "<start>; let X = p[<n>]; <mix>; <take>; <weigh q>; put X on <other pile>; <weigh q>",
        "<start>; <mix>; <take>; for h in [q, p]:; > <weigh h>; > <turn>",
    ],
    "call": [
        *["value(p[i]) <is> i", "value(p[i]) <is> (i - 1) mod 2 + 1", "value(p[i]) > i"],
        *[
            "suit(p[i]) <is> [spades, hearts, clubs, spades, hearts][i]",
            "p[i] <is> standard[i + 39]",
        ],
        "<asks p[i]>",
    ],
    "calls": [
        *["<use <which>(<call> for i in 1..<end>)>", "report n = count(<call> for i in 1..<end>)"],
        *[
            "for i in 1..<end>:; > claim <call>",
            "report s = sum(i * value(p[i]) for i in 1..<end>)",
        ],
    ],
    "hits": ['pile p = cards("<big deck>"); piles q, r; shuffle p; <calls>'],
    "hands": [
        "<start>; shuffle p; <aside>; <calls>; <glance>",
        "<start>; shuffle p; <calls>; <calls>",
        "<start>; shuffle p; <take>; <weigh q>; <weigh <hand>>",
        "<start>; shuffle p; deal <n> from p to q; <weigh q>",
        "<start>; shuffle p; <take>; <weigh q>",
        'pile p = cards("<big deck>"); shuffle p; deal 5 from p to q; report k = poker(q)',
    ],
    "alike": [
        "<use <which>(<trait 1>(p[i]) <is> <trait 1>(p[i + 1]) for i in 1..<end> - 1)>",
        "report n = count(<trait 1>(p[i]) is <trait 1>(p[i + 1]) for i in 1..<end> - 1)",
        "<use <trait 1>(p[1]) <in> [<trait 1>(p[2]), <trait 1>(p[3])]>",
        "<use distinct([<trait 1>(p[1]), <trait 1>(p[2]), <trait 1>(bottom(p))])>",
        "<use distinct(<trait 1>(c) for c in <hand>)>",
        "let v = <trait 1>(top(p)); <move>; <use v <is> <trait 1>(p[<n>])>; <leak>",
        "let v = <first>; let t = 0; repeat 3:; > if <trait 1>(top(p)) is v:; > > let t = t + 1;"
        " > let v = <trait 1>(top(p)); > deal 1 from p to q; report t = t; <leak>",
        "let X = p[<n>]; <move>; <use <trait 1>(X) <is> <trait 1>(top(p))>",
        "let v = <trait 1>(p[1]); let w = v; let v = <trait 1>(p[2]); <aside>;"
        " <use v is w>; <leak>",
        "<use <trait 2>(p[2]) <is> <trait 2>(p[3])>",
    ],
    "first": ["<trait 1>(bottom(p))", "<trait 1>(AS)", "<trait 1>(2H)", "<trait 1>(KD)"],
    "leak": [
        *["", "report v = v"] * 3,
        *["<use v is <trait 1>(2H)>", "<use v in [<trait 1>(c) for c in p]>"],
        *[
            "observe v; claim knows(<asks top(p)>)",
            "choose v from [v, <trait 1>(AS)]; report v = v",
        ],
    ],
    "labels": [
        "<start>; <mix>; <alike>; <glance>",
        "<start>; shuffle p; let v = <trait 1>(p[<n>]); <use v <is> <trait 1>(p[4])>; <leak>",
        "<start>; <mix>; <alike>; <aside>; <alike>",
        "<start>; <mix>; <alike>; <weigh <hand>>",
        'pile p = cards("<deck>"); pile q = cards("<packet>"); piles r; shuffle p;'
        " shuffle q; <aside>;"
        " <use <which>(<trait 1>(p[i]) <is> <trait 1>(q[i]) for i in 1..size(q))>; <glance>",
        "pile p = <numbers>; pile q = <numbers>; shuffle p; shuffle q;"
        " report n = count(p[i] is q[i] for i in 1..<n>); <numeric>",
    ],
    "numbers": ["1..3", "1..4", "[1, 1, 2]", "2..4"],
    "numeric": ["", "", "claim p[1] + q[1] > 2", "claim p[3] is 2", "claim p[1] is not p[2]"],
    "sought": [
        *["<asks c>", "c is <code>", "value(c) is value(T) and c is not T"],
        *["<trait 1>(c) is <trait 1>(T)", "c is T", "color(c) is color(T) and value(c) > value(T)"],
        *["c is not top(p)", "<asks c> and position(c, p) > 1"],
    ],
    "code": ["AS", "2H", "3C"],
    "found": [
        "let F = [c for c in p if <sought>][1]; <with found>",
        "let F = <top>([c for c in p if <sought>]); <with found>",
        "for F in [c for c in p if <sought>]:; > put F <place>",
        "choose F from [c for c in p if <sought>]; <with found>",
        "report f = [c for c in p if <sought>]",
        "put <code> <place>",
        "put [c for c in p if <sought>][1] <place>",
        "report at = [position(x, p) for x in [c for c in p if <sought>]]",
        "turn over <top>([c for c in p if <sought>])",
        "report up = face_up(<top>([c for c in p if <sought>]))",
        "let F = [c for c in p if <sought>]; <aside>; report at = [holds(p, x) for x in F]",
        "put T <place>",
    ],
    "place": ["on r", "on p", "under p", "into p at 2", "under q", "into p anywhere"],
    "with found": [
        *["put F <place>"] * 3,
        *["report at = position(F, p)", "turn over F", "report up = face_up(F)"],
        *["<move>; put F <place>", "report in = holds(p, F)"],
    ],
    "sequel": [
        *["<use <asks p[<n>]>>", "report p = p", "report t = position(T, p)", "<weigh p>"],
        "report ups = [face_up(c) for c in p]",
    ],
    "finding": [
        "<start>; shuffle p; let T = <top>(p); <aside>; <found>; <sequel>",
        "<start>; let T = <top>(p); <mix>; <aside>; <found>; <aside>; <sequel>",
        "<start>; shuffle p; let T = p[2]; <aside>; put <code> <place>; <aside>; <sequel>",
        "<start>; shuffle p; let T = p[2]; <found>; <found>; <sequel>",
    ],
    "riffling": [
        *["riffle p; riffle p", "repeat 2:; > riffle p"] * 2,
        *["riffle p; cut p at 1; riffle p", 'repeat 2:; > riffle p; > say "Again."'],
        *["riffle p; if size(q) > 0:; > riffle p", "if size(q) is 0:; > riffle p; riffle p"],
        "riffle p; while size(q) is 0:; > riffle p; > deal 1 from p to q",
        "for h in [p, q]:; > riffle h; riffle p",
    ],
    "followed": [
        *["report x = position(X, p)", "claim position(X, p) < position(Y, p)"],
        *["report x = [position(X, p), position(Y, p), position(AS, p)]", "<use <asks p[<n>]>>"],
        *["report c = [<asks c> for c in p]", "report up = [face_up(c) for c in p]"],
    ],
    "riffles": [
        "<start>; let X = p[<n>]; let Y = bottom(p); <aside>; <riffling>; <aside>; <followed>",
        "pile p = [AS, 2H, 2S]; piles q, r; let X = p[<n>]; let Y = p[<n>]; <small mix>;"
        " <followed>",
    ],
    "rising": [
        "pile p = <slips>; <mixes p>; <rises p>; <meddles>; <mixes p>; <rises p>",
        "pile p = 1..3; <mixes p>; <meddles>; <mixes p>; <rises p>; riffle p; <rises p>",
        "pile p = 1..3; pile q = [4, 5]; <mixes p>; riffle q; <meddles>; <rises p>; <rises q>",
        "pile p = <slips>; let q = p; riffle q; <meddles>; riffle p; <rises q>",
        "pile p = 1..3; <mixes p>; <rises p>; observe rising(p) > 2; claim knows(rising(p))",
        "pile p = 1..5; riffle p; <rises p>; <meddles>; riffle p; <rises p>",
    ],
    "slips": [
        "1..4",
        "1..4",
        "1..3",
        "4..1 by -1",
        "[2, 3, 5, 7]",
        "[2, 1, 4, 3]",
        "[1, 3, 2, 4]",
    ],
    "mixes": [
        *["riffle @", "riffle @", "shuffle @", "repeat 2:; > riffle @"],
        *["choose k from 0..2; repeat k:; > riffle @", "if rising(@) < 2:; > riffle @"],
    ],
    "rises": [
        *["report a = rising(@)", "report b = [rising(@), size(@)]", "claim rising(@) < 3"],
        *["assume rising(@) is not 2", "let r = rising(@); riffle @; report c = rising(@) - r"],
    ],
    "meddles": [
        *[""] * 8,
        *["cut p at 1", "report t = top(p)", "assume top(pile_of(3)) is 3", "put 3 on p"],
        *["choose X from p; assume X is bottom(p)", "let z = p; assume z[2] > 1"],
    ],
    "small mix": [
        "repeat 3:; > riffle p",
        "shuffle p; <riffling>",
        "riffle p; reverse p; <riffling>",
    ],
    "dealing": [
        "repeat 2:; > deal 2 from p to q, r; > <use <trait 1>(top(q)) <is> <trait 1>(top(r))>",
        "repeat 3:; > deal 1 <face> from p to q; > <use <asks top(q)>>",
        "deal <n> <face> from p to q, r, q; <use <asks q[<n>]>>",
        "choose k from 0..2; deal k <face> from p to q; <use <asks <top>(q)>>",
        "deal all <face> from p to q, r; <use <asks top(q)>>",
        "cut <n> from p to q; <use <asks q[<n>]>>",
        "deal <n> from bottom of p to q; <use <asks q[<n>]>>",
        "deal 2 from p to q; deal 1 from q to r; <use <asks top(q)>>",
    ],
    "face": ["", "", "face up"],
    "dealt": ["<start>; <mix>; <dealing>; <again>", "<start>; <mix>; <take>; <dealing>"],
    "hit": [
        *["<asks @>"] * 4,
        *["value(@) is i", "value(@) <is> (i - 1) mod 2 + 1", "i > 1 and <asks @>"] * 2,
        *["<trait 1>(@) <is> <trait 1>(bottom(p))", "value(@) < value(top(p))", "value(@)"],
        *["not ok or <asks @>", "ok and <asks @>", "value(@) > n", "size(p) > 2 and <asks @>"],
    ],
    "mark": [
        *["let ok = false", "let n = n + 1", "let ok = false; break"] * 4,
        *["let n = n + 1; let ok = false", "let n = n + value(@)", "let n = 2 - i + n", "break"],
        *["let n = i", "let n = 1; break", "let n = n + 1; break", "claim <hit @>", "cut p at 1"],
        "if <hit @>:; > let ok = false; break",
    ],
    "note": [
        *["if <hit @>:; > <mark @>"] * 8,
        *["claim <hit @>", "let ok = ok and <hit @>", "let n = n + value(@)"] * 2,
        *["let ok = <hit @> or ok", "let ok = <hit @>", "let n = n - value(@)", "let n = n * 2"],
        "if <hit @>:; > <mark @>; else if <hit @>:; > let n = n + 3",
        "if <hit @>:; > let n = n + 1; else:; > <mark @>",
        "let v = value(@); if v > 1:; > <mark @>",
        "if ok:; > if <hit @>:; > > let ok = false",
        "if <hit @>:; > let ok = false; if <flag>:; > break",
        "if <hit @>:; > break; if <hit @>:; > let ok = false",
    ],
    "flag": ["ok", "not ok", "not ok"],
    "notes": ["<note @>", "<note @>", "<note @>", "<note @>; <note @>"],
    "pass": [
        *["deal 1 from p to q"] * 4,
        *[
            "deal 1 face up from p to q",
            "put top(p) on q",
            "turn over AS; deal 1 from p to q",
            "deal 1 from bottom of p to q",
        ],
        *["deal 2 from p to q, r", "duck 1 in p; deal 1 from p to q"],
    ],
    "laps": [
        *["for i in 1..<end>:; > <notes p[i]>", "for c in <hand>:; > <notes c>"] * 2,
        *["for i in 1..<end>:; > <pass>; > <notes top(q)>"] * 2,
        "repeat <n>:; > <notes top(p)>; > <pass>; > let i = i + 1",
        "while size(p) > 1:; > <pass>; > let i = i + 1; > <notes top(q)>",
        "while ok and size(p) > 1:; > <notes top(p)>; > <pass>",
        "repeat 2:; > for i in 1..2:; > > <pass>; > > <notes top(q)>",
        "for c in p:; > put c on q; > <notes c>",
        "for i in 1..3:; > let c = top(p); > <pass>; > <notes c>",
    ],
    "outcome": [
        *["claim ok; report n = n", "report ok = ok; report n = n"] * 2,
        *["report ok = ok; claim <zero n>", "report all = [ok, n, i]"],
    ],
    "zero": ["@ > 0", "@ is 0", "@ is not 0", "1 <= @", "@ <= 0", "@ < 1", "@ is 1", "@ > 1"],
    "later": [
        *[""] * 5,
        "report s = size(q)",
        "report s = [size(p), size(r)]",
        "<glance>",
        "<again>",
    ],
    "loops": [
        "<start>; <mostly shuffled>; <hand dealt>; let ok = true; let n = <from>; let i = 1;"
        " <laps>; <outcome>; <later>"
    ],
    "mostly shuffled": ["shuffle p", "shuffle p", "shuffle p; <uneven>", "<mix>"],
    "hand dealt": ["", "", "", "deal 1 from p to q", "deal 2 from p to q"],
    "from": ["0", "0", "0", "2"],
    "zeros": [
        "<start>; <mix>; <aside>; <use <zero <counted>>>; <glance>",
        "<start>; <mix>; <use 0 < <counted>>; <use 1 > <counted>>",
        "<start>; <mix>; let n = <counted>; <growth>; <use <zero n>>; <glance>",
    ],
    "counted": ["count(<pairs>)", "count(<pairs>)", "count(<call> for i in 1..<spot>)"],
    "growth": ["", "", "if <asks p[1]>:; > let n = n + 1", "let n = n - 1", "report n = n"],
    "following": [
        'pile p = cards("<mates>"); piles q, r; <mix>; let T = <top>(p); let M = mate(T);'
        " put <mated 1> on <other pile>; <meanwhile>; <sought again>; <aside>; <sought again>",
    ],
    "mates": [*["AS AC 2H 2D"] * 3, "AS AC 2H 3D", "AS AC AC 2H 2D"],
    "mated": ["mate(T)", "mate(T)", "M", "M", "mate(M)", "mate(top(p))", "T"],
    "meanwhile": [
        *["", "<move>", "gather q, r, p to p; cut p at 1", "gather q, r, p to p; riffle p"] * 2,
        *["let T = top(p)", "let M = mate(top(p))", "pile r = [AS, 2H]"],
    ],
    "sought again": [
        *["put <mated 1> <place>; report p = p", "report in = holds(q, <mated 1>)"] * 2,
        "turn over <mated 1>; report ups = [face_up(c) for c in p + q]",
        *["report at = position(<mated 1>, <hand>)", "report up = face_up(<mated 1>)"],
        "report all = [holds(p, mate(T)) for T in [AS, 2H]]",
        "if <asks top(p)>:; > put <mated 1> on r; report r = r",
    ],
    "sets": [
        'pile p = cards("<big deck>"); piles q, r; shuffle p; <share>; <set bet>; <set bet>',
        'pile p = cards("<deck>"); pile q = cards("<four>"); piles r; shuffle p; shuffle q;'
        " <set bet>",
        "<start>; pick <n> from p to q; <aside>; <weigh <hand>>",
        "<start>; shuffle p; <share>; shuffle <hand pile>; <set bet>",
    ],
    "share": ["deal 4 from p to q, r", "deal <n> from p to q", "deal 3 from p to q; <pass>"],
    "set bet": [
        "report a = max(count(<trait 1>(c) is <trait 1>(d) for d in q) for c in q)",
        "report b = sorted(count(value(c) is v for c in q) for v in 1..3)",
        "report c = count(<trait 1>(c) in [<trait 1>(d) for d in <hand>] for c in q)",
        "report d = sorted(<trait>(c) for c in q)",
        "report e = count([value(c), color(c)] in [[1, black], [2, red]] for c in q)",
        "<use <total q> <sign> <total <hand>>>",
        "<use any(all(v + k in [value(c) for c in q] for k in 0..1) for v in 1..3)>",
        "report f = sorted(value(c) for c in q if <asks c>)[<n>]",
        "report g = count(<trait 1>(p[i]) is <trait 1>(q[i]) for i in 1..2)",
        "report h = size([c for c in q if value(c) is max(value(d) for d in q)])",
        "let n = 0; while not <verdict q>:; > deal 1 from p to q; > let n = n + 1; report n = n",
        "<weigh <hand>>",
    ],
    "crossed": ["<two hands>; <of pairs>; <glance>"],
    "two hands": [
        'pile p = cards("<big deck>"); piles q, r; shuffle p; <share>',
        "<start>; shuffle p; <share>",
    ],
    "of pairs": [
        "report a = count(<related> for c in q for d in <hand>)",
        "report b = max(value(c) - value(d) for c in q for d in <hand> if <related>)",
        "report c = sum(6 / (value(c) + 1 - value(d)) for c in q if <asks c> for d in <hand>)",
        "report d = size([c for c in q for d in <hand> for e in q if <related> and e is not d])",
        "<use any(<related> for c in q for d in <hand>)>",
        "<use all(<related> for c in q for d in q if c is not d)>",
        "<use distinct(value(c) + 3 * value(d) for c in q for d in <hand>)>",
    ],
    "related": [
        *["<trait 1>(c) is <trait 1>(d)", "value(c) + 1 is value(d)", "value(c) < value(d)"],
        *["c is not d and suit(c) is suit(d)", "mate(c) is d"],
    ],
    "totalling": [
        "<two hands>; let n = <from>; let m = 1; let f = false; let k = 1; let L = [];"
        " for c in q:;"
        " > <totalled>; > <totalled too>; report n = [n, m, f, L]; <afterwards>"
    ],
    "totalled": [
        *["for d in <hand>:; > if <related>:; > > <update>", "if <among others>:; > <update>"] * 3,
        "if <asks c>:; > <update>; else if <among others>:; > <update>; else:; > <update>",
        "let k = <fellows>; if k > m:; > let m = k",
        "let k = <fellows>; if m >= k:; > let m = k",
        "let k = <fellows>; if k > 1:; > let k = 0; let n = n + k",
        "let m = max(m, <fellows>)",
        "let k = value(c); if 6 / (k - 1) > 2:; > for d in r:; > > let n = n + k",
        "let n = n + <fellows> - k",
        "<update>",
    ],
    "totalled too": ["<totalled>", ""],
    "fellows": ["count(<related> for d in <hand>)"],
    "among others": [
        "<fellows> is 1",
        "<fellows> > 1",
        "any(<related> for d in <hand>)",
        "<fellows> > n",
    ],
    "update": [
        *["let n = n + 1", "let n = n - value(c)", "let f = true", "let m = min(value(c), m)"] * 3,
        *[
            "let L = L + [<trait 1>(c)]",
            "let L = L + [c]",
            "let f = f or <asks c>",
            "claim <asks c>",
        ],
        *["let f = f and <asks c>", "let n = n and <asks c>", "let f = true; break"],
        *["let n = n + 1; break", "if <asks c> and value(c) > m:; > let m = value(c)"],
        *["let f = false", "let n = 2 * n", "let m = value(c)", "let n = n + 2 / (value(c) - 1)"],
    ],
    "afterwards": ["", "", "", "", "report k = k", "report c = c"],
    "ordering": ["<two hands>; let v = sorted(<to sort>); <in order>"],
    "to sort": ["<hand>", "value(c) for c in <hand>", "<trait>(c) for c in q if <asks c>"],
    "in order": ["report v = v", "report v = v[<n>]", "<use v[1] is v[size(v)]>"],
    "picks": [
        "<start>; <aside>; repeat <n>:; > pick X from p; > put X on <other pile>; <weigh <hand>>",
        "<start>; <mix>; <glance>; pick X from p; put X <place>; <weigh <hand>>; <glance>",
        "<start>; repeat 2:; > pick X from p; > put X on q; > <use <asks X>>; > <aside>",
        "<start>; while size(q) < 3 and not <verdict q>:; > pick X from p; > put X on q;"
        " report n = size(q)",
    ],
    "collecting": [
        "<start>; shuffle p; let L = []; let n = 0; for c in p:; > let n = n + 1;"
        " > if <trait 1>(c) not in L:; > > let L = L + [<trait 1>(c)];"
        " > if size(L) is <n>:; > > break; report n = n; <reading>",
    ],
    "matching": [
        'pile p = cards("<four>"); pile q = cards("<four>"); piles r; shuffle p; shuffle q;'
        " report n = count(<matched> for i in 1..<end>); <glance>",
    ],
    "matched": [
        *["<trait 1>(p[i]) <is> <trait 1>(q[i])", "value(p[i]) > value(q[5 - i])"] * 2,
        "value(p[i]) is value(q[1])",
    ],
    "pairing": [
        'pile p = cards("<long deck>"); piles q, r; shuffle p; <paired>; <glance>',
        'pile p = cards("<big deck>"); piles q, r; shuffle p; <paired>',
    ],
    "paired": [
        "report n = count(value(p[i]) < value(p[i + 1]) for i in 1..size(p) - 1 by 2)",
        "report n = count(<trait 1>(p[i]) <is> <trait 1>(p[i + 1]) for i in 1..size(p) - 1 by 2)",
        "report n = count(<trait 1>(p[i]) is <trait 1>(p[i + 2]) for i in 1..2)",
        "claim any(same([value(p[i]), value(p[i + 1])], [1, <n>]) for i in 1..size(p) - 1)",
        "report n = [value(p[1]) < value(p[2]), suit(p[3]) is suit(p[4]), <asks p[5]>]",
    ],
    "indexed": [
        'pile p = cards("<big deck>"); piles q, r; shuffle p; deal 1 from p to r; <by index>',
        'pile p = cards("<deck>"); piles q, r; <before>; shuffle p; <by index>',
    ],
    "by index": [
        *["<use any(<two> <each pair>)>", "<use all(<two> <each pair>)>"],
        *["report n = count(<two> <each pair>)"] * 2,
        "report n = sum(value(p[i]) * value(p[j]) <each pair>)",
        "report n = sum(value(p[i]) - 1 / (value(p[j]) - 1) <each pair>)",
        "let n = 0; for i in 1..size(p):; > for j in <partners>:; > > if <two>:; > > > let n = n "
        "+ 1;"
        " report n = n",
        "report n = [count(<two> for j in 1..size(p)) for i in 1..size(p)]",
        "report n = count(count(<two> for j in 1..size(p)) is 1 for i in 1..<n>)",
    ],
    "partners": ["i + 1..size(p)", "1..i - 1", "1..size(p)", "i..size(p)"],
    "each pair": [
        *["for i in 1..size(p) for j in <partners>", "for i in 1..2 for j in 3..size(p)"],
        *["for i in 1..size(p) for j in 1..size(p) if i is not j", "for i in 1..3 for j in 2..4"],
    ],
    "two": [
        *["<trait 1>(p[i]) <is> <trait 1>(p[j])", "value(p[i]) <sign> value(p[j])"],
        *["abs(value(p[i]) - value(p[j])) is 1", "<asks p[i]> and <asks p[j]>", "p[i] is p[j]"],
    ],
    "whereabouts": [
        'pile p = cards("<deck>"); piles q, r; shuffle p; <stirred>; <placed>',
        'pile p = cards("<long deck>"); piles q, r; shuffle p; <placed>',
        'pile p = cards("<deck>"); piles q, r; shuffle p; <placed>; <move>; <placed>',
    ],
    "stirred": ["", "<move>", "<move>; <move>", "<uneven>", "shuffle p", "cut p at 1"],
    "at": ["position(AS, p)", "position(2H, p)", "position(3C, p)", "position(AH, p)"],
    "placed": [
        *["report n = <at>", "report n = [<at>, <at>]", "<use <at> <sign> <at>>"],
        *["report n = min(position(c, p) for c in [AS, 2H])", "<use abs(<at> - <at>) is 1>"],
        *["<use <asks p[<at> mod size(p) + 1]>>", "<use <at> <sign> 3 or <asks p[<n>]>>"],
        *["report n = [<at>, <total p>]", "report n = [<at>, <trait>(p[<n>])]"],
        "report n = <at> - min(i for i in 1..size(p) if <asks p[i]>)",
        "<use any(abs(position(a, p) - position(b, p)) is 1 for a in [AS, 3C] for b in [2H, AH])>",
        *["deal <at> from p to q; report n = <total q>", "report n = [holds(p, 2H), holds(q, AS)]"],
        *[
            "if <at> > 2:; > report n = top(p)",
            "<use distinct((position(c, p) - 1) div 2 for c in [AS, 2H])>",
        ],
    ],
    "flips": [
        "<start>; <mostly shuffled>; for c in <hand>:; > <flip>; <aside>; <ups>",
        "<start>; for c in p:; > <flip>; for c in p[1..2]:; > <flip>; <ups>",
    ],
    "flip": [
        *["chance 1/2:; > turn over c", "chance 1/3:; > turn over c"],
        *["if <asks c>:; > turn over c", "chance 1/4:; > turn over c; else:; > cut p at 1"],
    ],
    "ups": [
        *["report n = sum(value(c) for c in p if face_up(c))", "<use face_up(top(p))>"],
        "report ups = [face_up(c) for c in p + q]",
    ],
    "minds": [
        'pile p = cards("<deck>"); piles q, r; <blind>; <aside>; observe <sight>; <glance>;'
        " claim knows(<sight>)",
        'pile p = cards("<deck>"); piles q, r; <blind>; observe <sight>; observe q;'
        " claim knows(<total q>)",
        'pile p = cards("<deck>"); piles q, r; <blind>; observe <total p>; claim knows(<sight>)',
    ],
    "blind": ["pick <n> from p to q", "shuffle p; deal <n> from p to q"],
    "sight": ["q", "q[1]", "<total q>", "sorted(q)", "[<trait>(c) for c in q]", "<asks q[1]>"],
    "step": [
        *[
            "cut p anywhere",
            "cut p at 1",
            "turn over 2 of p",
            "faro p out",
            "shuffle p",
            "riffle p",
        ],
        *["swap 1 with 2 in p", "reverse p", "turn over top(p)", "put X on p", "cut p at 2"],
        *["let n = (n + 1) mod 3", "deal 1 from p to q", "gather q, p to p", "<use <fact>>"],
        *["if <fact>:; > break", "chance 1/2:; > <step>", "repeat 2:; > <step>", "assume <fact>"],
        "cut 2 from p to r; shuffle r; put r under p",
        *["claim <fact> or <fact>", "<loop>", "for c in p[1..2]:; > turn over c"],
    ],
    "fact": [
        *["<asks p[<n>]>", "<asks p[<n>]>", "position(X, p) <sign> <n>", "n < 2", "size(p) > 2"],
        *["count(face_up(c) for c in p) mod 2 is 0", "<trait 1>(p[1]) <is> <trait 1>(p[3])"],
        *["<verdict p>", "any(value(p[i]) < value(p[i + 1]) for i in 1..3)", "size(p) > 0"],
    ],
    "body": ["<step>", "<step>; <step>", "<step>; <step>; <step>"],
    "loop": [
        *["repeat any number of times:; > <body>"] * 3,
        "let more = true; while more:; > <body>; > choose more from [true, false]",
        "while true:; > <body>; > chance 1/3:; > > break",
        "while <fact>:; > <body>",
        "while <asks top(p)>:; > <body>; > cut p anywhere",
    ],
    "finale": [
        *["claim <fact>", "claim <fact> or <fact>", "claim <fact> or <fact> or <fact>"],
        *["observe <asks p[1]>; claim knows(<fact>)", "<loop>; claim <fact>"],
    ],
    "endless": [
        'pile p = cards("<four>"); piles q, r; let X = top(p); let n = 0; <opening>;'
        " <loop>; <finale>"
    ],
    "four": ["AS 2H 2S AH", "AS 2H 3C 4D", "AS AS 2H 3C", "AS 2H 3S"],
    "opening": ["", "", "", "shuffle p", "riffle p", "cut p anywhere"],
}
KINDS = ["sizes", "scan", "lists", "tallies", "hands", "labels", "finding", "riffles", "dealt"]
KINDS += ["loops", "zeros", "following", "rising", "hits", "sets", "flips", "minds"]
KINDS += ["picks", "collecting", "pairing", "matching", "showdown", "selecting"]
KINDS += ["crossed", "totalling", "ordering", "whereabouts", "indexed"]

_NAMES = "|".join(sorted(PHRASES, key=len, reverse=True))
_INNERMOST = re.compile(rf"<({_NAMES})(?: ([^<>]*))?>")
_SIGNS = {" < ": " \N{PRECEDES} ", " > ": " \N{SUCCEEDS} ", "<=": "\N{PRECEDES}="}


def _lines(phrase):
    """Each line with its depth, and with its signs of comparison out of the way of `<kind>`."""
    for line in phrase.split(";"):
        text = line.strip().lstrip("> ")
        depth = line[: line.index(text)].count(">") if text else 0
        for sign, stand_in in _SIGNS.items():
            text = text.replace(sign, stand_in)
        yield "    " * depth + text


def spelled(phrase, random=None):
    kept = {}

    def filled(line):
        while found := _INNERMOST.search(line):
            kind, given = found[1], found[2] or ""
            options = PHRASES[kind]
            choice = random.choice(options)
            if given.isdigit():
                choice = kept.setdefault(found[0], choice)
            indent = "\n" + " " * (len(line) - len(line.lstrip()))
            parts = (part.replace("@", given) for part in _lines(choice))
            line = line[: found.start()] + indent.join(parts) + line[found.end() :]
            if "\n" in line:
                return [done for part in line.split("\n") for done in filled(part)]
        return [line] * bool(line.strip())

    text = "\n".join(done for line in _lines(phrase) for done in filled(line))
    return text.replace("\N{PRECEDES}", "<").replace("\N{SUCCEEDS}", ">") + "\n"


def bet(kind, seed):
    return spelled(f"<{kind}>", Random(f"{kind} {seed}"))
