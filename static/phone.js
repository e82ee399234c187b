// On a phone, a call of the auction opens its meaning over the page, and each pane starts at the top.

const onPhone = matchMedia("(max-width: 760px), (pointer: coarse)");

document.addEventListener("click", (event) => {
  const link = event.target.closest(".calls a");
  const dialog = document.getElementById("past-call");
  if (event.target === dialog) dialog.close(); // Outside its form there is only the backdrop.
  if (!link || !dialog || !onPhone.matches || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const target = dialog.querySelector("div");
  htmx.ajax("GET", link.href, { source: target, target, select: ".reason", swap: "innerHTML ignoreTitle:true" })
    .catch(() => {}); // fragments.js reports it.
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  const dialog = detail.target.closest("#past-call");
  if (!dialog) return;
  const { path } = detail.requestConfig;
  // Any other page, such as the one for signing in, is for the browser to show.
  if (!dialog.querySelector(".reason")) return location.assign(path);
  const onward = dialog.querySelector("a");
  onward.href = path;
  onward.hidden = onward.pathname === location.pathname;
  dialog.showModal();
});

addEventListener("pagehide", () => document.getElementById("past-call")?.close());
addEventListener("change", ({ target }) => {
  if (target.name === "pane") scrollTo(0, 0);
});
