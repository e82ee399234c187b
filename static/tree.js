// Opens the tree's branches in place, keeps them open for Back and a reload, and moves through it by key.

const htmxLoaded = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
const arrowOf = (item) => item?.querySelector(":scope > .twig > a.arrow");

async function setOpen(item, open) {
  const arrow = arrowOf(item);
  if (open && !item.querySelector(":scope > .branch")) {
    if (item.ariaBusy) return;
    item.ariaBusy = "true";
    const request = { source: arrow, target: item, swap: "beforeend" };
    await htmxLoaded;
    await htmx.ajax("GET", arrow.dataset.branch, request).catch(() => {}); // fragments.js reports it.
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

// Where the page is loaded afresh, the browser's own place on it is no use until it is as long as it was.

const layoutName = `layout ${location.pathname}${location.search}`;
const groups = () => [...document.querySelectorAll(".tree .group")];
// A group is known by its first call, since branches may arrive in another order.
const nameOf = (group) => group.querySelector(".make").pathname;

function openParts() {
  const arrows = [...document.querySelectorAll(".tree li.open > .twig > a.arrow")];
  return {
    branches: arrows.map((arrow) => arrow.dataset.branch),
    groups: groups().filter((group) => group.open).map(nameOf),
  };
}

async function restoreBranches(within, branches) {
  const items = within.querySelectorAll(":scope > .branch > ul > li, :scope > .branch > .group > ul > li");
  await Promise.all([...items].filter(arrowOf).map(async (item) => {
    const open = branches.includes(arrowOf(item).dataset.branch);
    await setOpen(item, open);
    if (open) await restoreBranches(item, branches);
  }));
}

parsed.then(async () => {
  const tree = document.querySelector(".tree");
  if (!tree) return;
  const asServed = JSON.stringify(openParts());
  const layout = thisTab.get(layoutName);
  if (layout && (cameBack || arrivedBy === "reload")) {
    await restoreBranches(tree, layout.branches);
    for (const group of groups()) group.open = layout.groups.includes(nameOf(group));
    scrollTo(0, layout.scroll);
  }
  addEventListener("pagehide", () => {
    const parts = openParts();
    thisTab.set(layoutName, JSON.stringify(parts) === asServed ? null : { ...parts, scroll: scrollY });
  });
});

const stops = () =>
  [...document.querySelectorAll(".tree .make, .tree summary")].filter(
    (stop) => stop.offsetParent && (stop.matches("summary") || !stop.closest("details:not([open])")),
  );

document.addEventListener("keydown", (event) => {
  const focused = document.activeElement;
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!event.key.startsWith("Arrow") || modified || !focused.closest(".tree")) return;
  event.preventDefault();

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
