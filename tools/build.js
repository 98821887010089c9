// Bundles what cannot be served as it is written. With --check, fails if a bundle is out of date.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { buildSync } from "esbuild";
import { courts } from "./courts.js";
import { bundledLicences } from "./licences.js";

const STATIC = "src/cardwright/web/static";
const common = { bundle: true, minify: true, write: false, outdir: `${STATIC}/built`, target: "es2022" };
const notice = `/*! ${bundledLicences(`${STATIC}/editor.js`).map((pair) => pair.join("\n\n")).join("\n")}*/`;
const bundles = [
  { entryPoints: [`${STATIC}/editor.js`], format: "esm", banner: { js: notice } },
  { entryPoints: [`${STATIC}/monte-alone.js`], format: "iife", globalName: "monte", define: { "import.meta.url": "location.href" } },
];

const files = [
  ...bundles.flatMap((bundle) => buildSync({ ...common, ...bundle }).outputFiles),
  ...(await courts()).map(([name, text]) => ({ path: `${STATIC}/built/courts/${name}`, text })),
];

for (const { path, text } of files) {
  if (!process.argv.includes("--check")) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } else if (readFileSync(path, "utf8") !== text) {
    console.error(`${path} does not match its source. Run: make page`);
    process.exitCode = 1;
  }
}
