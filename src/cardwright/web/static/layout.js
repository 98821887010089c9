// Where each card goes on the felt, and how large it can be. Nothing here touches the page.

/**
 * A pile's place. It has `room` for the most cards that it will hold during a move, and they lie
 * at its far end, so that dealing from it or onto it leaves the others where they are.
 * `open` are the depths, from the top of that room, of cards that must be seen whole.
 * @typedef {{ label: string, room: number, isSpread: boolean, open: Set<number> }} Seat
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ width: number, height: number, strip: number }} Size
 *
 * Seats that go together: one alone, or those of a `lay`. With none, it is a sealed prediction.
 * @typedef {{ seats: Seat[], lay?: { ring: boolean, across: number | null } }} Group
 * @typedef {{ slots: Point[][], labels: (Point & { text: string, isCentred?: boolean })[], wide: number, tall: number }} Box
 */

const WIDTHS = [120, 104, 92, 80, 70, 62, 54, 46], COMFORTABLE = 70;
const MARGIN = 12, LABEL = 22, TAG = 18, LETTER = 7.5, BETWEEN = 6;
const ENVELOPE = { wide: 128, tall: 110 }, MOST_ROWS = 5, LONGEST_COLUMN = 13;

/** `strip` is how much of a spread card shows, which is always its whole index.
 * @param {number} width @param {number} digits @returns {Size} */
function sizeOf(width, digits) {
  const strip = Math.max(0.23 * width, 16, 0.64 * Math.max(12, 0.17 * width) * digits + 5);
  const wide = Math.max(width, strip + 4);
  return { width: wide, height: 1.4 * wide, strip };
}

/** @param {Seat} seat @param {Size} card @param {number} across @param {boolean} inColumns @returns {Point[]} */
function slotsOf({ room, isSpread, open }, card, across, inColumns) {
  const edge = Math.min(1.5, (0.16 * card.width) / room);
  let [x, y] = [0, 0];
  return Array.from({ length: room }, (_, depth) => {
    if (!isSpread) return { x: depth * edge, y: depth * edge };
    if (inColumns) return { x, y: (room - 1 - depth) * Math.max(27, 0.38 * card.width) };
    x += !depth ? 0 : open.has(depth) ? card.width + 2 : card.strip;
    if (x + card.width > across) [x, y] = [0, y + card.height + TAG];
    return { x, y };
  });
}

/** @param {Point[]} points @param {"x" | "y"} axis */
const furthest = (points, axis) => points.reduce((most, point) => Math.max(most, point[axis]), 0);

/** @template {Point} Kind @param {Kind} point @param {Point} by */
const moved = (point, by) => ({ ...point, x: point.x + by.x, y: point.y + by.y });

/** Clockwise, with the last at the top as on a clock. @param {number} count @param {Size} cell @param {number} across */
function ring(count, cell, across) {
  const tall = Math.max(1.1 * cell.height, (1.08 * count * cell.height) / (2 * Math.PI));
  const wide = Math.min(1.05 * tall, (across - cell.width) / 2);
  const seats = Array.from({ length: count }, (_, n) => {
    const angle = (2 * Math.PI * (n + 1)) / count, [x, y] = [Math.sin(angle), -Math.cos(angle)];
    const corner = { x: wide * (1 + x), y: tall * (1 + y) };
    // Its number lies towards the middle, just clear of whichever edge comes first.
    const clear = Math.min((cell.width / 2 + 13) / Math.abs(x), (cell.height / 2 + 13) / Math.abs(y));
    const spot = moved(corner, { x: cell.width / 2 - clear * x, y: cell.height / 2 - 9 - clear * y });
    return { corner, label: { ...spot, text: String(n + 1), isCentred: true } };
  });
  return { cells: seats.map(({ corner }) => corner), labels: seats.map(({ label }) => label) };
}

/** Many short rows go side by side, as hands. @param {number} count @param {number} columns @param {Size} cell @param {number} across */
function grid(count, columns, cell, across) {
  const areHands = Math.ceil(count / columns) > MOST_ROWS;
  const fitting = (across - cell.width) / Math.max(1, columns - 1);
  const pitch = Math.max(cell.strip, Math.min(fitting, areHands ? 1.4 * cell.strip : cell.width + BETWEEN));
  const shown = Math.max(1, Math.min(columns, Math.floor((across - cell.width) / pitch + 1.001)));
  const hand = (shown - 1) * pitch + cell.width + 2 * BETWEEN;
  const hands = areHands ? Math.max(1, Math.floor((across + 2 * BETWEEN) / hand)) : 1;
  const cells = Array.from({ length: count }, (_, n) => {
    const row = Math.floor(n / shown);
    return { x: (row % hands) * hand + (n % shown) * pitch, y: Math.floor(row / hands) * (cell.height + BETWEEN) };
  });
  return { cells, labels: [] };
}

