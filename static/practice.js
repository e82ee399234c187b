// Answers a drill from the keyboard: "2" then "h" bids 2♥, and a digit picks that choice.
let level = "";
let waiting;

document.addEventListener("keydown", (event) => {
  const form = document.querySelector("form.ask");
  if (!form || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (!/^\w$/.test(event.key) || event.target.matches("input:not([type=checkbox])")) return;
  const key = event.key.toUpperCase();
  const named = (name) => form.querySelector(`[data-key="${name}"]`);
  const button = named(level + key) ?? named(key) ?? (key === "X" ? named("XX") : null);
  // One control must wait a moment, in case it is the start of ten.
  const mayGrow = button && named(`${button.dataset.key}0`);
  level = (!button || mayGrow) && /\d/.test(key) ? key : "";
  for (const each of form.querySelectorAll("[data-key]")) {
    each.classList.toggle("typed", level !== "" && each.dataset.key.startsWith(level));
  }
  clearTimeout(waiting);
  if (mayGrow) waiting = setTimeout(() => { level = ""; button.click(); }, 600);
  else button?.click();
});
