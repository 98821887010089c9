// Where each card goes on the felt, and how large it can be. Nothing here touches the page.

/**
 * A pile's place. It has `room` for the most cards that it will hold during a move, and they lie
 * at its far end, so that dealing from it or onto it leaves the others where they are.
 * `open` are the depths, from the top of that room, of cards that must be seen whole.
 * @typedef {{ label: string, room: number, isSpread: boolean, open: Set<number> }} Seat
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ width: number, height: number, strip: number }} Size
 */

const WIDTHS = [120, 104, 92, 80, 70, 62, 54, 46], COMFORTABLE = 70;
const MARGIN = 12, GAP = 24, LABEL = 22, TAG = 18, LETTER = 7.5;

/** `strip` is how much of a spread card shows, which is always its whole index.
 * @param {number} width @param {number} digits @returns {Size} */
function sizeOf(width, digits) {
  const strip = Math.max(0.23 * width, 16, 0.64 * Math.max(12, 0.17 * width) * digits + 5);
  const wide = Math.max(width, strip + 4);
  return { width: wide, height: 1.4 * wide, strip };
}

/** @param {Seat} seat @param {Size} card @param {number} across @returns {Point[]} */
function slotsOf({ room, isSpread, open }, card, across) {
  const edge = Math.min(1.5, (0.16 * card.width) / room);
  let [x, y] = [0, 0];
  return Array.from({ length: room }, (_, depth) => {
    if (!isSpread) return { x: depth * edge, y: depth * edge };
    x += !depth ? 0 : open.has(depth) ? card.width + 2 : card.strip;
    if (x + card.width > across) [x, y] = [0, y + card.height + TAG];
    return { x, y };
  });
}

/** Seats go in centred rows. @param {Seat[]} seats @param {Size} card @param {number} width */
function arranged(seats, card, width) {
  const across = width - 2 * MARGIN;
  const boxes = seats.map((seat) => {
    const slots = slotsOf(seat, card, across);
    const [right, foot] = slots.reduce(([x, y], slot) => [Math.max(x, slot.x), Math.max(y, slot.y)], [0, 0]);
    const wide = Math.max(right + card.width, Math.min(across, LETTER * seat.label.length));
    return { slots, wide, tall: LABEL + foot + card.height + TAG, x: 0, y: 0 };
  });
  let y = MARGIN;
  for (let first = 0, end = 0; first < boxes.length; first = end) {
    let used = -GAP;
    do used += GAP + boxes[end++].wide;
    while (end < boxes.length && used + GAP + boxes[end].wide <= across);
    let x = (width - used) / 2;
    for (const box of boxes.slice(first, end)) {
      Object.assign(box, { x, y });
      x += box.wide + GAP;
    }
    y += Math.max(...boxes.slice(first, end).map(({ tall }) => tall));
  }
  return { boxes, height: y };
}

/**
 * The largest cards, up to `widest`, that fit the felt. If none do, it must grow to `height`.
 * @param {Seat[]} seats @param {{ width: number, height: number }} felt @param {number} widest @param {number} digits
 */
export function layOut(seats, felt, widest, digits) {
  const tried = WIDTHS.filter((width) => width <= widest && width <= felt.width / 4)
    .map((width) => ({ width, ...arranged(seats, sizeOf(width, digits), felt.width) }))
    .filter(({ height }) => height <= felt.height);
  // Piles called left and right should lie so, which is worth somewhat smaller cards.
  const sideBySide = tried.find(({ width, boxes }) => width >= COMFORTABLE && boxes.every(({ y }) => y === MARGIN));
  const chosen = (sideBySide ?? tried[0])?.width ?? Math.min(...WIDTHS);
  const card = sizeOf(chosen, digits);
  const { boxes, height } = arranged(seats, card, felt.width);
  const drop = Math.max(0, felt.height - height) / 2;
  const places = boxes.map(({ slots, x, y }) => ({
    label: { x, y: y + drop },
    slots: slots.map((slot) => ({ x: x + slot.x, y: y + drop + LABEL + slot.y })),
  }));
  return { chosen, card, places, height };
}
