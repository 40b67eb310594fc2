// Marks whatever is cut off at its side, so that site.css can show that it scrolls.
addEventListener("load", async () => {
  const SCROLLERS = `.cell_output .output:not(:has(> .plsa-live)), .table-wrapper, .math-wrapper, pre,
    .highlight, mjx-container, .plsa-outputs > *, .plsa-scroll, .plsa-equation, .cm-scroller, [style*="overflow-x"]`;
  const REDRAWN = ".plsa-stage, .plsa-outputs, .plsa-answer";
  const mark = (box) => {
    const hidden = box.scrollWidth - box.clientWidth;
    box.classList.toggle("more-left", hidden > 3 && box.scrollLeft > 3);
    box.classList.toggle("more-right", hidden - box.scrollLeft > 3);
  };
  // It reports a box when first watched, and again when a fold opens or the phone is turned.
  const sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => mark(target)));
  const boxes = (part) => part.querySelectorAll?.(SCROLLERS) ?? [];
  const watch = (part) => boxes(part).forEach((box) => sizes.observe(box));

  await window.MathJax?.startup?.promise;
  const article = document.querySelector("article");
  watch(article);
  article.addEventListener("scroll", ({ target }) => target.matches(SCROLLERS) && mark(target), true);
  new MutationObserver((changes) => {
    for (const { target, removedNodes } of changes) {
      for (const gone of removedNodes) boxes(gone).forEach((box) => sizes.unobserve(box));
      if (target.closest(REDRAWN)) watch(target);
    }
  }).observe(article, { childList: true, subtree: true });
});
