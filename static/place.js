// Keeps the last auction, note or example for the home page, never with a share link's key.
addEventListener("pageshow", () => {
  if (performance.getEntriesByType("navigation")[0]?.responseStatus >= 400) return;
  const url = new URL(location);
  url.searchParams.delete("key");
  if (/^\/s\/[^/]+\/(auction|notes|examples)\/./.test(url.pathname)) allTabs.set("place", url.pathname + url.search);
});
