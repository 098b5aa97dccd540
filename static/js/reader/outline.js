// The edition's headings as a tree, with the section being read marked.

import { positionOf } from "./sheets.js";

const SHOWN_AT_PIXELS = 16;
const LINE_PIXELS = 24;
const FEW_HEADINGS = 40; // So few are all unfolded at the start.
const FOLLOW_MS = 120;

export class Outline {
  #headings = [];
  #loading;
  #following;

  constructor(reader) {
    this.reader = reader;
    this.panel = reader.panel("outline");
    for (const type of ["scroll", "filled"]) {
      reader.view.addEventListener(type, () => {
        clearTimeout(this.#following);
        this.#following = setTimeout(() => this.#follow(), FOLLOW_MS);
      });
    }
  }

  async load() {
    await (this.#loading ??= this.#build());
    this.#follow();
  }

  async #build() {
    const answer = await this.reader.server.json("outline");
    if (!answer) return (this.#loading = null);
    this.#headings = answer.headings;
    const root = { depth: 0, list: document.createElement("ul") };
    const unfolded = this.#headings.length <= FEW_HEADINGS;
    let above = root;
    for (const heading of this.#headings) {
      while (above.depth >= heading.depth) above = above.parent;
      heading.parent = above;
      heading.item = this.#item(heading);
      (above.list ?? this.#branch(above, unfolded)).append(heading.item);
      above = heading;
    }
    const none = Object.assign(document.createElement("p"), {
      className: "side-note",
      textContent: "No headings were found, so this edition is one section.",
    });
    this.panel.replaceChildren(this.#headings.length ? root.list : none);
  }

  #item(heading) {
    const { server, sheets, layout } = this.reader;
    const item = document.createElement("li");
    heading.link = item.appendChild(document.createElement("a"));
    heading.link.href = server.url("", { start: heading.start, end: heading.start + 1 });
    heading.link.append(heading.title, document.createElement("span"));
    heading.link.lastChild.textContent = layout.labels[heading.sheet - 1] ?? "";
    heading.link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      sheets.show(heading, SHOWN_AT_PIXELS);
    });
    return item;
  }

  #branch(heading, unfolded) {
    const list = (heading.list = document.createElement("ul"));
    const button = Object.assign(document.createElement("button"), {
      type: "button",
      ariaLabel: `Sections under ${heading.title}`,
    });
    heading.unfold = (open) => {
      button.ariaExpanded = open;
      list.hidden = !open;
    };
    heading.unfold(unfolded);
    button.addEventListener("click", () => heading.unfold(list.hidden));
    heading.item.prepend(button);
    heading.item.append(list);
    return list;
  }

  /** Marks the section at the top of the view, unfolding the headings that it stands under. */
  #follow() {
    const word = !this.panel.hidden && this.reader.sheets.firstWordInView();
    if (!word) return;
    const position = positionOf(word);
    const heading = this.#headings.findLast(({ start }) => start <= position);
    if (heading?.link.ariaCurrent) return;
    this.panel.querySelector("[aria-current]")?.removeAttribute("aria-current");
    if (!heading) return;
    heading.link.ariaCurrent = "location";
    for (let above = heading.parent; above.unfold; above = above.parent) above.unfold(true);
    const side = this.panel.parentElement;
    const below = heading.link.getBoundingClientRect().top - side.getBoundingClientRect().top;
    if (below < 0 || below > side.clientHeight - LINE_PIXELS) side.scrollTop += below - side.clientHeight / 3;
  }
}
