// The page's one Python, in a worker, and the line that says what it is doing.

const { words } = settings;
const siteRoot = new URL("../..", document.currentScript.src);
const TIME_LIMIT_MS = 30_000;
const PATIENCE_MS = 1000; // work that ends sooner shows no line
const MESSAGE_MS = 8000;

// Why there is no Python, if there is none.
const noPython = !settings.python ? words.framesOnly : location.protocol === "file:" && words.fromFolder;



const statusLine = (() => {
  const text = make("span"), bar = make("progress", { max: 100 });
  const stop = make("button", { textContent: words.stop, onclick: () => python.stop() });
  const line = make("div", { className: "plsa-status", hidden: true }, [text, bar, stop]);
  line.setAttribute("role", "status");
  let timer;
  function show(message, { progress, stoppable } = {}) {
    clearTimeout(timer);
    if (!line.isConnected) document.body.append(line);
    write(text, message);
    line.hidden = false;
    stop.hidden = !stoppable;
    bar.hidden = progress === undefined;
    bar.value = progress ?? 0; // a bar with no value is animated, which slows Python's start
  }
  function hide() {
    clearTimeout(timer);
    line.hidden = true;
  }
  function tell(message) {
    show(message);
    timer = setTimeout(hide, MESSAGE_MS);
  }
  return { show, hide, tell };
})();

const python = (() => {
  let worker, pending, timers = [];
  let queue = Promise.resolve();

  function settle(how, value) {
    timers.splice(0).forEach(clearTimeout);
    statusLine.hide();
    pending?.[how](value);
    pending = null;
  }

  function end(error) {
    worker?.terminate();
    worker = null;
    settle("reject", error);
  }

  const stop = () => end(new Error(words.stopped));
  function fail(reason) {
    console.warn(reason);
    end(new Error(timers.length ? words.crashed : words.failed)); // they run only while code does
  }

  function hear({ data }) {
    if ("reply" in data) return settle("resolve", data.reply);
    if (data.failed) return fail(data.failed);
    timers.splice(0).forEach(clearTimeout);
    if (data.loading) {
      return statusLine.show(words[data.loading], { progress: data.percent });
    }
    const busy = () => statusLine.show(words.running, { stoppable: true });
    timers.push(setTimeout(busy, PATIENCE_MS), setTimeout(stop, TIME_LIMIT_MS));
  }

  const post = (message) => new Promise((resolve, reject) => {
    pending = { resolve, reject };
    worker.postMessage(message);
  });

  async function ask(request) {
    if (noPython) throw new Error(noPython);
    if (!worker) {
      statusLine.show(words.python, { progress: 0 });
      worker = new Worker(new URL(settings.python.worker, siteRoot), { type: "module" });
      worker.onmessage = hear;
      worker.onerror = (event) => fail(event.message);
      await post({ settings: { language: settings.language, parts: settings.python.parts } });
    }
    const reply = JSON.parse(await post({ request: JSON.stringify(request) }));
    if (reply.error) throw new Error(reply.error);
    return reply;
  }

  // Calls a function of session.py, after the calls before it, starting Python if need be.
  function call(name, values) {
    const reply = queue.then(() => ask([name, values]));
    queue = reply.catch(() => {});
    return reply;
  }

  return { call, stop };
})();
