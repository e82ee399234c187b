// The hash says what is shown, so Back works: "#/1C-1N?vul=we", "#search?q=relay" or an element's id.
document.documentElement.classList.add("scripted");

const byId = (id) => document.getElementById(id);
const tab = (name) => document.querySelector(`nav [data-tab="${name}"]`);
const scrolled = new Map(); // For Back: the browser restores a place before its view is shown.
let vulnerable = "none";
let shownHash = null;
let followedLink = false;

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function drawAuction(path, query) {
  if (VULS.includes(query.get("vul"))) vulnerable = query.get("vul");
  const turns = path.slice(1).split("-").filter(Boolean);
  byId("auction").replaceChildren(...auctionView(turns, vulnerable));
  tab("auction").href = hashFor(turns, vulnerable);
  return byId("auction");
}

function drawSearch(text) {
  if (byId("query").value !== text) byId("query").value = text;
  byId("found").replaceChildren(...searchView(text, vulnerable));
  tab("search").href = `#search?${new URLSearchParams({ q: text })}`;
  return byId("search");
}

function show() {
  if (location.hash === shownHash) return;
  scrolled.set(shownHash, scrollY);
  shownHash = location.hash;
  const [, typed, search] = /^#?([^?]*)\??(.*)$/.exec(location.hash);
  const [path, query] = [decoded(typed), new URLSearchParams(search)];
  let target = path === "search" ? drawSearch(query.get("q") ?? "") : path !== "auction" && byId(path);
  if (!target || !target.closest(".view")) target = drawAuction(path.startsWith("/") ? path : "/", query);
  const view = target.closest(".view");
  document.querySelector(".view.current")?.classList.remove("current");
  view.classList.add("current");
  document.querySelector("nav [aria-current]")?.removeAttribute("aria-current");
  tab(view.dataset.tab)?.setAttribute("aria-current", "page");
  view.tabIndex = -1;
  (view.id === "search" && !byId("query").value ? byId("query") : view).focus({ preventScroll: true });
  if (!followedLink && scrolled.has(shownHash)) scrollTo(0, scrolled.get(shownHash));
  else if (target === view) scrollTo(0, 0);
  else target.scrollIntoView();
  followedLink = false;
}

addEventListener("DOMContentLoaded", () => {
  history.scrollRestoration = "manual";
  addEventListener("hashchange", show);
  addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="#"]');
    followedLink = link !== null && link.hash !== location.hash;
  });
  byId("query").addEventListener("input", (event) => {
    drawSearch(event.target.value);
    // Replaced, so that Back leaves the search at once and not a letter at a time.
    shownHash = tab("search").hash;
    location.replace(shownHash);
  });
  byId("query").addEventListener("keydown", (event) => event.key === "Enter" && event.target.blur());
  show();
});
