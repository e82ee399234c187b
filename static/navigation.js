// The browser loads every page itself, so the page is always that of the address bar.
// This file carries across a load what the browser does not.

// Values that outlive the page. A browser that blocks cookies blocks these too, and then forgets.
function memory(storage) {
  return {
    get(name) {
      try {
        return JSON.parse(window[storage].getItem(name));
      } catch {
        return null;
      }
    },
    set(name, value) {
      try {
        if (value === null) window[storage].removeItem(name);
        else window[storage].setItem(name, JSON.stringify(value));
      } catch {}
    },
  };
}
const thisTab = memory("sessionStorage");
const allTabs = memory("localStorage");

const arrivedBy = performance.getEntriesByType("navigation")[0]?.type;
const cameBack = arrivedBy === "back_forward";
const parsed = new Promise((resolve) => document.addEventListener("readystatechange", resolve));

// Back shows a stored page without asking the server, even if someone has signed out or in since.

const { reader } = document.documentElement.dataset; // The page for a server error does not know.

function reloadForAnotherReader() {
  if (!reader || reader === (allTabs.get("reader") ?? "nobody")) return;
  document.documentElement.hidden = true;
  location.reload();
}

if (cameBack) reloadForAnotherReader();
else if (reader) allTabs.set("reader", reader);
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) reloadForAnotherReader();
});

// A double click acts once. Its second half would land on whatever the first has put there.

const DOUBLE_MS = 500;
const FINGER_PX = 24;
let byFinger = false;
let drawnAt = Infinity;

// The second frame starts once the first is on its way to the screen.
requestAnimationFrame(() => requestAnimationFrame(() => { drawnAt = performance.timeOrigin + performance.now(); }));

function repeats(first, click, count) {
  if (count === 2) return true;
  // Browsers stop counting clicks at three, and a phone may not count taps at all.
  const near = Math.hypot(click.x - first.x, click.y - first.y) < FINGER_PX;
  // A tap on a page that is not drawn yet was aimed at the last one, and may be reported anywhere.
  const blind = click.time < drawnAt;
  return (count > 2 || byFinger) && (near || blind) && click.time - first.time < DOUBLE_MS;
}

addEventListener("pointerdown", ({ pointerType }) => { byFinger = pointerType !== "mouse"; }, true);
addEventListener("click", (event) => {
  if (event.detail === 0) return; // From the keyboard.
  const click = { x: event.screenX, y: event.screenY, time: performance.timeOrigin + event.timeStamp };
  const first = thisTab.get("click");
  if (first && repeats(first, click, event.detail)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    thisTab.set("click", event.target.closest("a, button") ? click : null);
  }
}, true);

// A box marked [data-remember] is ticked alike on every page.

function tickRemembered() {
  for (const box of document.querySelectorAll("[data-remember]")) box.checked = thisTab.get(box.id);
}

addEventListener("change", ({ target }) => {
  if (target.matches("[data-remember]")) thisTab.set(target.id, target.checked);
});
parsed.then(tickRemembered);
addEventListener("pageshow", tickRemembered);

// Back may fetch a form afresh. Its [data-keep-on-back] key must still say that it is the same form.

parsed.then(() => {
  const key = document.querySelector("[data-keep-on-back]");
  if (!key) return;
  if (cameBack && history.state?.formKey) key.value = history.state.formKey;
  history.replaceState({ formKey: key.value }, "");
});

// The next page keeps the keyboard's focus: on the same control, in the same panel, or else past the
// masthead. It keeps the phone's pane if it was reached from there, and the place after a control in
// [data-keep-scroll].

const PANEL = "[aria-labelledby], nav";
const nameOfPanel = (panel) => panel?.getAttribute("aria-labelledby") ?? panel?.ariaLabel;

function handOver(control, byKey) {
  const focused = document.activeElement;
  thisTab.set("handover", {
    path: location.pathname,
    focus: byKey && { id: focused.id, text: focused.textContent, panel: nameOfPanel(focused.closest(PANEL)) },
    pane: control.closest("[data-pane]")?.dataset.pane,
    scroll: control.closest("[data-keep-scroll]") ? scrollY : 0,
  });
}

addEventListener("click", (event) => {
  const control = event.target.closest("a:not(.skip), button");
  if (!control || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (!control.matches("[hx-get], [type=button], [method=dialog] button")) handOver(control, event.detail === 0);
});

function heirOf({ id, text, panel: name }) {
  const same = id && document.getElementById(id);
  const panel = name && [...document.querySelectorAll(PANEL)].find((each) => nameOfPanel(each) === name);
  if (same || !panel) return same;
  if (panel.matches(".tree")) return panel.querySelector(".make, summary") ?? panel;
  const controls = [...panel.querySelectorAll("a, button, summary")];
  return controls.find((each) => each.textContent === text) ?? panel.querySelector(".keys a") ?? controls[0];
}

function takeFocus(focus) {
  const main = document.querySelector("main");
  const heirs = focus.id === main.id ? [] : [heirOf(focus)];
  const hasOwnStart = location.hash || document.querySelector("[autofocus]:not(dialog *)");
  if (!hasOwnStart) heirs.push(document.querySelector(".next .make"), main);
  // One in a hidden pane cannot take it.
  heirs.find((heir) => heir && heir.getClientRects().length)?.focus({ preventScroll: true });
}

// The history's entry holds its pane, for Back, Forward and a reload.
function showPane(name) {
  const pane = document.querySelector(`.panes [value=${name}]`);
  if (!pane) return;
  pane.checked = true;
  history.replaceState({ pane: name }, "");
}

addEventListener("change", ({ target }) => {
  if (target.name === "pane") showPane(target.value);
});

parsed.then(() => {
  const handover = thisTab.get("handover");
  thisTab.set("handover", null);
  showPane(history.state?.pane ?? (cameBack ? null : handover?.pane));
  if (!handover || cameBack) return;
  if (handover.focus) takeFocus(handover.focus);
  if (handover.scroll && handover.path === location.pathname) scrollTo(0, handover.scroll);
});
