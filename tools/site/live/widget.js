// A widget answers from its stored frames until Python has caught up with it. See frames.py.

const widgetsOfSheet = [];

function startWidget(script, { frames, moves, pieces, controls, pause, code }) {
  const [stage, note] = script.parentElement.children;
  const key = `plsa-widget ${location.pathname} ${[...document.querySelectorAll(".plsa-live")].indexOf(script.parentElement)}`;
  const limit = code ? noPython : words.storedOnly;
  let events = []; // all so far, from which Python can rebuild the state
  let frame = 0; // the stored frame on show, or null once they are left behind
  let warming = false, warm = false;
  let view = stored(0);

  function stored(number, more = false) {
    const { picture, controls: rows } = frames[number];
    return {
      picture: picture.map((n) => pieces[n]).join(""),
      controls: rows.map((row) => row.map((n) => controls[n])),
      pause,
      more,
    };
  }

  // Where `batch` leads among the stored frames, as [frame, more], if it stays among them.
  function follow(batch) {
    let place = frame === null ? null : [frame, false];
    for (const { id, value = null } of batch) {
      const move = moves.findIndex((known) => known[0] === id && known[1] === value);
      place = place && frames[place[0]].links[move];
    }
    return place;
  }

  function compute(all) {
    const earlier = code.earlier ?? codeAbove(code.above);
    return python.call("widget", { key, earlier, cell: code.cell, events: all });
  }

  function warmUp() {
    if (warming || limit) return;
    warming = true;
    compute(events).then(() => (warm = true), () => (warming = false));
  }

  async function send(batch) {
    const all = [...events, ...batch], place = !warm && follow(batch);
    try {
      if (!place && limit) throw new Error(limit);
      view = place ? stored(...place) : await compute(all);
      [events, frame] = [all, place ? place[0] : null];
      if (place) warmUp();
    } catch (error) {
      statusLine.tell(error.message);
      view = { ...view, more: false };
    }
    return view;
  }

  const lab = mount(stage, view, send);
  // Or after Back the browser would put old values in the boxes, behind the widget's back.
  stage.querySelectorAll("input, select").forEach((box) => box.setAttribute("autocomplete", "off"));
  note.textContent = limit || "";
  if (code?.above) {
    widgetsOfSheet.push(() => {
      lab.stop();
      [events, frame] = [[], 0];
      lab.show((view = stored(0)));
    });
  }

  // After the browser's Back, the widget is as the reader left it.
  addEventListener("pagehide", () => {
    lab.stop();
    attempt(() => sessionStorage.setItem(key, JSON.stringify({ events, frame, view })));
  });
  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
    const left = attempt(() => JSON.parse(sessionStorage.getItem(key)));
    if (left) ({ events, frame, view } = left);
    lab.show(view);
  }
}

// A browser may forbid storage, or have none left.
function attempt(useStorage) {
  try {
    return useStorage() ?? null;
  } catch {
    return undefined;
  }
}
