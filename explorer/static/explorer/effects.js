// Asks, on demand, which hands would call differently if the note were saved.
(() => {
  const section = document.getElementById("note-effects");
  const [button, answer] = section.children;
  let latest = 0;

  button.addEventListener("click", async () => {
    const asked = ++latest;
    const body = new FormData(button.form);
    body.set("note", section.dataset.note);
    answer.textContent = "Dealing hands…";
    const response = await fetch(section.dataset.url, { method: "POST", body }).catch(() => null);
    const html = response?.ok && !response.redirected && (await response.text());
    if (asked !== latest) return;
    answer.innerHTML = html || "<p>There is no answer: the server cannot be reached, or you are signed out.</p>";
  });

  // An answer is about the text as it was.
  button.form.addEventListener("input", () => {
    latest++;
    answer.replaceChildren();
  });

  section.hidden = false;
})();
