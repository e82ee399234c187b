// The browser keeps only an address. The server names it, and only to one who may still read it.

const lastPlace = () => document.getElementById("last-place");

// Its room is kept from the start, so that nothing moves under a finger.
parsed.then(() => { lastPlace().hidden = !allTabs.get("place"); });

addEventListener("pageshow", async () => {
  const box = lastPlace();
  const at = allTabs.get("place");
  if (!at) return;
  // fragments.js reports a failure.
  await htmx.ajax("GET", box.dataset.url, { source: box, target: box, values: { at } }).catch(() => {});
  box.hidden = !box.childElementCount;
});

// Back must ask again, since a link may have been revoked meanwhile.
addEventListener("pagehide", () => lastPlace()?.replaceChildren());
