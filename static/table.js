// A table's page asks for news all the time, and posts without leaving.

const isWatch = ({ detail }) => detail.elt.id === "watch";

// Nobody reads a hidden page. It asks again as soon as it is shown.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (isWatch(event) && document.hidden) event.preventDefault();
});

// The server holds a request until there is news, and a phone that sleeps may lose it unawares.
document.addEventListener("visibilitychange", () => {
  if (document.hidden && document.querySelector("#watch.htmx-request")) htmx.trigger("main", "htmx:abort");
});

// Signing in or out in another tab renews the token, and a table's page may stay open for days.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const token = document.cookie.match(/(?:^|; )auction_explorer_csrf=(\w+)/)?.[1];
  if (token && detail.verb === "post") detail.parameters.csrfmiddlewaretoken = token;
});

// The control that had the focus is gone after a call, so the keyboard starts again from the board.
document.addEventListener("htmx:oobBeforeSwap", ({ detail: { target } }) => {
  if (target.id === "board" && target.contains(document.activeElement)) {
    document.querySelector("main").focus({ preventScroll: true });
  }
});

// A call brings the bidding box up where other buttons were, and a finger may be on its way.
// Opposite the system, that is the player's own call, and a second one could not be taken back.
const ARRIVING_MS = 600;
let arrived;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.serverResponse.includes('id="board"')) return;
  const { classList } = document.querySelector("main");
  classList.add("arriving");
  clearTimeout(arrived);
  arrived = setTimeout(() => classList.remove("arriving"), ARRIVING_MS);
});

// A call is never sent again by itself, so its failure stays on show until the auction moves.
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    const isShutOut = [403, 404].includes(detail.xhr.status); // Another message says so.
    if (isShutOut || !detail.elt.matches("[data-moves]")) return;
    const remark = Object.assign(document.createElement("p"), { id: "unsure", className: "remark" });
    remark.textContent = "That may not have gone through. If the auction below does not change, tap it again.";
    document.getElementById("said").replaceChildren(remark);
  });
}

// An answer with no news swaps nothing, which would leave the word of a lost connection up.
let wasCutOff = false;

document.addEventListener("htmx:afterRequest", (event) => {
  if (!isWatch(event)) return;
  if (wasCutOff && event.detail.successful) toast("");
  wasCutOff = !event.detail.successful;
  const unsure = document.getElementById("unsure");
  if (unsure && event.detail.successful) unsure.textContent = "That did not go through. Please tap it again.";
});
