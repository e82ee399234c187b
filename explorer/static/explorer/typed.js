// Keeps what is typed into a form until the server has it.
(() => {
  const form = document.querySelector("#content-main form");
  const typist = form?.elements.typist?.value;
  if (!typist) return;

  const TRY_AGAIN = "Your text is still here. Save again in a while.";
  const PATIENCE = 120_000; // Milliseconds. The form is frozen meanwhile.
  const NOT_KEPT = ["csrfmiddlewaretoken", "username", "password"];
  // These come back as a page that holds the text, and says what to do.
  const ANSWERED_WITH_A_PAGE = [200, 403, 404];

  const fields = [...form.elements].filter(
    (field) => field.name && field.type !== "submit" && !NOT_KEPT.includes(field.name),
  );
  const property = (field) => (field.type === "checkbox" ? "checked" : "value");
  const values = () => Object.fromEntries(fields.map((field) => [field.name, field[property(field)]]));
  const asServed = JSON.stringify(values());
  const wasRefused = Boolean(document.querySelector(".errornote"));
  const isChanged = () => JSON.stringify(values()) !== asServed;
  let stage = "typing"; // Then "sending", and "sent" or "saved".
  let timer;

  const say = (words, kind) => {
    document.getElementById("typed-remark")?.remove();
    const remark = Object.assign(document.createElement("p"), { id: "typed-remark", className: kind });
    remark.role = "alert";
    remark.textContent = words;
    form.before(remark);
    remark.scrollIntoView({ block: "center" });
    return remark;
  };

  const offer = (words, label, action) => {
    const button = Object.assign(document.createElement("button"), { className: "button", textContent: label });
    const remark = say(`${words} `, "unsaved");
    remark.append(button);
    button.addEventListener("click", () => {
      remark.remove();
      action();
    });
  };

  // A draft lasts as long as the tab. It includes `opened`, so it is merged with what was saved since.
  const key = `draft ${typist} ${location.pathname}${location.search}`;
  const withStorage = (use) => {
    try {
      return use(sessionStorage);
    } catch {
      return null; // It is full or switched off. The question on leaving still guards the text.
    }
  };
  const keep = (isUnsaved) => {
    clearTimeout(timer);
    timer = null;
    withStorage((storage) => {
      storage.removeItem(key);
      if (isUnsaved) storage.setItem(key, JSON.stringify(values()));
    });
  };
  const keepTyped = () => keep(wasRefused || isChanged());

  const fill = (draft) => {
    const typed = JSON.parse(draft);
    for (const field of fields) {
      if (field.name in typed) field[property(field)] = typed[field.name];
    }
    form.dispatchEvent(new Event("input"));
  };

  const bringBack = (draft) => {
    if (performance.getEntriesByType("navigation")[0]?.type === "navigate") {
      offer("You typed something here earlier and did not save it.", "Bring it back", () => fill(draft));
    } else {
      fill(draft);
      offer("This is what you typed here and did not save.", "Discard it", () => fill(asServed));
    }
  };

  const causeIn = async (response) => {
    if (!response) return `The server did not answer, so this may not be saved. ${TRY_AGAIN}`;
    const page = new DOMParser().parseFromString(await response.text().catch(() => ""), "text/html");
    const words = page.querySelector(".not-saved .errornote")?.textContent;
    return words ?? `The server answered with error ${response.status}, so this may not be saved. ${TRY_AGAIN}`;
  };

  // Sent from here, a save that fails leaves the form on the screen.
  const save = async (button) => {
    const body = new URLSearchParams(new FormData(form));
    if (button?.name) body.set(button.name, button.value);
    const headers = { "X-Save-In-Place": "1" };
    const options = { method: "POST", body, headers, signal: AbortSignal.timeout(PATIENCE) };
    form.inert = true; // Anything typed now would not be part of the save.
    const response = await fetch(form.action, options).catch(() => null);
    form.inert = false;
    if (response?.status === 204) {
      stage = "saved";
      keep(false);
      location.assign(response.headers.get("Location"));
    } else if (ANSWERED_WITH_A_PAGE.includes(response?.status)) {
      stage = "sent";
      form.requestSubmit(button);
    } else {
      stage = "typing";
      say(await causeIn(response), "errornote");
    }
  };

  form.addEventListener("input", () => {
    if (stage === "sent") stage = "typing";
    clearTimeout(timer);
    timer = setTimeout(keepTyped, 400);
  });

  form.addEventListener("submit", (event) => {
    // Signing in changes the form's token, so that form is sent only once.
    if (form.elements.password) {
      stage = "sent";
      keep(false);
    }
    if (stage === "sent") return;
    event.preventDefault();
    if (stage !== "typing") return;
    stage = "sending";
    keepTyped();
    save(event.submitter);
  });

  addEventListener("beforeunload", (event) => {
    if (stage === "sent" || stage === "saved") return;
    if (wasRefused || isChanged()) event.preventDefault();
  });

  // A phone may close a hidden tab without a word.
  document.addEventListener("visibilitychange", () => timer && keepTyped());

  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    if (stage === "saved") location.reload();
    else stage = "typing";
  });

  const draft = withStorage((storage) => storage.getItem(key));
  if (wasRefused) {
    keepTyped();
    // Back to the answer to a post gives the browser's error page. Made a plain visit, it gives the
    // form and the draft. That needs a form which can be opened again, and room for the draft.
    const opensAgain = !document.querySelector(".not-saved") && !values().opened?.startsWith("gone:");
    if (opensAgain && withStorage((storage) => storage.getItem(key))) history.replaceState(null, "");
  } else if (draft && draft !== asServed) {
    bringBack(draft);
  }
})();
