// A form that is sent while signed out leads to the sign-in page, and from there back to its screen.
// This fills it in again, hidden fields too, so that a colleague's change meanwhile is still noticed.

const KEY = "interrupted form";
const NEVER_KEPT = "[type=password], [type=file], [name=csrfmiddlewaretoken], button, :not([name])";
const account = document.body.dataset.account;
const place = `${account} ${location.pathname}`;
const fieldsOf = (form) => [...form.elements].filter((field) => !field.matches(NEVER_KEPT));
const shapeOf = (form) => fieldsOf(form).map((field) => field.name).join() + form.getAttribute("action");

function refill({ shape, values }) {
  const form = [...document.forms].find((each) => shapeOf(each) === shape);
  if (form) fieldsOf(form).forEach((field, at) => Object.assign(field, values[at]));
}

document.addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (!account || defaultPrevented || form.method !== "post") return;
  const values = fieldsOf(form).map(({ value, checked }) => ({ value, checked }));
  sessionStorage.setItem(KEY, JSON.stringify({ place, shape: shapeOf(form), values }));
});

const sent = JSON.parse(sessionStorage.getItem(KEY));
sessionStorage.removeItem(KEY);
if (sent && !account) sessionStorage.setItem(KEY, JSON.stringify({ ...sent, interrupted: true }));
else if (sent?.interrupted && sent.place === place) refill(sent);
