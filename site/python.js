// A web worker: Python, with Cardwright in it. A request goes to it as text, and never as code.

// WebAssembly never gives memory back, so a worker that has grown past this is replaced.
const MOST_BYTES_KEPT = 250e6;
const PYODIDE = new URL(`../${BUILD.pyodide}/`, location.href).href;
/** @type {Record<string, string>} */
const PURPOSES = { z3: "the theorem prover", numpy: "the fast arithmetic", sympy: "the algebra" };
const download = fetch;

/** @param {object} message */
const say = (message) => postMessage({ line: JSON.stringify(message) });

function giveUp() {
  postMessage({ hasFailed: true });
  return new Error("Python did not load.");
}

/** @param {Response} reply @param {(bytes: number) => void} onBytes */
function counted({ ok, body }, onBytes) {
  if (!ok || !body) throw new Error("The host has no such file.");
  const counting = new TransformStream({
    transform(chunk, onward) {
      onBytes(chunk.length);
      onward.enqueue(chunk);
    },
  });
  return { stream: counting.readable, done: body.pipeTo(counting.writable) };
}

/** Counts what arrives, and mends the type of a host that does not know WebAssembly. */
function countDownloads() {
  let loaded = 0;
  globalThis.fetch = async (address, how) => {
    try {
      const reply = await download(address, how);
      const { stream, done } = counted(reply, (bytes) => postMessage({ loaded: (loaded += bytes) }));
      done.catch(giveUp);
      const type = reply.url.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
      return new Response(stream, { headers: { "Content-Type": type } });
    } catch {
      throw giveUp(); // Pyodide would only log it, and wait for ever
    }
  };
}

/** @param {string} name */
async function library(name) {
  let loaded = 0;
  const { stream, done } = counted(await download(`${name}.zip`), (bytes) => {
    const share = Math.round((100 * (loaded += bytes)) / BUILD.sizes[name]);
    say({ progress: `Loading ${PURPOSES[name] ?? "the reader of files"}: ${share}%` });
    postMessage({ isAlive: true });
  });
  return (await Promise.all([new Response(stream).arrayBuffer(), done]))[0];
}

async function load() {
  const [{ loadPyodide }, { default: createPyodideModule }] =
    await Promise.all([import(`${PYODIDE}pyodide.js`), import(`${PYODIDE}pyodide.asm.js`)]);
  const [python, packages] = await Promise.all([
    loadPyodide({ indexURL: PYODIDE, createPyodideModule, jsglobals: {} }),
    fetch("cardwright.zip").then((reply) => reply.arrayBuffer()),
  ]);
  python.unpackArchive(packages, "zip"); // into the home folder, where the parser's tables belong
  python.pyimport("sys").path.append(python.FS.cwd());
  const bytesInUse = () => python._module.HEAP8.length;
  const answer = python.pyimport("cardwright.web.in_browser").start(bytesInUse, (/** @type {string} */ line) => postMessage({ line }));

  /** A job that lacks a library starts again once it is there. @param {string} request */
  async function work(request) {
    const added = new Set();
    for (let missing; (missing = answer(request)); added.add(missing)) {
      const archive = !added.has(missing) && (await library(missing).catch(() => null));
      if (!archive) return say({ error: { message: "A part of the prover did not load. Check your connection, and try again." } });
      python.unpackArchive(archive, "zip");
      python.pyimport("importlib").invalidate_caches();
      say({ progress: "Working…" });
    }
  }

  onmessage = ({ data }) => work(data)
    .then(() => postMessage({ isFree: true, isSpent: bytesInUse() > MOST_BYTES_KEPT }))
    .catch(reportError);
  postMessage({ isFree: true });
}

countDownloads();
load().catch(giveUp);
