// The note's text box: its line numbers, the starter tables, and edits that can be undone.
const editor = (() => {
  const box = document.getElementById("id_body");
  const behind = document.querySelector(".editor-lines");
  const MOST_NUMBERED = 20_000; // Lines. Drawing more would slow down typing.
  const FENCE = /^\s*(```|~~~)/;

  let drawn = [];
  let hasCaret = false;
  const lines = () => box.value.split("\n");
  const offsetOf = (number) => lines().slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);

  // An unseen copy of the text lies behind the box and wraps as it does, so each number is level with its line.
  const draw = () => {
    const all = lines();
    const now = all.length > MOST_NUMBERED ? [] : all;
    const shared = Math.min(now.length, drawn.length);
    let above = 0;
    while (above < shared && now[above] === drawn[above]) above++;
    let below = 0;
    while (above + below < shared && now.at(-1 - below) === drawn.at(-1 - below)) below++;
    const old = [...behind.children].slice(above, drawn.length - below);
    const next = behind.children[drawn.length - below] ?? null;
    for (const text of now.slice(above, now.length - below)) {
      (old.shift() ?? behind.insertBefore(document.createElement("div"), next)).textContent = text;
    }
    for (const line of old) line.remove();
    drawn = now;
    align();
  };

  const align = () => {
    behind.style.width = `${box.clientWidth}px`;
    behind.style.height = `${box.clientHeight}px`;
    behind.scrollTop = box.scrollTop;
  };

  const reveal = (number) => {
    const line = behind.children[number - 1];
    if (line) box.scrollTop = line.offsetTop - box.clientHeight / 3;
    align();
    box.scrollIntoView({ block: "nearest" });
  };

  const select = (number) => {
    const start = offsetOf(number);
    box.setSelectionRange(start, start + (lines()[number - 1] ?? "").length);
    box.focus({ preventScroll: true });
    reveal(number);
  };

  const replace = (start, end, text) => {
    box.focus({ preventScroll: true });
    box.setSelectionRange(start, end);
    // Deprecated, but no other way of editing keeps the browser's undo.
    if (!document.execCommand("insertText", false, text)) {
      box.setRangeText(text, start, end, "end");
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
  };

  // Returns false, and changes nothing, unless those lines are still as the fix found them.
  const replaceLines = (first, old, text) => {
    const count = old.split("\n").length;
    if (lines().slice(first - 1, first - 1 + count).join("\n") !== old) return false;
    const start = offsetOf(first);
    replace(start, start + old.length, text);
    reveal(first);
    return true;
  };

  // It goes below the caret's line, or below the table that the caret is in, and replaces nothing.
  const insertTable = (table) => {
    const all = lines();
    const upToCaret = box.value.slice(0, hasCaret ? box.selectionEnd : undefined).split("\n");
    let above = upToCaret.length - (upToCaret.at(-1) === "" ? 1 : 0);
    let isInBlock = all.slice(0, above).filter((line) => FENCE.test(line)).length % 2 === 1;
    while (isInBlock && above < all.length) isInBlock = !FENCE.test(all[above++]);
    const isAtEnd = above === all.length;
    const before = (isAtEnd ? "\n" : "") + (isInBlock ? "```\n" : "") + (all[above - 1]?.trim() ? "\n" : "");
    const at = isAtEnd ? box.value.length : offsetOf(above + 1);
    replace(at, at, `${before}${table}\n${all[above]?.trim() ? "\n" : ""}`);
    reveal(above + 1);
  };

  // Returns a function that gives the line's number, however many are added or removed above it.
  const follow = (number) => {
    const line = behind.children[number - 1];
    return () => (line?.isConnected ? [...behind.children].indexOf(line) + 1 : number);
  };

  const mark = (kinds) => {
    for (const line of behind.querySelectorAll("[class]")) line.removeAttribute("class");
    for (const [number, kind] of kinds) behind.children[number - 1]?.classList.add(kind);
  };

  // A phone would otherwise turn “hcp” into a word.
  box.setAttribute("autocorrect", "off");
  box.addEventListener("focus", () => (hasCaret = true));
  box.addEventListener("scroll", align);
  box.form.addEventListener("input", draw);
  new ResizeObserver(align).observe(box);
  for (const button of document.querySelectorAll("[data-starter]")) {
    button.addEventListener("click", () => insertTable(button.dataset.starter));
  }
  // On a phone the open card would put the Save button several screens away.
  const card = document.querySelector(".syntax-card");
  card.open = !matchMedia("(max-width: 860px)").matches;
  document.querySelector('[href="#syntax-card"]').addEventListener("click", (event) => {
    event.preventDefault();
    card.open = true;
    card.querySelector("summary").focus();
    card.scrollIntoView();
  });
  behind.hidden = document.querySelector(".starters").hidden = false;
  draw();

  return { box, select, replaceLines, follow, mark };
})();
