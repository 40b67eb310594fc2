// For the slide on show: what does not fit, and the smallest type in each kind of content.
async () => {
  await new Promise(requestAnimationFrame);
  await document.fonts.ready;
  await Promise.all([...Reveal.getCurrentSlide().querySelectorAll("img")].map((image) => image.decode()));
  // A change of size is seen at the end of one frame, and has been fitted by the next.
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  const sheet = Reveal.getCurrentSlide().querySelector(".sheet");
  const faults = [], smallest = {};
  const all = (selector) => [...sheet.querySelectorAll(selector)].filter((node) => node.checkVisibility());
  const box = (node) => node.getBoundingClientRect();
  const named = (node) => `<${node.localName} ${node.className}> ${node.textContent.slice(0, 30)}`;
  const within = (a, b) => a.left > b.left - 2 && a.right < b.right + 2 && a.top > b.top - 2 && a.bottom < b.bottom + 2;
  const overlap = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;

  function type(node, size) {
    const exhibit = node.closest(".exhibit"), kind = exhibit?.firstElementChild.className ?? "text";
    smallest[kind] = Math.min(smallest[kind] ?? Infinity, size * (exhibit?.style.scale ?? 1));
  }

  const blocks = all(":scope > *");
  blocks.forEach((block, n) => {
    if (!within(box(block), { left: 0, top: 0, right: innerWidth, bottom: innerHeight })) faults.push(`${named(block)} is off the screen`);
    if (getComputedStyle(block).zIndex !== "auto") return; // a title in a triangle's empty corner
    for (const other of blocks.slice(n + 1))
      if (overlap(box(block), box(other))) faults.push(`${named(block)} overlaps ${named(other)}`);
  });
  for (const node of all(".exhibit, .exhibit :is(.math, .reason, img, table, button)"))
    if (!within(box(node), box(node.closest(".frame")))) faults.push(`${named(node)} leaves its frame`);
  for (const node of all("div"))
    if (getComputedStyle(node).overflow.includes("auto") && Math.max(node.scrollWidth - node.clientWidth, node.scrollHeight - node.clientHeight) > 1)
      faults.push(`${named(node)} scrolls`);
  if (sheet.querySelector('mjx-merror, mjx-mtext[style*="color: red"]') || /\$|\*\*/.test(sheet.innerText))
    faults.push("a formula or ** is left as text");

  // Indices, and marks such as ▲, are meant to be small. So is the footer, which is for the lecturer.
  const hasWords = (node) => [...node.childNodes].some((child) => child.nodeType === Node.TEXT_NODE && /[\p{L}\d]/u.test(child.data));
  for (const node of all(":not(sub, sup, footer *, mjx-container *)"))
    if (hasWords(node) || node.localName === "mjx-container") type(node, parseFloat(getComputedStyle(node).fontSize));
  for (const image of all("img[src^='data:image/svg']")) {
    const svg = new DOMParser().parseFromString(await (await fetch(image.src)).text(), "image/svg+xml");
    for (const label of svg.querySelectorAll("text[font-size]"))
      type(image, label.getAttribute("font-size") * image.offsetWidth / image.naturalWidth);
  }
  return { faults, smallest };
}
