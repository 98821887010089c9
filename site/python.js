// A web worker: Python, with Cardwright in it. A request goes to it as text, and never as code.

// WebAssembly never gives memory back, so a worker that has grown past this is replaced.
const MOST_BYTES_KEPT = 250e6;
const PYODIDE = new URL(`../${BUILD.pyodide}/`, location.href).href;

function giveUp() {
  postMessage({ hasFailed: true });
  return new Error("Python did not load.");
}

/** Counts what arrives, and mends the type of a host that does not know WebAssembly. */
function countDownloads() {
  const plain = fetch;
  let loaded = 0;
  globalThis.fetch = async (address, how) => {
    const reply = await plain(address, how).catch(() => null);
    if (!reply?.ok || !reply.body) throw giveUp(); // Pyodide would only log it, and wait for ever
    const counting = new TransformStream({
      transform(chunk, onward) {
        postMessage({ loaded: (loaded += chunk.length) });
        onward.enqueue(chunk);
      },
    });
    reply.body.pipeTo(counting.writable).catch(giveUp);
    const type = reply.url.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return new Response(counting.readable, { headers: { "Content-Type": type } });
  };
}

async function load() {
  const [{ loadPyodide }, { default: createPyodideModule }] =
    await Promise.all([import(`${PYODIDE}pyodide.js`), import(`${PYODIDE}pyodide.asm.js`)]);
  const [python, packages] = await Promise.all([
    loadPyodide({ indexURL: PYODIDE, createPyodideModule, jsglobals: {} }),
    fetch("packages.zip").then((reply) => reply.arrayBuffer()),
  ]);
  python.unpackArchive(packages, "zip"); // into the home folder, where the parser's tables belong
  python.pyimport("sys").path.append(python.FS.cwd());
  const bytesInUse = () => python._module.HEAP8.length;
  const reply = python.pyimport("cardwright.web.in_browser").start(bytesInUse, (/** @type {string} */ line) => postMessage({ line }));
  onmessage = ({ data }) => {
    reply(data);
    postMessage({ isFree: true, isSpent: bytesInUse() > MOST_BYTES_KEPT });
  };
  postMessage({ isFree: true });
}

countDownloads();
load().catch(giveUp);
