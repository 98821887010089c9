// The home screen: the catalogue and the visitor's own tricks, to browse and to search.
import { trickAddress } from "./addresses.js";
import { ask } from "./api.js";
import { makeCard } from "./card.js";
import { byId, detailsAt, element, inputAt } from "./dom.js";
import { drafts } from "./drafts.js";

/**
 * @typedef {{ card: string | number, face_up: boolean }} Lying
 * @typedef {{ name: string, title: string, effect?: string, credit?: string, kind: string, principle: string, piles: Lying[][] }} Entry
 */

/** @param {Lying[]} pile From the top. */
const fan = (pile) =>
  element("span", { class: "fan" }, ...pile.map(({ card, face_up }, depth) => {
    const drawn = makeCard(card);
    drawn.classList.toggle("up", face_up);
    drawn.style.zIndex = String(pile.length - depth);
    return drawn;
  }));

// Whatever was open for the last trick, this one should be seen before its secret.
function hideSecrets() {
  detailsAt("script").open = detailsAt("steps").open = false;
  if (inputAt("xray").checked) byId("xray").click();
}

/** @param {Entry} entry */
const tile = ({ name, title, effect, credit, principle, piles }) =>
  element("a", { class: "panel tile", href: trickAddress(name), onclick: hideSecrets },
    element("div", { class: "felt", "aria-hidden": "true" }, ...piles.map(fan)),
    element("div", { class: "about" },
      element("h3", {}, title),
      element("p", {}, effect ?? ""),
      element("p", { class: "quiet" }, [principle, credit].filter(Boolean).join(" · "))));

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("colour", "color");

export async function startGallery() {
  /** @type {{ tricks: Entry[] }} */
  const { tricks } = await ask("gallery");
  const search = inputAt("search");
  const tiles = new Map(tricks.map((trick) => [trick, tile(trick)]));

  function show() {
    const words = folded(search.value).split(/\s+/);
    const fits = (/** @type {(string | undefined)[]} */ ...texts) =>
      words.every((word) => folded(texts.join(" ")).includes(word));
    const found = tricks.filter(({ name, title, effect, credit, kind, principle }) => fits(name, title, effect, credit, kind, principle));
    const own = drafts.names().filter((name) => fits(name, drafts.titleOf(name)) && !tricks.some((trick) => trick.name === name));
    byId("tiles").replaceChildren(...[...new Set(found.map(({ kind }) => kind))].flatMap((kind) => [
      element("h2", { class: "kind" }, kind),
      element("div", { class: "tiles" }, ...found.flatMap((trick) => (trick.kind === kind && tiles.get(trick)) || [])),
    ]));
    byId("own").hidden = !own.length;
    byId("own-tricks").replaceChildren(...own.map((name) => element("a", { class: "way", href: trickAddress(name) }, drafts.titleOf(name))));
    byId("found").textContent = found.length + own.length ? "" : `No trick matches “${search.value}”.`;
  }

  search.oninput = show;
  for (const event of ["hashchange", "storage"]) addEventListener(event, show);
  show();
}
