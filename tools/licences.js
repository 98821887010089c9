// The licences of the npm packages that go into a bundle.
import { readdirSync, readFileSync } from "node:fs";
import { buildSync } from "esbuild";

/** Pairs of some packages' names and the licence that they share. @param {string} entry */
export function bundledLicences(entry) {
  const { inputs } = buildSync({ entryPoints: [entry], bundle: true, write: false, metafile: true }).metafile;
  const names = new Set(Object.keys(inputs).flatMap((path) => path.match(/^node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []));
  const sharers = new Map();
  for (const name of [...names].sort()) {
    const file = readdirSync(`node_modules/${name}`).find((one) => /^licen[cs]e/i.test(one));
    const text = readFileSync(`node_modules/${name}/${file}`, "utf8");
    sharers.set(text, [...(sharers.get(text) ?? []), name]);
  }
  return [...sharers].map(([text, packages]) => [packages.join(", "), text]);
}
