// The editor: takes selections from the Reader, and keeps unsaved work in the browser.
// The form holds all of the work, so keeping it is storing the form, and the server draws it again.

const form = document.getElementById("editor");
const picker = document.getElementById("edition");
const state = document.getElementById("save-state");
const LISTS = ["citations", "triggers", "edges"];

const contents = () => JSON.stringify([...new FormData(form)].filter(([name]) => name !== "edition"));

// The same work is found again from another place in a queue, or under another filter.
function storageKey() {
  const address = new URL(location);
  address.searchParams.delete("next");
  return `unsaved ${document.body.dataset.account} ${address.pathname}${address.search}`;
}

let key = storageKey();
let saved = contents();

function noteEdit() {
  const unsaved = contents() !== saved;
  if (unsaved) localStorage.setItem(key, contents());
  else localStorage.removeItem(key);
  if (unsaved) state.textContent = "Not saved yet";
  htmx.trigger(form, "edited");
}

function recover(kept) {
  const values = new FormData();
  for (const [name, value] of JSON.parse(kept)) values.append(name, value);
  // Not sent from the form, whose present values would be mixed in.
  htmx.ajax("post", form.dataset.recoverUrl, { source: document.body, target: "#fields", values });
}

// A save is answered with new fields, which must not wipe out what was typed while it was under way.
const typedSinceSent = new Map();

function retype() {
  for (const [name, old] of typedSinceSent) {
    const field = form.elements[name];
    field.value = old.value;
    if (old.selectionStart != null) field.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
}

form.addEventListener("input", ({ target }) => {
  typedSinceSent.set(target.name, target);
  noteEdit();
});

form.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (detail.target.id === "fields") typedSinceSent.clear();
});

form.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target.id !== "fields") return;
  if (detail.xhr.getResponseHeader("HX-Trigger")?.includes("saved")) {
    key = storageKey();
    saved = contents();
    state.textContent = "Saved";
  }
  retype();
});

form.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id === "audit") {
    const proposed = target.querySelector("[data-proposed-id]")?.dataset.proposedId;
    form.elements.context_id.placeholder = proposed || "Automatic";
  } else if (["fields", ...LISTS].includes(target.id)) {
    noteEdit();
  }
});

form.addEventListener("saved", () => localStorage.removeItem(key));

// Back must lead to the item that was submitted, not to a filled form that would write it again.
// htmx ignores the new address when it is also told to leave.
form.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  const address = xhr.getResponseHeader("HX-Replace-Url");
  if (address && xhr.getResponseHeader("HX-Redirect")) history.replaceState(null, "", address);
});

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

form.addEventListener("judged", () => {
  form.elements.confidence.value = "expert_judgment";
});

form.addEventListener("click", ({ target }) => {
  const shown = target.closest("[data-shows]");
  if (shown) picker.value = shown.dataset.shows;
  if (target.closest("[data-discards]")) {
    localStorage.removeItem(key);
    location.reload();
  }
});

// Enter in a search box picks what it found, and in any other box does not save by accident.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.ctrlKey || event.metaKey || !event.target.matches("input")) return;
  event.preventDefault();
  document.getElementById(event.target.dataset.enter)?.click();
});

picker?.addEventListener("change", () => {
  htmx.ajax("get", picker.selectedOptions[0].dataset.url, "#source");
});

document.addEventListener("cite", async ({ detail }) => {
  const values = { add: JSON.stringify(detail) };
  await htmx.ajax("post", form.dataset.citeUrl, { source: form, target: "#citations", swap: "outerHTML", values });
  [...form.querySelectorAll(".citation-card")].at(-1).scrollIntoView({ block: "nearest" });
});

const kept = localStorage.getItem(key);
if (kept) recover(kept);
else form.elements[form.elements.category.value ? "context_text" : "category"].focus();
