// Finds the sections that hold every word of the query, as typed. search.py writes SECTIONS.
(() => {
  const FORMULA = /(\\\(.*?\\\))/;
  const EXCERPT = 220; // characters, about
  const results = document.getElementById("search-results");
  const query = (new URLSearchParams(location.search).get("q") ?? "").normalize("NFKC").trim();
  document.querySelector(".sidebar-search").value = query;

  // "M步", "M 步", "M-step" and "M step" are each one term. A term starts where a word does.
  const terms = query.replace(/(?<![\w.])([a-z]) (?=step|步)/gi, "$1-").split(/\s+/).filter(Boolean).map((term) => {
    const pieces = term.match(/[\w.]+|[^\w\s()-]/g) ?? [term];
    const body = pieces.map((piece) => piece.replace(/[^\w\u0080-\uffff]/g, "\\$&")).join("[\\s-]?");
    return `${/^\w/.test(body) ? "(?<![a-z0-9])" : ""}${body}${/\d$/.test(body) ? "(?!\\d)" : ""}`;
  });
  const patterns = terms.map((term) => new RegExp(term, "gi"));
  const phrase = new RegExp(terms.join("\\s*"), "gi");
  const anyTerm = new RegExp(`(${terms.join("|")})`, "i");
  const prose = (text) => text.split(FORMULA).filter((_, n) => n % 2 === 0).join(" ");
  const count = (text, pattern) => prose(text).match(pattern)?.length ?? 0;

  function score({ url, page, title, equations, paragraphs, unquoted }) {
    const text = [...paragraphs, unquoted].join("\n");
    const one = (pattern) =>
      // A page's title counts for most, and a short title says more than a long one.
      (count(title, pattern) && (page ? 6 : 12) + 4 / title.length) +
      (count(equations, pattern) && 8) + Math.log2(1 + count(text, pattern));
    const scores = patterns.map(one);
    if (!scores.length || scores.includes(0)) return 0;
    return (scores.reduce((a, b) => a + b) + one(phrase)) * (/^\d/.test(url) ? 1 : 0.7);
  }

  // The text with the terms marked. Formulas stay whole, for MathJax.
  function marked(text) {
    return text.split(FORMULA).flatMap((part, n) => n % 2
      ? element("span", { className: "math" }, part)
      : part.split(anyTerm).map((piece, n) => (n % 2 ? element("mark", {}, piece) : piece)));
  }

  function excerpt(paragraphs) {
    const found = (text) => patterns.filter((pattern) => count(text, pattern)).length;
    const best = paragraphs.reduce((a, b) => (found(b) > found(a) ? b : a), paragraphs[0] ?? "");
    const sentences = best.match(/(?:\\\(.*?\\\)|.)+?(?:[.?!] |[。？！]|$)/g) ?? [];
    const first = Math.max(sentences.findIndex(found), 0);
    return sentences.slice(first).reduce((text, next) => (text.length < EXCERPT / 2 ? text + next : text), "");
  }

  function element(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  const hits = SECTIONS.map((section) => [score(section), section]).filter(([points]) => points);
  const items = hits.sort(([a], [b]) => b - a).slice(0, 50).map(([, { url, page, title, paragraphs }]) =>
    element("li", {},
      element("a", { href: url }, ...marked(page ? `${page} › ${title}` : title)),
      element("p", {}, ...marked(excerpt(paragraphs)))));
  const nothing = element("p", {}, query && results.dataset.nothing);
  results.append(items.length ? element("ul", { className: "search" }, ...items) : nothing);
})();
