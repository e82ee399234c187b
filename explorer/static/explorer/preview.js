// Shows the note beside its text as it is typed, with its mistakes and the fixes on offer.
(() => {
  const preview = document.getElementById("preview");
  const findings = document.getElementById("findings");
  const panel = preview.shadowRoot?.querySelector(".panel") ?? preview;
  const form = editor.box.form;
  const PAUSE = 250; // Milliseconds without a key.
  const PATIENCE = 30_000;
  const NO_PREVIEW = `<ul class="findings"><li class="mistake">There is no preview:
    the server cannot be reached, or you are signed out.</li></ul>`;

  let timer;
  let isAsking = false;
  let isStale = false;
  let listed;

  // Makes a message that starts with “Line 12” select that line. Returns the number.
  const pointAtLine = (message) => {
    const [start, number] = /^Line (\d+)/.exec(message.textContent) ?? [];
    if (!number) return null;
    const button = Object.assign(document.createElement("button"), { type: "button", className: "to-line" });
    button.append(Object.assign(document.createElement("b"), { textContent: start }));
    button.append(message.textContent.slice(start.length));
    message.replaceChildren(button);
    const line = editor.follow(Number(number));
    button.addEventListener("click", () => editor.select(line()));
    return Number(number);
  };

  const show = (html) => {
    panel.innerHTML = html;
    // Following a link in this tab would lose the typed text.
    for (const link of panel.querySelectorAll("a")) link.target = "_blank";
    const list = panel.querySelector(".findings");
    list.remove();
    const said = list.innerHTML;
    const marks = [...list.querySelectorAll("span")].map((span) => [pointAtLine(span), span.parentNode.className]);
    editor.mark(marks.filter(([number]) => number));
    // A screen reader would read an unchanged list out again.
    if (said !== listed) findings.replaceChildren(list);
    listed = said;
  };

  // One request at a time, so that quick typing in a large system does not queue up work.
  const refresh = async () => {
    clearTimeout(timer);
    isStale = isAsking;
    if (isAsking) return;
    isAsking = true;
    const text = editor.box.value;
    const body = new FormData(form);
    body.set("note", preview.dataset.note);
    const html = await fetch(preview.dataset.url, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE) })
      .then((response) => response.ok && !response.redirected && response.text())
      .catch(() => null);
    isAsking = false;
    if (text === editor.box.value) show(html || NO_PREVIEW);
    if (isStale) refresh();
  };

  findings.addEventListener("click", (event) => {
    const fix = event.target.closest(".fix");
    if (!fix) return;
    editor.replaceLines(Number(fix.dataset.first), fix.dataset.old, fix.dataset.new);
    fix.disabled = true;
    listed = null;
    refresh();
  });

  const refusal = document.querySelector(".editor .errorlist");
  for (const message of refusal?.children ?? []) pointAtLine(message);

  const goToLinkedLine = () => {
    const [, number] = /^#line-(\d+)$/.exec(location.hash) ?? [];
    if (number) editor.select(Number(number));
  };
  addEventListener("hashchange", goToLinkedLine);

  form.addEventListener("input", () => {
    refusal?.classList.add("earlier");
    clearTimeout(timer);
    timer = setTimeout(refresh, PAUSE);
  });
  editor.box.addEventListener("scroll", () => {
    const room = (element) => element.scrollHeight - element.clientHeight;
    preview.scrollTop = (room(preview) * editor.box.scrollTop) / (room(editor.box) || 1);
  });
  preview.parentNode.hidden = false;
  goToLinkedLine();
  refresh();
})();
