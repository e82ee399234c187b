// Small comforts. Every page also works without them.

function toast(text) {
  const box = document.getElementById("toast");
  box.textContent = text;
  setTimeout(() => { if (box.textContent === text) box.textContent = ""; }, 8000);
}

// htmx drops error responses, which would make a click look dead.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.isError) return;
  const isPage = detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/html");
  if (detail.target === document.body && isPage) detail.shouldSwap = true;
  else toast(`That did not work: the server answered ${detail.xhr.status}. Please try again.`);
});
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => toast("The server cannot be reached. Please try again."));
}
// Otherwise Back would change the address and leave the old page showing.
document.addEventListener("htmx:historyCacheMissLoadError", () => location.reload());

async function copy(input) {
  input.select();
  // The clipboard API needs HTTPS, which a phone on the home network lacks.
  const copied = await navigator.clipboard?.writeText(input.value).then(() => true, () => false);
  return copied || document.execCommand("copy");
}

document.addEventListener("click", async (event) => {
  const { target } = event;
  if (target.closest("[data-print]")) print();
  for (const popup of document.querySelectorAll(".share, .menu")) {
    if (!popup.contains(target)) popup.open = false;
  }
  const share = target.closest(".share:not([open])");
  if (share) {
    event.preventDefault();
    share.open = true;
    const done = await copy(share.querySelector("input"));
    share.querySelector("b").textContent = done ? "Copied." : "Copy the address above.";
  } else if (target.matches("[data-copy]") && (await copy(target.previousElementSibling))) {
    target.textContent = "Copied";
  }
});

// A text area keeps the line breaks of a pasted auction, but Enter should still send it.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && event.target.matches(".inline-form textarea")) {
    event.preventDefault();
    event.target.form.requestSubmit();
  }
});
