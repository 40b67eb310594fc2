// A sheet of exercises: keeps the answers, has them checked, and writes them into the notebook.

let sheet; // what sheets.py put in the page
const answers = new Map(); // by cell id

const cellOf = (id) => sheet.notebook.cells.find((cell) => cell.id === id);
const sourceOf = (id) => answers.get(id)?.source() ?? cellOf(id).source;

// The code above a cell, as it now stands. cells.py picks from it what is needed.
function codeAbove(id) {
  const { cells } = sheet.notebook;
  const above = cells.slice(0, cells.indexOf(cellOf(id)));
  return above.flatMap(({ id }) => sheet.pieces[id] ?? (sheet.runs[id] ? [sourceOf(id)] : []));
}

const isFilled = (input) => (input.type === "checkbox" ? input.checked : input.value.trim());

// The Python for one variable's boxes. Each entry is the text typed, which the check reads.
function assignment(fieldset) {
  const inputs = [...fieldset.elements], [rows, columns] = JSON.parse(fieldset.dataset.shape);
  const list = (items) => `[${items.join(", ")}]`;
  const typed = inputs.map((input) => JSON.stringify(input.value.trim()));
  const row = (_, i) => list(typed.slice(i * columns, (i + 1) * columns));
  let value = typed[0];
  if (!inputs.some(isFilled)) value = "...";
  else if (inputs[0].type === "checkbox") value = list(inputs.filter(isFilled).map((box) => box.value));
  else if (columns) value = list(Array.from({ length: rows }, row));
  else if (rows) value = list(typed);
  return `${fieldset.name} = ${value}`;
}

function startAnswer(element) {
  const id = element.dataset.cell, stub = cellOf(id).source;
  const inputs = [...element.querySelectorAll("input, textarea")];
  const fieldsets = [...element.querySelectorAll("fieldset")];
  const property = (input) => (input.type === "checkbox" ? "checked" : "value");
  // The editions share an answer, but not its verdict, which is in one language.
  const key = `plsa-answer ${siteRoot.pathname} ${sheet.name} ${id}`;
  const verdictKey = `${key} ${settings.language}`;
  const run = sheet.runs[id] && [id, ...sheet.runs[id]];
  const own = run && element.appendChild(make("div", { className: "plsa-outputs" }));
  const places = run?.map((id, n) => (n ? document.querySelector(`.plsa-outputs[data-cell="${id}"]`) : own));
  let setText = (text) => (inputs[0].value = text);
  let verdict;

  function source() {
    if (!inputs.some(isFilled)) return stub;
    return fieldsets.length ? fieldsets.map(assignment).join("\n") : inputs[0].value;
  }

  const current = () => (verdict?.source === source() ? verdict : null);

  function restore() {
    const saved = attempt(() => JSON.parse(localStorage.getItem(key)));
    if (saved?.length === inputs.length) {
      if (fieldsets.length) inputs.forEach((input, n) => (input[property(input)] = saved[n]));
      else if (inputs[0].value !== saved[0]) setText(saved[0]);
    }
    verdict = attempt(() => JSON.parse(localStorage.getItem(verdictKey)));
    showVerdict();
  }

  function save(name, value) {
    const failed = attempt(() => localStorage.setItem(name, JSON.stringify(value))) === undefined;
    if (failed) statusLine.tell(words.unsaved);
    sheet.unsaved ||= failed;
  }

  function showVerdict() {
    const blank = (id, n) => (n === 1 ? cellOf(id).outputs : []); // the hints, before any check
    places?.forEach((place, n) => place && showOutputs(place, verdict?.outputs[n] ?? blank(run[n], n)));
    markStale();
  }

  function markStale() {
    places?.forEach((place) => place?.classList.toggle("plsa-stale", !!verdict && !current()));
    element.dataset.status = current()?.status ?? "";
    showScore();
  }

  async function check() {
    const button = element.elements.check;
    if (button.disabled) return;
    button.disabled = true;
    const cells = run.map(sourceOf);
    try {
      verdict = { source: cells[0], ...(await python.call("check", { earlier: codeAbove(id), cells })) };
      save(verdictKey, verdict);
      showVerdict();
      widgetsOfSheet.forEach((reset) => reset());
    } catch (error) {
      verdict = null;
      showVerdict();
      showOutputs(own, [{ traceback: [error.message] }]);
    } finally {
      button.disabled = false;
    }
  }

  answers.set(id, {
    source,
    // What belongs with the answer as it stands. An earlier answer's verdict would mislead.
    outputs: () => run?.map((id, n) => [id, current()?.outputs[n] ?? (source() === stub ? cellOf(id).outputs : [])]) ?? [],
    useEditor: () => inputs[0].matches(".plsa-code") && (setText = attachEditor(inputs[0], check)),
  });
  restore();
  addEventListener("storage", (event) => event.key?.startsWith(key) && restore()); // another tab
  element.addEventListener("input", () => {
    save(key, inputs.map((input) => input[property(input)]));
    markStale();
  });
  if (!run) return;
  element.onsubmit = (event) => (event.preventDefault(), check());
  element.addEventListener("focusin", warmUpSheet);
  element.elements.again?.addEventListener("click", () => {
    if (source() !== stub && !confirm(words.discard)) return;
    setText(stub);
    element.dispatchEvent(new Event("input"));
  });
}

// Python loads while the reader types the first answer. A failure is reported at the check.
function warmUpSheet() {
  if (noPython || sheet.warming) return;
  sheet.warming = python.call("check", { earlier: [], cells: ["import plsa_teach.exercises"] }).catch(() => {});
}

function showScore() {
  const right = document.querySelectorAll('.plsa-answer[data-status="right"]').length;
  const score = words.score.replace("{right}", right).replace("{all}", Object.keys(sheet.runs).length);
  const line = sheet.unsaved ? words.unsaved : noPython || score;
  document.querySelectorAll(".plsa-hand-in span").forEach((span) => write(span, line));
}

function downloadNotebook() {
  const outputs = new Map([...answers.values()].flatMap((answer) => answer.outputs()));
  const cells = sheet.notebook.cells.map((cell) => ({
    ...cell,
    source: sourceOf(cell.id),
    ...(outputs.has(cell.id) && { outputs: outputs.get(cell.id) }),
  }));
  const file = new Blob([JSON.stringify({ ...sheet.notebook, cells }, null, 1)], { type: "application/x-ipynb+json" });
  make("a", { href: URL.createObjectURL(file), download: sheet.name }).click();
}

addEventListener("DOMContentLoaded", () => {
  const data = document.getElementById("plsa-sheet");
  if (!data) return;
  sheet = JSON.parse(data.textContent);
  document.querySelectorAll(".plsa-answer").forEach(startAnswer);
  document.querySelectorAll(".plsa-hand-in button").forEach((button) => (button.onclick = downloadNotebook));
  if (!settings.python) return;
  const onload = () => answers.forEach((answer) => answer.useEditor());
  document.head.append(make("script", { src: new URL(settings.python.editor, siteRoot), onload }));
});
