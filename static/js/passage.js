// Keeps a passage's highlight in view, without scrolling the screen around it.

const ABOVE = 0.35; // The share of the spare height that is left above the highlight.

customElements.define(
  "ppp-passage",
  class extends HTMLElement {
    // A passage in a closed <details> has no size until it is opened.
    #resizes = new ResizeObserver(() => this.#showHighlight());

    connectedCallback() {
      this.#resizes.observe(this);
    }

    disconnectedCallback() {
      this.#resizes.disconnect();
    }

    #showHighlight() {
      const view = this.querySelector(".passage-view");
      const highlight = this.querySelector(".highlight")?.getBoundingClientRect();
      if (!highlight) return;
      const spare = Math.max(view.clientHeight - highlight.height, 0);
      view.scrollTop += highlight.top - view.getBoundingClientRect().top - spare * ABOVE;
    }
  },
);
