// A comment that is being typed outlasts a reload, and leaves its box only once the server has it.

const commentBox = () => document.getElementById("comment-box");
const draftName = () => `draft ${commentBox().form.getAttribute("hx-post")}`;
const keepDraft = () => thisTab.set(draftName(), commentBox().value || null);
let sentComment = "";

document.addEventListener("input", ({ target }) => {
  if (target === commentBox()) keepDraft();
});

// On loading, and when news brings the result of a board that has just ended.
document.addEventListener("htmx:load", () => {
  const box = commentBox();
  if (box && !box.value) box.value = thisTab.get(draftName()) ?? "";
});

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (detail.elt === commentBox()?.form) sentComment = commentBox().value;
});

// The player may have typed on meanwhile.
document.addEventListener("commented", () => {
  const box = commentBox();
  if (box.value.startsWith(sentComment)) box.value = box.value.slice(sentComment.length).trimStart();
  keepDraft();
});
