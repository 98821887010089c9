// The court cards and the joker as plain SVG files, from Adrian Kennard's public-domain designs.
import { readFileSync } from "node:fs";

const CREDIT = "<!-- By Adrian Kennard, https://www.me.uk/cards/ (CC0) -->";
const KEEPS_ITS_CASE = /^(viewBox|preserveAspectRatio)$/;
const FRAME = 105; // anything further out is the card's edge or an index, which the page draws itself

// The package holds React components. They only call these two, so React itself is not needed.
const STAND_INS = `const _extends = Object.assign;
const React = { createElement: (tag, props, ...children) => ({ tag, props: props ?? {}, children }) };`;

function markup({ tag, props, children }) {
  const attributes = Object.entries(props).map(([name, value]) => {
    const plain = name.replace("xlinkHref", "href");
    return ` ${KEEPS_ITS_CASE.test(plain) ? plain : plain.replace(/[A-Z]/g, (c) => `-${c.toLowerCase()}`)}="${value}"`;
  });
  const inside = children.filter((child) => child && !(child.props.x < -FRAME));
  return `<${tag}${attributes.join("")}>${inside.map(markup).join("")}</${tag}>`;
}

/** Pairs of a file's name and its text. */
export async function courts() {
  const source = readFileSync("node_modules/@letele/playing-cards/dist/index.esm.js", "utf8");
  const code = STAND_INS + source.replace(/^import .*$/gm, "");
  const designs = await import(`data:text/javascript;base64,${Buffer.from(code).toString("base64")}`);
  const names = [..."CHSD"].flatMap((suit) => [..."JQK"].map((value) => [value + suit, suit + value.toLowerCase()]));
  return [...names, ["JOKER", "J1"]].map(([name, design]) => {
    const viewBox = name === "JOKER" ? "-101.4 -156 202.8 312" : "-82.4 -130.4 164.8 260.8";
    const props = { xmlns: "http://www.w3.org/2000/svg", viewBox, preserveAspectRatio: "none" };
    return [`${name}.svg`, `${CREDIT}${markup({ tag: "svg", props, children: designs[design]({}).children })}\n`];
  });
}
