// The printed and the PDF number of the page being read. Typing either goes to that page.

const ADDRESS_MS = 400;

const plain = (label) => label.toLowerCase().replace(/^p\.\s*|\s/g, "").replace(/\p{Pd}/gu, "-");

export class Pager {
  #page = null;
  #addressing;

  constructor(reader) {
    this.reader = reader;
    this.printed = reader.querySelector("[data-printed]");
    this.pdf = reader.querySelector("[data-pdf-page]");
    this.#listen(this.printed, (typed) => this.#pageLabelled(typed), "No page bears that number.");
    this.#listen(this.pdf, Number, `Give a number from 1 to ${reader.layout.sheets}.`);
    for (const type of ["scroll", "filled"]) reader.view.addEventListener(type, () => this.#follow());
    this.#follow();
  }

  #listen(input, pageOf, complaint) {
    input?.addEventListener("focus", () => input.select());
    input?.addEventListener("input", () => input.setCustomValidity(""));
    input?.addEventListener("blur", () => {
      input.setCustomValidity("");
      this.#showNumbers();
    });
    input?.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      event.preventDefault();
      if (event.key === "Enter") {
        const page = pageOf(input.value);
        if (!this.reader.sheets.all[page - 1]) {
          input.setCustomValidity(complaint);
          return input.reportValidity();
        }
        this.reader.sheets.showSheet(page);
      }
      this.reader.focusPage();
    });
  }

  /** Numbering may start again in each part, so the search begins after the page being read. */
  #pageLabelled(typed) {
    const labels = this.reader.layout.labels.map(plain);
    const wanted = plain(typed);
    return wanted && (labels.indexOf(wanted, this.#page) + 1 || labels.indexOf(wanted) + 1);
  }

  #follow() {
    const { view, sheets, alone } = this.reader;
    const atEnd = view.scrollTop > 0 && view.scrollTop + view.clientHeight >= view.scrollHeight - 1;
    const page = atEnd ? sheets.all.length : Number(sheets.at().dataset.sheet);
    if (page === this.#page) return;
    const opening = this.#page === null;
    this.#page = page;
    this.#showNumbers();
    clearTimeout(this.#addressing);
    if (alone && !opening) this.#addressing = setTimeout(() => this.#keepInAddress(), ADDRESS_MS);
  }

  #showNumbers() {
    const show = (input, value) => input && input !== document.activeElement && (input.value = value);
    show(this.pdf, this.#page);
    show(this.printed, this.reader.layout.labels[this.#page - 1]);
  }

  /** So that Back, Reload and a bookmark return to this page. */
  #keepInAddress() {
    const url = new URL(location.href);
    if (this.#page === this.reader.layout.target?.sheet) url.searchParams.delete("pdf_page");
    else url.searchParams.set("pdf_page", this.#page);
    history.replaceState(history.state, "", url);
  }
}
