// What the Reader asks of the server. A failure is shown to the person, and the answer is null.

import { showFailure } from "../page.js";

export class Server {
  constructor(readerUrl) {
    this.base = new URL(readerUrl, location.href);
  }

  url(path, query = {}) {
    const url = new URL(path && `${path}/`, this.base);
    url.search = new URLSearchParams(query);
    return url;
  }

  async fragment(path, query) {
    const template = document.createElement("template");
    const markup = await this.#text(path, query);
    if (markup === null) return null;
    template.innerHTML = markup;
    return template.content;
  }

  async json(path) {
    return JSON.parse(await this.#text(path));
  }

  async #text(path, query) {
    try {
      // With htmx's header, the server explains a failure in place of redirecting.
      const response = await fetch(this.url(path, query), { headers: { "HX-Request": "true" } });
      if (response.ok) return await response.text();
      const explained = response.headers.get("Content-Type")?.startsWith("text/plain");
      const message = explained ? await response.text() : "This part of the edition could not be loaded.";
      showFailure(message, { signedOut: response.status === 401 });
    } catch {
      showFailure("The server did not answer. Try again in a moment.");
    }
    return null;
  }
}

export function placeOf({ dataset }) {
  return { start: Number(dataset.start), end: Number(dataset.end), sheet: Number(dataset.sheet) };
}
