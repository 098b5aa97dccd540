// Search within the edition: the list of hits, their marks on the page, and stepping through them.

import { placeOf } from "./server.js";

const TYPING_MS = 200;

export class Finder {
  #entries = [];
  #current = -1;
  #query = "";
  #typing;

  constructor(reader) {
    this.reader = reader;
    this.input = reader.querySelector("[data-find]");
    this.tally = reader.querySelector("[data-tally]");
    this.buttons = reader.querySelectorAll("[data-hit]");
    this.panel = reader.panel("hits");

    this.input.addEventListener("input", () => {
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => this.search(), TYPING_MS);
    });
    this.input.addEventListener("focus", () => this.input.select());
    this.input.addEventListener("keydown", (event) => this.#typed(event));
    for (const button of this.buttons) {
      button.addEventListener("click", () => this.#go(this.#current + Number(button.dataset.hit)));
    }
    this.panel.addEventListener("click", (event) => {
      const entry = event.target.closest("a[data-sheet]");
      if (!entry || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.#go(this.#entries.indexOf(entry));
    });
    // The browser's own search would see only the pages near the window.
    (reader.alone ? document : reader).addEventListener("keydown", (event) => {
      if (event.key !== "f" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.input.focus();
    }, { signal: reader.signal });
  }

  async search({ move = true } = {}) {
    const { server, sheets, layout } = this.reader;
    const q = this.input.value.trim();
    if (q === this.#query) return;
    this.#query = q;
    const list = q && (await server.fragment("hits", { q }));
    if (q !== this.#query) return;

    this.panel.replaceChildren(list || "");
    if (list) this.reader.showPanel("hits");
    else if (!this.panel.hidden) this.reader.showPanel(null);
    if (!list) this.#query = ""; // After a failure, Enter asks again.
    this.#entries = [...this.panel.querySelectorAll("a[data-sheet]")];
    const hits = this.#entries.map(placeOf);
    sheets.mark("hit", hits);
    sheets.mark("current", []);
    for (const button of this.buttons) button.hidden = !hits.length;
    this.tally.textContent = list ? "No hits" : "";

    const here = Number(sheets.at()?.dataset.sheet);
    const onward = (hit) => (move || !layout.target ? hit.sheet >= here : hit.start >= layout.target.start);
    this.#go(Math.max(hits.findIndex(onward), 0), move);
  }

  #go(index, move = true) {
    const count = this.#entries.length;
    if (!count) return;
    this.#entries[this.#current]?.removeAttribute("aria-current");
    this.#current = (index + count) % count;
    const entry = this.#entries[this.#current];
    entry.ariaCurrent = "true";
    entry.scrollIntoView({ block: "nearest" });
    this.tally.textContent = `${this.#current + 1} of ${count}${entry.closest("ol").dataset.more}`;
    this.reader.sheets.mark("current", [placeOf(entry)]);
    if (!move) return;
    this.reader.selection.clear();
    this.reader.sheets.show(placeOf(entry));
  }

  #typed(event) {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    if (event.key === "Escape") this.reader.focusPage();
    else if (this.input.value.trim() !== this.#query) this.search();
    else {
      this.reader.showPanel(this.#query ? "hits" : null);
      this.#go(this.#current + (event.shiftKey ? -1 : 1));
    }
  }
}
