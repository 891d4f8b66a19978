// Sends any form or button with `data-api="METHOD /path"` as JSON, then shows the page afresh.
//   data-body     JSON to send besides the fields     data-confirm  a question to ask first
//   data-then     the page to show next               data-done     what to say afterwards
//   data-undo     the call that takes it back         data-secret   words over a secret, shown once
//   data-focus    the id to focus afterwards

const TOAST_MS = 8000;
const WATCH_MS = 3000;
let toastTimer;
let newestRefresh = 0;

export const element = (tag, properties = {}, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

export function toast(words, undo) {
  const line = element("p", {}, words, ...(undo ? [element("button", { onclick: undo }, "Undo")] : []));
  document.getElementById("toast").replaceChildren(line);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => line.remove(), TOAST_MS);
}

async function call(api, body) {
  const [method, url] = api.split(" ");
  const json = { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const answer = await fetch(url, { method, ...(body instanceof FormData ? { body } : json) }).catch(() => {
    throw new Error("Fondly can't be reached. Check your connection, and try again.");
  });
  const result = await answer.json().catch(() => ({}));
  if (!answer.ok) throw new Error(result.detail ?? `That didn't work (${answer.status}).`);
  return result;
}

// A name that ends in [] or [n] adds to a list, and an empty field is null.
function fields(form, submitter) {
  const body = {};
  const pressed = submitter?.name ? [[submitter.name, submitter.value]] : [];
  for (const [field, value] of [...new FormData(form), ...pressed]) {
    const [name, inList] = field.split("[");
    if (inList) (body[name] ??= []).push(value);
    else if (form.elements[name].matches?.("[data-lines]")) body[name] = value.split(/\r?\n/).filter(Boolean);
    else body[name] = value === "" ? null : value;
  }
  return body;
}

// Where parts are marked `data-live`, only they are replaced, so that a video or an upload goes on.
async function refresh(url = location.href, focus = document.activeElement.id) {
  const mine = ++newestRefresh;
  const answer = await fetch(url, { headers: { accept: "text/html" } });
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
  if (mine !== newestRefresh) return;
  const moved = new URL(url, location).href !== location.href || answer.redirected;
  const live = [...document.querySelectorAll("[data-live]")];
  const parts = !moved && live.length && answer.ok ? live : [document.querySelector("main")];
  const open = [...document.querySelectorAll("details[id][open]")];
  for (const part of parts) {
    const renewed = fresh.getElementById(part.id);
    if (!renewed.isEqualNode(part)) part.replaceWith(renewed); // or a screen reader would lose its place
  }
  for (const { id } of open) document.getElementById(id)?.setAttribute("open", "");
  document.title = fresh.title;
  if (moved) {
    history.replaceState(null, "", answer.url);
    scrollTo(0, 0);
  }
  if (document.activeElement === document.body) {
    document.getElementById((!moved && focus) || "main")?.focus({ preventScroll: true });
  }
}

async function send(form, button) {
  const wish = { ...form?.dataset, ...button?.dataset };
  if (button?.hasAttribute("aria-busy") || (wish.confirm && !confirm(wish.confirm))) return;
  const withFiles = form?.enctype === "multipart/form-data";
  const body = withFiles ? new FormData(form) : { ...JSON.parse(wish.body ?? "{}"), ...(form && fields(form, button)) };
  const from = location.href;
  const undo = () =>
    call(wish.undo, wish.undoBody ? JSON.parse(wish.undoBody) : body).then(
      () => location.assign(from),
      (error) => toast(error.message),
    );
  button?.setAttribute("aria-busy", "true");
  try {
    const result = await call(wish.api, body);
    if (wish.secret) showSecret(wish.secret, result.secret);
    form?.closest("dialog")?.close();
    await refresh(wish.then, wish.focus);
    if (wish.done) toast([wish.done, ...(result.remarks ?? [])].join(". "), wish.undo && undo);
  } catch (error) {
    // A dialog covers the toast, and keeps what was typed.
    const dialog = (form ?? button).closest("dialog[open]");
    dialog?.querySelector(".fault")?.remove();
    dialog?.querySelector("form").prepend(element("p", { className: "fault", role: "alert" }, error.message));
    if (!dialog) toast(error.message);
  } finally {
    button?.removeAttribute("aria-busy");
  }
}

function showSecret(words, secret) {
  const dialog = document.getElementById("secret");
  dialog.querySelector("p").textContent = words;
  dialog.querySelector("input").value = secret;
  dialog.querySelector("#copy").textContent = "Copy";
  dialog.showModal();
}

addEventListener("submit", (event) => {
  const form = event.target;
  if ("download" in form.dataset) {
    form.addEventListener("formdata", ({ formData }) => formData.get("person") || formData.delete("person"));
    toast("Fondly is preparing your export. The download starts when it is ready.");
  } else if (form.dataset.api) {
    event.preventDefault();
    send(form, event.submitter);
  }
});

addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  if (button.dataset.api && (!button.form || button.type === "button")) send(null, button);
  if (button.dataset.open) document.getElementById(button.dataset.open).showModal();
  if ("close" in button.dataset) button.closest("dialog").close();
  if (button.id === "copy") {
    button.form.querySelector("input").select();
    // The clipboard API is missing over plain HTTP, as on a home network.
    if (document.execCommand("copy")) button.textContent = "Copied";
  }
});

// While work is going on, the page follows it, unless someone is busy in it.
setInterval(() => {
  const busy = document.querySelector("dialog[open], [aria-busy], :is(input, textarea, select, a):focus-visible");
  if (document.querySelector("[data-watch]") && !document.hidden && !busy) refresh().catch(() => {});
}, WATCH_MS);

// A page that the back button brings out of memory may show what has been hidden since.
addEventListener("pageshow", (event) => event.persisted && location.reload());
