// Small comforts. Every page also works without them.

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

// Back can bring a page back just as it was left, with the menu that led away from it still open.
addEventListener("pagehide", () => {
  for (const popup of document.querySelectorAll(".share, .menu")) popup.open = false;
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const popup of document.querySelectorAll(".share[open], .menu[open]")) {
    popup.open = false;
    popup.querySelector("summary").focus();
  }
});

// A text area keeps the line breaks of a pasted auction, but Enter should still send it.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && event.target.matches("[data-enter-sends]")) {
    event.preventDefault();
    event.target.form.querySelector("button").click();
  }
});
