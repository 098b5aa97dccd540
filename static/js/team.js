// Copies an invitation link. The clipboard is offered only over HTTPS and on this computer.

const link = document.getElementById("link");

document.getElementById("copy").addEventListener("click", async () => {
  link.select();
  let outcome = "Copied.";
  try {
    await navigator.clipboard.writeText(link.value);
  } catch {
    outcome = "Selected: press Ctrl+C to copy it.";
  }
  document.getElementById("copied").textContent = outcome;
});