/** @param {Group} group @param {Size} card @param {number} across @param {boolean} inColumns @returns {Box} */
function boxOf({ seats, lay }, card, across, inColumns) {
  if (!seats.length) return { slots: [], labels: [], ...ENVELOPE };
  const isOnePile = seats.length === 1;
  const count = isOnePile ? seats[0].room : seats.length, columns = Math.min(lay?.across ?? count, count);
  const inner = seats.map((seat) => slotsOf(seat, card, lay ? Math.max(card.width, across / columns - BETWEEN) : across, inColumns));
  /** @type {Box["labels"]} */
  let labels = [{ x: 0, y: -LABEL, text: seats[0].label }];
  let [slots, corners] = [inner, inner.flat()];
  if (lay) {
    const [right, foot] = isOnePile ? [0, 0] : [furthest(inner.flat(), "x"), furthest(inner.flat(), "y")];
    const isNamed = !(isOnePile || lay.ring);
    const width = card.width + right + (isNamed ? 2 * BETWEEN : 0);
    const cell = { width, height: card.height + foot + (isNamed ? LABEL : 0), strip: isOnePile ? card.strip : width };
    const laid = lay.ring ? ring(count, cell, across) : grid(count, columns, cell, across);
    slots = isOnePile ? [laid.cells] : inner.map((pile, n) => pile.map((slot) => moved(slot, laid.cells[n])));
    labels = isNamed ? seats.map(({ label }, n) => moved({ x: 0, y: -LABEL, text: label }, laid.cells[n])) : laid.labels;
    corners = [...slots.flat(), ...laid.cells];
  }
  const wide = Math.max(furthest(corners, "x") + card.width, Math.min(across, LETTER * seats[0].label.length));
  return { slots, labels, wide, tall: LABEL + furthest(corners, "y") + card.height + TAG };
}

/** Groups go in centred rows. @param {Group[]} groups @param {Size} card @param {number} width @param {boolean} inColumns */
function arranged(groups, card, width, inColumns) {
  const across = width - 2 * MARGIN, gap = Math.min(24, width / 30);
  const boxes = groups.map((group) => ({ ...boxOf(group, card, across, inColumns), x: 0, y: 0 }));
  let y = MARGIN;
  for (let first = 0, end = 0; first < boxes.length; first = end) {
    let used = -gap;
    do used += gap + boxes[end++].wide;
    while (end < boxes.length && used + gap + boxes[end].wide <= across);
    let x = (width - used) / 2;
    for (const box of boxes.slice(first, end)) {
      Object.assign(box, { x, y });
      x += box.wide + gap;
    }
    y += Math.max(...boxes.slice(first, end).map(({ tall }) => tall));
  }
  return { boxes, height: y };
}

/**
 * The largest cards, up to `widest`, that fit the felt. If none do, it must grow to `height`.
 * @param {Group[]} groups @param {{ width: number, height: number }} felt @param {number} widest @param {number} digits
 */
export function layOut(groups, felt, widest, digits) {
  const spread = groups.flatMap(({ seats, lay }) => (lay ? [] : seats.filter(({ isSpread }) => isSpread)));
  const mayStand = spread.length > 2 && spread.every(({ room }) => room <= LONGEST_COLUMN);
  const tryAt = (/** @type {number} */ width, inColumns = false) =>
    ({ width, ...arranged(groups, sizeOf(width, digits), felt.width, inColumns) });
  const widths = WIDTHS.filter((width) => width <= widest && width <= felt.width / 4), least = Math.min(...WIDTHS);
  const fit = (/** @type {boolean} */ inColumns) => widths.map((width) => tryAt(width, inColumns)).filter(({ height }) => height <= felt.height);
  const isOneRow = (/** @type {{ boxes: Point[] }} */ { boxes }) => boxes.every(({ y }) => y === MARGIN);
  // Piles called left and right should lie so, which is worth smaller cards, or columns.
  const { width, boxes, height } = fit(false).find((one) => one.width >= COMFORTABLE && isOneRow(one))
    ?? (mayStand ? [...fit(true), tryAt(least, true)].find(isOneRow) : undefined)
    ?? fit(false)[0] ?? tryAt(least);
  const drop = Math.max(0, felt.height - height) / 2;
  const places = boxes.map(({ slots, labels, x, y }) => {
    const corner = { x, y: y + drop + LABEL };
    return { corner, labels: labels.map((one) => moved(one, corner)), slots: slots.map((pile) => pile.map((one) => moved(one, corner))) };
  });
  return { chosen: width, card: sizeOf(width, digits), places, height };
}
