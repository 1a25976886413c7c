// Filters the failed answers, and keeps a reviewer's marks. Logged text is only ever read or set as text.
"use strict";

const PAGE = 20;
const STORED = "carnot-guard-mark:";
const articles = [...document.querySelectorAll("article")];
const byId = id => document.getElementById(id);
const count = number => number.toLocaleString("en");
const marked = () => articles.filter(article => article.dataset.mark);
let limit = PAGE;

// The values of an answer under each filter.
const FACETS = {
  model: article => [article.dataset.model],
  rule: article => JSON.parse(article.dataset.rules),
  verdict: article => [article.dataset.verdict],
  day: article => [article.dataset.day],
  mark: article => [article.dataset.mark || "unmarked"],
};

// A browser may refuse storage to a local file. Marks then last until the page is closed.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function fillFilters() {
  for (const select of byId("filters").elements) {
    const values = select.name === "mark" ? ["fair", "unfair", "unmarked"] : articles.flatMap(FACETS[select.name]);
    for (const value of [...new Set(values)].sort()) select.add(new Option(value, value));
  }
}

function show() {
  const chosen = [...byId("filters").elements].filter(select => select.value);
  const matching = articles.filter(article => chosen.every(({ name, value }) => FACETS[name](article).includes(value)));
  const shown = new Set(matching.slice(0, limit));
  for (const article of articles) article.hidden = !shown.has(article);
  shown.forEach(addButtons);
  shown.forEach(showQuestion);
  const filters = chosen.map(({ name, value }) => `${name} ${value}`).join(", ");
  byId("showing").textContent = `Showing ${count(shown.size)} of ${count(matching.length)}${filters && ` with ${filters}`}.`;
  byId("paging").hidden = shown.size === matching.length;
}

// After a long document, the question comes last.
function showQuestion(article) {
  const prompt = article.querySelector(".prompt:not(.long)");
  if (!prompt || prompt.scrollHeight <= prompt.clientHeight) return;
  prompt.classList.add("long");
  prompt.scrollTop = prompt.scrollHeight;
}

function addButtons(article) {
  const place = article.querySelector(".marks");
  if (!place || place.firstChild) return;
  for (const [mark, label] of [["fair", "Fair alarm"], ["unfair", "Unfair: the answer is right"]]) {
    const button = Object.assign(document.createElement("button"), { value: mark, textContent: label });
    button.setAttribute("aria-pressed", article.dataset.mark === mark);
    button.onclick = () => setMark(article, article.dataset.mark === mark ? "" : mark);
    place.append(button);
  }
}

function setMark(article, mark) {
  const key = STORED + article.dataset.key;
  article.dataset.mark = mark;
  withStorage(storage => (mark ? storage.setItem(key, mark) : storage.removeItem(key)));
  for (const button of article.querySelectorAll("button")) button.setAttribute("aria-pressed", button.value === mark);
  showMarks();
}

function showMarks() {
  const all = marked().length, fair = marked().filter(article => article.dataset.mark === "fair").length;
  byId("marked").textContent = all ? `Marked: ${count(fair)} fair, ${count(all - fair)} unfair.` : "";
  if (byId("download")) byId("download").disabled = !all;
}

// A row for `evaluate` and `train`. An unfair alarm is one raised on a correct answer.
function rowOf(article) {
  const all = query => [...article.querySelectorAll(query)];
  const messageOf = node => ({ ...JSON.parse(node.dataset.message), content: node.textContent });
  const written = [...article.querySelector(".response").childNodes].filter(node => node.nodeName !== "INS");
  return {
    format_version: 2, // As in a score log, the text is to be taken as it stands.
    id: article.querySelector(".id")?.textContent ?? article.dataset.key,
    model: article.dataset.model,
    conversation: all("[data-message]").map(messageOf),
    sources: all("[data-source]").map(node => node.textContent),
    response: written.map(node => node.textContent).join(""),
    correct: article.dataset.mark === "unfair",
  };
}

function download() {
  const lines = marked().map(article => JSON.stringify(rowOf(article)) + "\n");
  const href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
  Object.assign(document.createElement("a"), { href, download: "marks.jsonl" }).click();
}

function showUpTo(number) {
  limit = number;
  show();
}

// Paper can't be clicked, so what is folded away is opened for it.
addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details.on-paper:not([open])")];
  for (const details of folded) details.open = true;
  addEventListener("afterprint", () => folded.forEach(details => (details.open = false)), { once: true });
});

if (articles.length) {
  for (const article of articles) {
    const stored = withStorage(storage => storage.getItem(STORED + article.dataset.key));
    article.dataset.mark = (article.querySelector(".marks") && stored) || "";
  }
  fillFilters();
  byId("filters").hidden = byId("status").hidden = false;
  byId("filters").onchange = () => showUpTo(PAGE);
  byId("more").onclick = () => showUpTo(limit + PAGE);
  byId("all").onclick = () => showUpTo(Infinity);
  byId("download")?.addEventListener("click", download);
  show();
  showMarks();
}
