// A table's page asks for news all the time, and posts without leaving.

const isWatch = ({ detail }) => detail.elt.id === "watch";

// Nobody reads a hidden page. It asks again as soon as it is shown.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (isWatch(event) && document.hidden) event.preventDefault();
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
