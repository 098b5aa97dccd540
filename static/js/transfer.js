// A browser sees no change when a corrected file is chosen again, and would send the old one.
document.getElementById("id_file")?.addEventListener("click", ({ target }) => {
  target.value = "";
  document.getElementById("preview").replaceChildren();
});

// In Find pages, words selected in the Reader are confirmed in the place of the proposal.
document.addEventListener("cite", ({ detail }) => {
  const form = document.getElementById("confirm");
  if (!form) return;
  for (const name of ["edition", "start", "end"]) form.elements[name].value = detail[name] ?? "";
  form.requestSubmit();
});
