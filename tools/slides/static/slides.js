// Starts reveal.js, fits each exhibit to its frame, and shares the keyboard with the widgets.

const LARGEST_SCALE = { figure: 2.6, formula: 1.2, widget: 2.2 };

window.MathJax = {
  tex: { inlineMath: [["$", "$"]] },
  chtml: { matchFontHeight: false }, // a hidden slide has no font to measure
  options: { ignoreHtmlClass: "reveal|mathjax_ignore", processHtmlClass: "math", enableMenu: false },
  startup: { pageReady: () => MathJax.startup.defaultPageReady().then(start) },
};

async function start() {
  document.title = document.querySelector("h1")?.textContent ?? document.title;
  const observer = new ResizeObserver((all) => all.forEach(({ target }) => fit(target.closest(".sheet"))));
  document.querySelectorAll(".exhibit").forEach((exhibit) => observer.observe(exhibit));
  document.querySelectorAll(".plsa-live").forEach((widget) => (widget.dataset.preventSwipe = ""));
  Reveal.on("slidechanged", ({ previousSlide }) => previousSlide && leave(previousSlide));
  Reveal.on("pdf-ready", async () => {
    await document.fonts.ready;
    document.querySelectorAll(".sheet").forEach(fit);
    print();
  });
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    center: false,
    hash: true,
    slideNumber: "c",
    transition: "none",
    controls: false,
    scrollActivationWidth: null,
    pdfSeparateFragments: false,
    pdfMaxPagesPerSlide: 1,
    defaultTiming: 60,
    // Esc only ever leaves something: a widget, a magnified part, the overview or the help.
    keyboard: { 27: () => { Reveal.toggleOverview(false); Reveal.toggleHelp(false); } },
    keyboardCondition: (event) => !isForWidget(event),
    plugins: [RevealNotes, RevealZoom],
  });
}

// The frames of a slide share its spare height, but none takes more than its exhibit can fill.
function fit(sheet) {
  const exhibits = [...sheet.querySelectorAll(".exhibit")].filter((shown) => shown.offsetHeight);
  const widest = (exhibit) => Math.min(
    LARGEST_SCALE[exhibit.firstElementChild.className],
    exhibit.parentElement.clientWidth / exhibit.offsetWidth,
  );
  for (const exhibit of exhibits) {
    // A widget keeps the most room that it has needed, so that its buttons stay under the mouse.
    if (exhibit.querySelector(".plsa-lab")) exhibit.style.minHeight = `${exhibit.offsetHeight}px`;
    exhibit.parentElement.style.height = `${exhibit.offsetHeight * widest(exhibit)}px`;
  }
  for (const exhibit of exhibits) {
    const tallest = exhibit.parentElement.clientHeight / exhibit.offsetHeight;
    exhibit.style.scale = Math.min(widest(exhibit), tallest);
  }
}

// A button needs only the keys that press it. A slider, list or box has all the others too.
function isForWidget({ key }) {
  const focused = document.activeElement;
  return focused.matches(".plsa-live *") && (!focused.matches("button") || key === " " || key === "Enter");
}

function leave(slide) {
  if (slide.contains(document.activeElement)) document.activeElement.blur();
  for (const play of slide.querySelectorAll("button[data-pause]"))
    if (play.textContent === play.dataset.pause) play.click();
}

addEventListener("keydown", (event) => {
  const { target, key } = event;
  // A clicker's keys always turn the slides, and Esc takes the keyboard back from a widget.
  if (target.closest?.(".plsa-live") && ["PageUp", "PageDown", "Escape"].includes(key)) target.blur();
  // Only reveal.js's print view has a page for each slide.
  if (key === "p" && (event.ctrlKey || event.metaKey) && !location.search.includes("print-pdf")) {
    event.preventDefault();
    location.search = "print-pdf";
  }
}, { capture: true });
