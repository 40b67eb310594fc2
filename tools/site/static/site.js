// Marks whatever is cut off at its side, so that site.css can show that it scrolls.
addEventListener("load", async () => {
  const SCROLLERS = `.cell_output .output, .plsa-stage, .plsa-outputs > *, .table-wrapper, .math-wrapper,
    article pre, mjx-container, [style*="overflow-x"]`;
  const mark = (box) => {
    const hidden = box.scrollWidth - box.clientWidth;
    box.classList.toggle("more-left", hidden > 3 && box.scrollLeft > 3);
    box.classList.toggle("more-right", hidden - box.scrollLeft > 3);
  };
  const article = document.querySelector("article");
  // It reports each box once when it is first watched, and again when a fold opens or the page turns.
  const sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => mark(target)));
  const watch = (part) => part.querySelectorAll(SCROLLERS).forEach((box) => sizes.observe(box));
  await window.MathJax?.startup?.promise;
  watch(article);
  article.addEventListener("scroll", ({ target }) => mark(target), true);
  new MutationObserver((changes) => {
    for (const { target, removedNodes } of changes) {
      for (const gone of removedNodes) gone.querySelectorAll?.(SCROLLERS).forEach((box) => sizes.unobserve(box));
      const changed = target.closest(".plsa-stage, .plsa-outputs");
      if (!changed) continue;
      sizes.unobserve(changed);
      sizes.observe(changed);
      watch(changed);
    }
  }).observe(article, { childList: true, subtree: true });
});
