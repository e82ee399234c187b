// What happens when a part of the page, fetched by htmx, does not come. htmx alone says nothing.

const RETRY_SECONDS = 2;
const UNREACHABLE = 0;
const MAY_PASS = [UNREACHABLE, 502, 503, 504];
let toastTimer;

function toast(text) {
  const box = document.getElementById("toast");
  if (box.textContent !== text) box.textContent = text; // A screen reader would say it again.
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => { box.textContent = ""; }, 8000);
}

function offerSignIn() {
  const box = document.getElementById("toast");
  const here = new URL(location);
  here.searchParams.delete("key");
  const link = document.createElement("a");
  link.href = `${box.dataset.signIn}?next=${encodeURIComponent(here.pathname + here.search)}`;
  link.textContent = "sign in again";
  clearTimeout(toastTimer); // A link must wait to be used.
  box.replaceChildren("You can no longer read this page. If your sign-in has ended, ", link, ".");
}

function cause(status) {
  if (status === UNREACHABLE) return "The server cannot be reached.";
  if (status === 503) return "The server is busy.";
  return `That did not work: the server answered ${status}.`;
}

// Odds and the next batch of deals are asked for by the page, so no one is there to ask again.
const asksByItself = (element) => element.matches("[hx-trigger^=load]");

function retry({ elt, xhr }) {
  const seconds = Number(xhr.getResponseHeader("Retry-After")) || RETRY_SECONDS;
  const ask = () => htmx.ajax("GET", elt.getAttribute("hx-get"), { source: elt }).catch(() => {});
  setTimeout(ask, seconds * 1000);
}

function report({ detail }) {
  const { status } = detail.xhr;
  if (status === 403 || status === 404) {
    offerSignIn();
  } else if (MAY_PASS.includes(status) && asksByItself(detail.elt)) {
    toast(`${cause(status)} Trying again…`);
    retry(detail);
  } else if (detail.elt.matches("[hx-trigger^=every]")) {
    toast(`${cause(status)} Trying again…`);
  } else {
    toast(`${cause(status)} Please try again.`);
  }
}

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, report);
}
// A browser drops a page's requests on Escape, and some do so for a download.
document.addEventListener("htmx:sendAbort", ({ detail }) => {
  if (asksByItself(detail.elt)) retry(detail);
});
document.addEventListener("htmx:afterSwap", () => toast(""));
