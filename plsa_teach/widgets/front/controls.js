// Shows a lab's view, and sends it the user's events. Notebooks and the site share this file.
// `send(events)` resolves to the next view; `Lab.handle` in ../base.py describes both.

export function mount(element, view, send) {
  const panel = make("div", { className: "plsa-controls" });
  const stage = make("div", { className: "plsa-stage" });
  element.classList.add("plsa-lab");
  element.replaceChildren(panel, stage);

  let layout, inputs, picture;
  let queue = [], waiting = false;
  let playing = null, timer;
  const control = id => view.controls.flat()[id];

  // One request is under way at a time. What happens meanwhile goes together in the next.
  async function post(event) {
    const last = queue.at(-1);
    if (last && last.id === event.id && control(event.id)?.kind === "slider") queue.pop();
    queue.push(event);
    if (waiting) return;
    waiting = true;
    try {
      while (queue.length) {
        const events = queue;
        queue = [];
        show(await send(events));
        if (events.some(({ id }) => id === playing)) view.more ? playOn() : stop();
      }
    } finally {
      waiting = false;
    }
  }

  function playOn() {
    clearTimeout(timer);
    timer = setTimeout(() => post({ id: playing }), 1000 * control(playing).interval);
  }

  function stop() {
    clearTimeout(timer);
    const button = inputs[playing];
    playing = null;
    button?.refresh();
  }

  function use(id, value) {
    const { kind, pauses } = control(id), wasPlaying = playing === id;
    if (pauses || wasPlaying) stop();
    if (wasPlaying) return;
    if (kind === "play") {
      playing = id;
      inputs[id].refresh();
    }
    post({ id, value });
  }

  function build({ id, kind, label, tip }) {
    if (kind === "button" || kind === "play") {
      const node = make("button", { type: "button", title: tip, onclick: () => use(id) });
      // The style sheet makes room for the longer label, so that the row stays still.
      if (kind === "play") Object.assign(node.dataset, { label, pause: view.pause });
      const refresh = () => {
        write(node, playing === id ? view.pause : label);
        node.classList.toggle("plsa-due", control(id).due);
      };
      return { node, refresh };
    }
    const field = FIELDS[kind](value => use(id, value), () => control(id));
    const node = make("label", { className: `plsa-${kind}-control`, title: tip });
    field.parts[0].ariaLabel = label;
    field.parts[0].dataset.lmSuppressShortcuts = ""; // or JupyterLab takes the arrow keys
    node.append(make("span", { textContent: label }), ...field.parts);
    // While a newer value is on its way, the view's is out of date.
    return { node, refresh: () => queue.some(event => event.id === id) || field.refresh() };
  }

  function show(next) {
    view = next;
    const names = JSON.stringify(view.controls.map(row => row.map(c => [c.kind, c.label])));
    if (names !== layout) {
      layout = names;
      inputs = view.controls.flat().map(build);
      panel.replaceChildren(...view.controls.map(group => {
        const nodes = group.map(({ id }) => inputs[id].node);
        const className = nodes.every(node => node.matches("button")) ? "plsa-buttons" : "";
        return make("div", { className }, nodes);
      }));
    }
    if (view.picture !== picture) {
      const wide = () => [...stage.querySelectorAll(".plsa-scroll")];
      const scrolled = wide().map(table => table.scrollLeft);
      stage.innerHTML = picture = view.picture;
      wide().forEach((table, n) => { if (scrolled[n]) table.scrollLeft = scrolled[n]; });
    }
    inputs.forEach(input => input.refresh());
  }

  stage.onclick = ({ target }) => {
    const picked = target.closest("[data-pick]");
    if (picked) post({ pick: picked.dataset.pick });
  };
  show(view);
  return { show, stop };
}

// Each kind of field: `set` reports the user's value, and `now()` is the control in the last view.
const FIELDS = {
  slider(set, now) {
    const input = make("input", { type: "range" }), readout = make("output", { ariaLive: "off" });
    const read = value => write(readout, value.toFixed(now().step < 1 ? 2 : 0));
    input.oninput = () => { read(input.valueAsNumber); set(input.valueAsNumber); };
    const refresh = () => {
      const { low: min, high: max, step, value } = now();
      assign(input, { min, max, step, value });
      read(value);
    };
    return { parts: [input, readout], refresh };
  },
  number(set, now) {
    const input = make("input", { type: "number" });
    return box(input, now, () => set(input.value === "" ? null : input.valueAsNumber), () => {
      assign(input, { min: now().low, max: now().high ?? "", step: now().step ?? "any" });
      input.style.width = `calc(${Math.max(input.value.length, 2)}ch + 2.2em)`;
    });
  },
  text(set, now) {
    const input = make("input", { type: "text", placeholder: now().tip, autocapitalize: "off" });
    return box(input, now, () => set(input.value), () => {});
  },
  choice(set, now) {
    const select = make("select", { onchange: () => set(now().options[select.selectedIndex][0]) });
    let listed;
    const refresh = () => {
      const { options, value } = now();
      if (listed !== (listed = JSON.stringify(options)))
        select.replaceChildren(...options.map(([, label]) => new Option(label)));
      assign(select, { selectedIndex: options.findIndex(([option]) => option === value) });
    };
    return { parts: [select], refresh };
  },
  checkbox(set, now) {
    const input = make("input", { type: "checkbox", onchange: () => set(input.checked) });
    return { parts: [input], refresh: () => assign(input, { checked: now().value }) };
  },
};

// A box to type in. What is half typed stays, whatever views arrive.
function box(input, now, commit, fit) {
  let typing = false;
  input.oninput = () => { typing = true; fit(); };
  input.onchange = input.onblur = () => {
    if (typing) commit();
    typing = false;
  };
  input.onkeydown = ({ key, isComposing }) => { // in JupyterLab, Enter brings no change event
    if (key === "Enter" && !isComposing) input.onchange();
  };
  const refresh = () => {
    if (!typing) assign(input, { value: now().value });
    fit();
  };
  return { parts: [input], refresh };
}

function make(tag, properties, children = []) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// Writing only what differs spares the browser a layout.
function assign(node, properties) {
  for (const [name, value] of Object.entries(properties))
    if (String(node[name]) !== String(value)) node[name] = value;
}

function write(node, textContent) {
  assign(node, { textContent });
}
