// Builds the static site: node tools/site.js ANSWERS.json LIBRARIES WHEEL FOLDER
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { buildSync } from "esbuild";
import { loadPyodide, version } from "pyodide";
import { answerName, requestText } from "../site/naming.js";
import { bundledLicences } from "./licences.js";

const STATIC = "src/cardwright/web/static";
const POLICY = "default-src 'self'; style-src-attr 'unsafe-inline'; base-uri 'none'";
// Some hosts do not know that .mjs is JavaScript.
const PYODIDE_FILES = {
  "pyodide.js": "pyodide.mjs", "pyodide.asm.js": "pyodide.asm.mjs", "pyodide.asm.wasm": "pyodide.asm.wasm",
  "python_stdlib.zip": "python_stdlib.zip", "pyodide-lock.json": "pyodide-lock.json",
};

const [madeFile, libraries, wheel, out] = process.argv.slice(2);
const { page, answers, seconds } = JSON.parse(readFileSync(madeFile, "utf8"));

/** Bytecode belongs to one version of Python, so Pyodide itself makes it. */
async function packed() {
  const { FS, runPython } = await loadPyodide();
  for (const [root, folder] of [["src/cardwright", "/packages/cardwright"], [libraries, "/wheels"]]) {
    FS.mkdirTree(folder);
    FS.mount(FS.filesystems.NODEFS, { root }, folder);
  }
  runPython(readFileSync("site/packing.py", "utf8"));
  return {
    archives: FS.readdir("/out").filter((name) => name.endsWith(".zip")).map((name) => [name, FS.readFile(`/out/${name}`)]),
    licences: JSON.parse(FS.readFile("/licences.json", { encoding: "utf8" })),
  };
}

/** Pairs of a name and its contents. Of `facts`, a bundle gets only those that it uses. */
function bundled(entry, facts, format = "esm") {
  const define = Object.fromEntries(Object.entries(facts).map(([name, value]) => [`BUILD.${name}`, JSON.stringify(value)]));
  const how = { bundle: true, minify: true, write: false, outdir: "out", target: "es2022", splitting: format === "esm" };
  return buildSync({ ...how, entryPoints: [entry], format, define }).outputFiles
    .map(({ path, contents }) => [basename(path), contents]);
}

/** @param {string[][]} inWheels */
const allLicences = (inWheels) => [
  ["Cardwright", readFileSync("LICENSE")],
  ...readdirSync("site/licences").map((file) => [basename(file, ".txt"), readFileSync(`site/licences/${file}`)]),
  ["The court cards, by Adrian Kennard, https://www.me.uk/cards/", readFileSync("node_modules/@letele/playing-cards/LICENSE")],
  ...bundledLicences(`${STATIC}/editor.js`),
  ...inWheels,
].map(([name, text]) => `${name}\n\n${text}`).join("\n----\n\n");

const under = (folder, files) => files.map(([name, contents]) => [`${folder}/${name}`, contents]);
const pyodide = Object.entries(PYODIDE_FILES).map(([name, from]) => [name, readFileSync(`node_modules/pyodide/${from}`)]);
const courts = readdirSync(`${STATIC}/built/courts`).map((name) => `built/courts/${name}`);
const { archives, licences } = await packed();
const sizes = Object.fromEntries(archives.map(([name, { length }]) => [basename(name, ".zip"), length]));
const facts = {
  pyodide: `pyodide-${version}`,
  wheel: basename(wheel),
  seconds,
  bytes: pyodide.reduce((sum, [name, { length }]) => sum + (name.endsWith(".js") ? 0 : length), sizes.cardwright),
  sizes,
  answers: answers.map(([job, given]) => answerName(job, given)),
};
const ownFiles = (folder) => [
  ...bundled("site/main.js", { ...facts, folder }),
  ...bundled("site/python.js", facts),
  ...archives,
  ...["icon.svg", "table.css", "cards.css", ...courts].map((name) => [name, readFileSync(`${STATIC}/${name}`)]),
  ...answers.map(([job, given, result]) =>
    [`answers/${answerName(job, given)}.json`, JSON.stringify({ request: requestText(job, given), result })]),
];
const hash = ownFiles("").reduce((sum, [name, contents]) => sum.update(name).update(contents), createHash("sha256"));
const folder = `build-${hash.update(page).digest("hex").slice(0, 12)}`;
const kept = [...under(folder, ownFiles(folder)), ...under(facts.pyodide, pyodide)];
const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;

rmSync(out, { recursive: true, force: true });
for (const [path, contents] of under(out, [
  ...kept,
  ["index.html", page.replaceAll('="static/', `="${folder}/`).replace("<title>", `${policy}\n  <title>`)],
  ...bundled("site/offline.js", { folder, files: kept.map(([name]) => name) }, "iife"),
  ["licences.txt", allLicences(licences)],
  [facts.wheel, readFileSync(wheel)],
])) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}
console.log(`The site is in ${out}.`);
