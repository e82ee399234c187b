// Opens the tree's branches in place, and moves through it with the arrow keys.

const arrowOf = (item) => item?.querySelector(":scope > .twig > a.arrow");

async function setOpen(item, open) {
  const arrow = arrowOf(item);
  if (open && !item.querySelector(":scope > .branch")) {
    if (item.ariaBusy) return;
    item.ariaBusy = "true";
    const request = { source: arrow, target: item, swap: "beforeend" };
    await htmx.ajax("GET", arrow.dataset.branch, request).catch(() => {}); // site.js reports it.
    item.ariaBusy = null;
    if (!item.querySelector(":scope > .branch")) return;
  }
  item.classList.toggle("open", open);
  arrow.ariaExpanded = open;
}

document.addEventListener("click", (event) => {
  const item = event.target.closest("a.arrow")?.closest("li");
  if (!item || event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  setOpen(item, !item.classList.contains("open"));
});

const stops = () =>
  [...document.querySelectorAll(".tree .make, .tree summary")].filter(
    (stop) => stop.offsetParent && (stop.matches("summary") || !stop.closest("details:not([open])")),
  );

let usingKeys = false;
document.addEventListener("pointerdown", () => { usingKeys = false; });
document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (usingKeys && detail.target === document.body) stops()[0]?.focus({ preventScroll: true });
});

document.addEventListener("keydown", (event) => {
  const focused = document.activeElement;
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!event.key.startsWith("Arrow") || modified || !document.querySelector(".tree")) return;
  if (focused.matches("textarea, select, input:not([type=checkbox])")) return;
  event.preventDefault();
  usingKeys = true;

  const all = stops();
  const current = focused.closest(".twig")?.querySelector(".make") ?? focused;
  const index = all.indexOf(current);
  const group = current.matches(".tree summary") ? current.parentElement : null;
  const item = group || index < 0 ? null : current.closest("li");
  const isOpen = group ? group.open : item?.classList.contains("open");

  if (event.key === "ArrowUp") all[Math.max(index - 1, 0)]?.focus();
  else if (event.key === "ArrowDown") all[Math.min(index + 1, all.length - 1)]?.focus();
  else if (event.key === "ArrowRight") {
    if (index < 0 || isOpen) all[index + 1]?.focus();
    else if (group) group.open = true;
    else if (arrowOf(item)) setOpen(item, true);
  } else if (group && isOpen) group.open = false;
  else if (isOpen && !item.classList.contains("relay")) setOpen(item, false);
  else {
    const parent = (group ?? item)?.parentElement.closest(".tree li, .tree details");
    (parent ? parent.querySelector("summary:first-child, .make") : null)?.focus();
    if (!parent) document.getElementById("undo")?.click();
  }
});
