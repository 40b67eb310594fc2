// Connects `mount` to a kernel, through anywidget. ../jupyter.py puts controls.js before this.

const WIDGET = "application/vnd.jupyter.widget-view+json";

// A saved widget reopens as "model not found", so JupyterLab saves the picture in its place.
function initialize({ model }) {
  const notebook = model.widget_manager?.context?.model;
  if (!notebook) return;
  const toJSON = notebook.toJSON.bind(notebook);
  notebook.toJSON = () => {
    const saved = toJSON();
    for (const output of saved.cells.flatMap(cell => cell.outputs ?? [])) {
      if (output.data?.[WIDGET]?.model_id !== model.get("key")) continue;
      const html = model.get("advice") + model.get("view").picture;
      output.data = { "text/html": html, "text/plain": output.data["text/plain"] };
    }
    return saved;
  };
}

function render({ model, el }) {
  let request, resolve;
  const lab = mount(el, model.get("view"), events => {
    request = Math.random(); // one lab may be on show in several cells
    model.send({ request, events });
    return new Promise(resolver => { resolve = resolver; });
  });
  el.querySelector(".plsa-stage").classList.add("jp-RenderedHTMLCommon"); // to look as when saved
  model.on("change:view", () => {
    const view = model.get("view");
    request && view.request === request ? resolve(view) : lab.show(view);
  });
  // The kernel may be restarted, or the widget revived from a state that some tool has saved.
  const lookForKernel = async () => {
    const { widget_manager: manager } = model;
    if (!manager?.context || (await manager.get_model(model.get("key"))).comm_live) return;
    lab.stop();
    el.querySelector(".plsa-controls").innerHTML = model.get("advice");
  };
  model.on("comm_live_update", lookForKernel);
  lookForKernel();
  return lab.stop;
}

export default { initialize, render };
