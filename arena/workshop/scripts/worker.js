// Runs Python, and the bots in it. It has no origin and no network: the page hands it every file.
// So it can import none of our other scripts.

const HOME = "/home/pyodide";
const TICK_MS = 100; // See watchdog.py.
const SIGINT = 2;
const MOST_BYTES = 2 ** 30;
const PAGE_BYTES = 2 ** 16;

function importBytes(bytes) {
  return import(URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })));
}

// Python reads item 0 of this "buffer" all the time, to learn of a Ctrl-C.
function makeTicker() {
  let due = 0;
  return {
    get 0() {
      if (performance.now() < due) return 0;
      due = performance.now() + TICK_MS;
      return SIGINT;
    },
    set 0(_) {},
  };
}

// So a greedy bot gets a MemoryError with its line, before a small laptop closes the tab.
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_BYTES) throw new RangeError();
    return grow.call(this, pages);
  };
}

async function startPython({ files, main }, port) {
  limitMemory();
  // Pyodide knows no other way to its two largest files than to fetch them.
  self.fetch = async (address) => {
    const headers = { "Content-Type": "application/wasm" };
    return new Response(files[String(address).split("/").at(-1)], { headers });
  };
  const { loadPyodide } = await importBytes(files["pyodide.mjs"]);
  const python = await loadPyodide({
    indexURL: "https://pyodide.invalid/",
    createPyodideModule: (await importBytes(files["pyodide.asm.mjs"])).default,
    lockFileContents: new TextDecoder().decode(files["pyodide-lock.json"]),
    env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" },
    jsglobals: Object.create(null),
    stdout() {},
    stderr() {},
  });
  python.unpackArchive(files["packages.zip"], "zip", { extractDir: "/packages" });
  python.unpackArchive(files["contest.zip"], "zip", { extractDir: `${HOME}/contest` });
  python.pyimport("sys").path.append("/packages");
  const { start } = python.pyimport("arena.workshop.in_browser.jobs");
  const stepsOf = start(`${HOME}/contest/contest.toml`, main, (json) =>
    port.postMessage(JSON.parse(json)),
  );
  python.setInterruptBuffer(makeTicker());
  return stepsOf;
}

// Lets a waiting message in. A timer would do that too, but slowly in a tab that is not in front.
function breathe() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage("");
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
  });
}

self.onmessage = ({ ports: [port] }) => {
  let stepsOf;
  let isWanted = false;

  async function run({ job, args }) {
    isWanted = true;
    const steps = stepsOf(job, JSON.stringify(args));
    while (isWanted && !steps.next().done) await breathe();
    steps.close();
    steps.destroy();
  }

  port.onmessage = async ({ data }) => {
    try {
      if (data.stop) {
        isWanted = false;
        return;
      }
      if (data.files) stepsOf = await startPython(data, port);
      else await run(data);
      port.postMessage({ done: true });
    } catch (error) {
      port.postMessage({ crash: String(error?.message ?? error) });
    }
  };
};
