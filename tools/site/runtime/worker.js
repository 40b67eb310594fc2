// Runs session.py in Pyodide, off the page's thread. python.js is the other end.
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

const DOWNLOAD_PERCENT = 80; // of the progress bar; the rest is for starting

let pyodide, session, parts;
let report = () => {};

// Pyodide fetches its own files and reports no progress, so count the bytes of every fetch.
const plainFetch = self.fetch;
self.fetch = async (...request) => {
  const response = await plainFetch(...request);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  count(response.clone().body.getReader());
  return response;
};

async function count(reader) {
  for (let chunk; !(chunk = await reader.read()).done; ) report(chunk.value.length);
}

// Pyodide only logs a failed fetch of its own, and then waits for ever.
self.onunhandledrejection = ({ reason }) => postMessage({ failed: String(reason) });

function download(part) {
  const { archives, bytes } = parts[part];
  let done = 0, told;
  report = (more) => {
    const percent = Math.round((DOWNLOAD_PERCENT * (done += more)) / bytes);
    if (percent !== told) postMessage({ loading: part, percent: (told = percent) });
  };
  report(0);
  return Promise.all(archives.map(async (name) => (await fetch(name)).arrayBuffer()));
}

function unpack(archives) {
  report = () => {};
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
}

async function start(settings) {
  parts = settings.parts;
  const indexURL = new URL(".", import.meta.url).href;
  const loading = [download("python"), loadPyodide({ indexURL, createPyodideModule })];
  const [archives, loaded] = await Promise.all(loading);
  pyodide = loaded;
  unpack(archives);
  postMessage({ loading: "python", percent: 90 });
  session = pyodide.pyimport("tools.site.session");
  session.start(settings.language);
}

async function answer(request) {
  postMessage({ running: true });
  const reply = session.answer(request);
  if (reply !== undefined) return reply;
  unpack(await download("sympy"));
  session.admit_sympy();
  return answer(request);
}

self.onmessage = async ({ data: { settings, request } }) => {
  try {
    postMessage({ reply: settings ? await start(settings) : await answer(request) });
  } catch (error) {
    postMessage({ failed: String(error) });
  }
};
