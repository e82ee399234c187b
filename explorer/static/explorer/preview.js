// Shows the note beside its text as it is typed.
const preview = document.getElementById("preview");
const body = document.getElementById("id_body");

if (preview?.shadowRoot && body) {
  const panel = preview.shadowRoot.querySelector(".panel");
  let timer;
  let latest = 0;

  const refresh = async () => {
    const asked = ++latest;
    const form = new FormData(body.form);
    form.set("note", preview.dataset.note);
    const response = await fetch(preview.dataset.url, { method: "POST", body: form }).catch(() => null);
    const html = response?.ok && !response.redirected && (await response.text());
    if (asked !== latest) return;
    panel.innerHTML = html || '<p class="error">There is no preview: the server cannot be reached, or you are signed out.</p>';
    // Following a link in this tab would lose the typed text.
    for (const link of panel.querySelectorAll("a")) link.target = "_blank";
  };

  body.after(preview);
  preview.hidden = false;
  body.form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, 300);
  });
  refresh();
}
