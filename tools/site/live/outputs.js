// Shows a cell's outputs, given as a notebook stores them.

function showOutputs(element, outputs) {
  window.MathJax?.typesetClear?.([element]);
  element.replaceChildren(...outputs.map(outputNode));
  if (element.querySelector(".math")) {
    // A page that is still loading typesets everything when it is done.
    window.MathJax?.startup?.promise?.then(() => MathJax.typesetPromise([element]));
  }
}

function outputNode({ text, traceback, data }) {
  if (traceback) return make("pre", { className: "plsa-raised", textContent: traceback.join("\n") });
  // The package's Markdown holds only HTML tags and formulas.
  const html = data?.["text/html"] ?? data?.["text/markdown"];
  if (html) return make("div", { className: "text_html", innerHTML: html });
  return make("pre", { textContent: text ?? data["text/plain"] ?? "" });
}
