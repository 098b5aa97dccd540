// Selecting with a mouse. A browser selects by the order of elements and jumps about between
// them; this snaps to the nearest word and follows the reading order, so that what is highlighted
// is what gets cited, across lines, columns and pages.

import { positionOf } from "./sheets.js";

const BODY_WORDS = "[data-word]:not([data-footnote])";
const DRAG_PIXELS = 4;
const EDGE_PIXELS = 24; // Dragging this near the top or bottom scrolls.
const LINE_WEIGHT = 8; // Beside the end of a line, that line is meant rather than a longer one.

export function followPointer(reader) {
  const { view, sheets, selection, signal } = reader;
  let drag = null;

  function nearestWord({ clientX: x, clientY: y }, among = "[data-word]") {
    let [nearest, least] = [null, Infinity];
    for (const word of sheets.at(y).querySelectorAll(among)) {
      const { left, right, top, bottom } = word.getBoundingClientRect();
      const distance = Math.max(left - x, x - right, 0) + LINE_WEIGHT * Math.max(top - y, y - bottom, 0);
      if (distance < least) [nearest, least] = [word, distance];
    }
    return nearest;
  }

  // Footnotes follow their section's last paragraph, so straying into one would select pages unseen.
  function extend() {
    const word = nearestWord(drag.pointer, drag.inFootnote ? "[data-footnote]" : BODY_WORDS);
    if (word) selection.between(drag.anchor, positionOf(word));
  }

  function scrollAtEdges() {
    if (!drag) return;
    const { top, bottom } = view.getBoundingClientRect();
    const y = drag.pointer.clientY;
    const beyond = Math.min(y - top - EDGE_PIXELS, 0) + Math.max(y - bottom + EDGE_PIXELS, 0);
    if (drag.moved && beyond) view.scrollTop += beyond / 2;
    requestAnimationFrame(scrollAtEdges);
  }

  view.addEventListener("mousedown", (event) => {
    if (event.button !== 0 || !event.target.closest(".sheet") || event.target.closest(".notice")) return;
    event.preventDefault();
    reader.focusPage();
    const word = nearestWord(event);
    if (!word) return selection.clear();
    const position = positionOf(word);
    const extending = event.shiftKey && selection.span;
    const anchor = extending ? selection.anchor : position;
    const inFootnote = sheets.wordsAt(anchor).some((each) => "footnote" in each.dataset);
    drag = { anchor, inFootnote, from: event, pointer: event, moved: Boolean(extending) };
    if (extending || event.detail === 2) extend();
    requestAnimationFrame(scrollAtEdges);
  });

  view.addEventListener("scroll", () => drag?.moved && extend());

  document.addEventListener("mousemove", (event) => {
    if (!drag) return;
    drag.pointer = event;
    drag.moved ||= Math.hypot(event.clientX - drag.from.clientX, event.clientY - drag.from.clientY) > DRAG_PIXELS;
    if (drag.moved) extend();
  }, { signal });

  document.addEventListener("mouseup", () => {
    if (!drag) return;
    const { moved, anchor, from } = drag;
    drag = null;
    const cited = from.target.closest(".cited");
    if (moved || from.detail === 2) selection.offer();
    else if (from.detail > 2) selection.chooseSentence({ start: anchor, end: anchor + 1 });
    else if (cited) selection.choose(sheets.citedAt(cited));
    else selection.clear();
  }, { signal });
}
