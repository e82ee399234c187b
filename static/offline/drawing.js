// Elements. Text only ever becomes text nodes, so nothing in a meaning is read as HTML.
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value) made.setAttribute(name, value);
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

const coloured = (text) => text.split(/([♣♦♥♠])/).map((part, n) => (n % 2 ? element("span", { class: SUITS[part] }, part) : part));
const inPrint = (turns) => coloured(turns.map(printed).join("-"));
const hashFor = (turns, vul) => `#/${turns.join("-")}?vul=${vul}`;
const remark = (...words) => element("p", { class: "remark" }, words);
const panel = (title, ...parts) => element("section", { class: "panel" }, element("h2", {}, title), parts);

function card(turn) {
  const kind = isBid(callOf(turn)) ? "" : ` call-${callOf(turn).toLowerCase()}`;
  return element("span", { class: `card${kind}${isTheirs(turn) ? " theirs" : ""}` }, coloured(printed(turn)));
}

function exactRule(turn, lines) {
  const drawn = lines.map(([words, condition], n) => element(
    "p", {}, n > 0 && element("i", {}, "or "), coloured(words), element("span", { class: "condition" }, coloured(condition)),
  ));
  const opener = element("summary", { "aria-label": `The exact rule for ${printed(turn)}` }, "rule");
  return element("details", { class: "exact" }, opener, drawn);
}

// A call and its summary, with its exact rule a tap away.
function callRow({ turn, meaning, leftOut, href }) {
  const [summary, lines] = meaning ?? ["", []];
  const isUnexplained = !meaning && !isTheirs(turn);
  const words = isUnexplained ? (leftOut ? "Not in this file" : "No agreement") : coloured(summary);
  const says = element("span", { class: isUnexplained && "unknown" }, words);
  const call = element(href ? "a" : "span", { class: "call", href }, card(turn), says);
  return element("li", {}, call, lines.length > 0 && exactRule(turn, lines));
}

const callList = (rows) => rows.length > 0 && element("ul", { class: "said" }, rows.map(callRow));

function folded(title, rows, open) {
  return rows.length > 0 && element("details", { class: "fold", open }, element("summary", {}, title), callList(rows));
}
