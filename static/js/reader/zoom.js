// The size of the pages. The stylesheet sizes them; this keeps the reader's place meanwhile.

const PIXELS_PER_POINT = 96 / 72;
const WHEEL_STEP = 60; // A notch of a wheel is about 100, and a pinch comes in ones and twos.

export class Zoom {
  #place = null;
  #size = "";
  #wheeled = 0;

  constructor(reader) {
    const { view, signal } = (this.reader = reader);
    this.select = reader.querySelector("[data-zoom]");
    this.setting = reader.alone ? "reader zoom" : "pane zoom";
    this.select.value = localStorage.getItem(this.setting);
    this.#zoom(this.select.value || "auto");

    this.select.addEventListener("change", () => this.#zoom(this.select.value));
    for (const button of reader.querySelectorAll("[data-zoom-step]")) {
      button.addEventListener("click", () => this.#step(Number(button.dataset.zoomStep)));
    }
    view.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    // A change of size scrolls too, before it is reported. That is no move of the reader's.
    view.addEventListener("scroll", () => this.#size === this.#sizeNow() && this.#remember());
    const resizes = new ResizeObserver(() => this.#restore());
    resizes.observe(view);
    signal.addEventListener("abort", () => resizes.disconnect());
  }

  #zoom(value) {
    const { view } = this.reader;
    if (this.#size) this.#remember();
    this.select.value = value;
    localStorage.setItem(this.setting, value);
    view.dataset.fit = Number(value) ? "none" : value;
    view.style.setProperty("--scale", (Number(value) || 1) * PIXELS_PER_POINT);
    if (this.#size) this.#restore();
  }

  #step(direction) {
    const { sheets, layout } = this.reader;
    const sheet = sheets.at();
    const now = sheet.clientWidth / layout.sizes[sheet.dataset.sheet - 1][0] / PIXELS_PER_POINT;
    const steps = [...this.select.options].map(({ value }) => value).filter(Number);
    const next = direction > 0 ? steps.find((step) => step > now * 1.02) : steps.findLast((step) => step < now / 1.02);
    if (next) this.#zoom(next);
  }

  #wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    this.#wheeled -= event.deltaY;
    if (Math.abs(this.#wheeled) < WHEEL_STEP) return;
    this.#step(Math.sign(this.#wheeled));
    this.#wheeled = 0;
  }

  #sizeNow() {
    const { view } = this.reader;
    return `${view.clientWidth} ${view.scrollHeight}`;
  }

  /** The place is the point a third of the way down the view, where passages are shown. */
  #remember() {
    const { view, sheets } = this.reader;
    const [sheet, offset] = [sheets.at(), view.scrollTop && view.clientHeight / 3];
    this.#place = { sheet, offset, share: (view.scrollTop + offset - sheet.offsetTop) / sheet.offsetHeight };
  }

  #restore() {
    const { view, sheets } = this.reader;
    if (this.#place) {
      const { sheet, offset, share } = this.#place;
      view.scrollTop = sheet.offsetTop + share * sheet.offsetHeight - offset;
    }
    view.scrollLeft = (view.scrollWidth - view.clientWidth) / 2;
    this.#size = this.#sizeNow();
    this.#remember();
    sheets.refresh();
  }
}
