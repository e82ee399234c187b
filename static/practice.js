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

// While one answer is on its way, another would take its place on screen but not in the score.
// The wait has an end, because a page is not told when its loading is cancelled.
const ANSWER_MS = 5000;
let answeredAt = -Infinity;

document.addEventListener("submit", (event) => {
  if (!event.target.matches("form.ask")) return;
  if (event.timeStamp - answeredAt < ANSWER_MS) event.preventDefault();
  else answeredAt = event.timeStamp;
});

addEventListener("pageshow", () => {
  answeredAt = -Infinity;
  // After an answer that could not be read, Back then asks the question instead of offering to resend.
  if (document.querySelector("form.ask")) history.replaceState(null, "", location.href);
});
