// Shows an upload's progress, and then that the file is being read.

const MEGABYTE = 1024 * 1024;

function show(form, status, share) {
  const bar = form.querySelector("progress");
  bar.hidden = !status;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
  const line = form.querySelector("[role=status]");
  if (line.textContent !== status) line.textContent = status;
}

// A file that is too large is refused before it has been sent.
document.addEventListener("change", ({ target }) => {
  const largest = target.dataset.largestMb;
  if (!largest) return;
  const tooLarge = target.files[0]?.size > largest * MEGABYTE;
  target.setCustomValidity(tooLarge ? `This file is larger than the limit of ${largest} MB.` : "");
  if (tooLarge) target.reportValidity();
});

document.addEventListener("htmx:beforeSend", ({ target: form, detail: { xhr } }) => {
  const { name } = form.elements.file.files[0];
  show(form, `Sending ${name}…`, 0);
  xhr.upload.addEventListener("progress", ({ loaded, total }) => show(form, `Sending ${name}…`, loaded / total));
  xhr.upload.addEventListener("load", () => show(form, `${name} is being read…`));
  xhr.addEventListener("loadend", () => xhr.getResponseHeader("HX-Redirect") || show(form, ""));
});
