// Sends files a few at a time, tries again when the connection drops, and follows their analysis.
import { element } from "./actions.js";

const AT_ONCE = 3;
const RETRY_MS = [1000, 4000, 15000];
const POLL_MS = 1000;
const WORDS = {
  waiting: "Waiting",
  sending: "Sending",
  pending: "Fondly is looking at it",
  done: "Added",
  duplicate: "Already here",
  skipped: "Skipped",
  failed: "Can't be used",
  unsent: "Not sent",
};

const byId = (id) => document.getElementById(id);
const batch = [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, "0")).join("");
const uploads = [];
const inState = (...states) => uploads.filter((upload) => states.includes(upload.state));

function add(files) {
  for (const file of files) {
    const words = element("small");
    const bar = element("progress", { max: file.size || 1, value: 0, ariaLabel: file.name });
    const row = element("li", {}, element("span", { className: "grow" }, file.name, words), bar);
    const upload = { file, words, bar, row, tries: 0, keepPrivate: byId("private").checked };
    uploads.push(upload);
    byId("queue").append(row);
    setState(upload, "waiting");
  }
  byId("progress").hidden = !uploads.length;
  carryOn();
}

function setState(upload, state, reason) {
  upload.state = state;
  upload.words.textContent = reason ? `${WORDS[state]}: ${reason}` : WORDS[state];
  upload.words.className = ["failed", "unsent"].includes(state) ? "fault" : "";
  upload.bar.hidden = state !== "sending";
}

function carryOn() {
  inState("waiting").slice(0, AT_ONCE - inState("sending").length).forEach(send);
  const open = inState("waiting", "sending", "pending").length;
  const tally = ["done", "duplicate", "skipped", "failed", "unsent"]
    .filter((state) => inState(state).length)
    .map((state) => `${inState(state).length} ${WORDS[state].toLowerCase()}`);
  const sent = uploads.length - inState("waiting", "sending", "unsent").length;
  const summary = open ? `${sent} of ${uploads.length} sent, ${uploads.length - open} ready` : `Finished: ${tally.join(", ")}`;
  if (byId("summary").textContent !== summary) byId("summary").textContent = summary;
  byId("overall").value = (sent + uploads.length - open) / (2 * uploads.length || 1);
  byId("retry").hidden = !inState("unsent").length;
  byId("finished").hidden = open > 0 || !inState("done", "duplicate").length;
}

function send(upload) {
  const { file, keepPrivate } = upload;
  const query = { name: file.name, modified: Math.max(0, file.lastModified / 1000), batch, private: keepPrivate };
  const request = new XMLHttpRequest(); // fetch reports no progress
  request.open("POST", `/api/uploads?${new URLSearchParams(query)}`);
  request.setRequestHeader("content-type", "application/octet-stream");
  request.responseType = "json";
  request.upload.onprogress = (event) => (upload.bar.value = event.loaded);
  request.onloadend = () => {
    const passing = [0, 502, 503, 504].includes(request.status);
    if (request.status === 202) {
      upload.ids = request.response.files;
      setState(upload, upload.ids.length ? "pending" : "skipped");
    } else if (passing && upload.tries < RETRY_MS.length) {
      setTimeout(send, RETRY_MS[upload.tries++], upload);
    } else {
      setState(upload, "unsent", request.response?.detail ?? (passing ? "Fondly can't be reached." : request.statusText));
    }
    carryOn();
  };
  setState(upload, "sending");
  request.send(file);
}

// An archive is many files: it is done when all are, and shows the best that came of them.
function settle(upload, arrivals) {
  if (arrivals.some((arrival) => arrival?.status === "pending")) return;
  const order = ["done", "duplicate", "failed", "skipped"];
  const [best] = arrivals.filter(Boolean).sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status));
  setState(upload, best?.status ?? "duplicate", best?.reason);
  if (best?.media_id && best.status !== "failed") {
    const picture = element("img", { src: `/files/${best.media_id}/small.jpg`, alt: "", loading: "lazy" });
    picture.onerror = () => picture.remove(); // a video has none
    upload.row.prepend(picture);
  }
}

async function follow() {
  const pending = inState("pending");
  const answer = pending.length && (await fetch(`/api/uploads/${batch}`).then((r) => r.json()).catch(() => null));
  if (answer?.files && byId("queue")) {
    const arrivals = new Map(answer.files.map((arrival) => [arrival.id, arrival]));
    for (const upload of pending) settle(upload, upload.ids.map((id) => arrivals.get(id)));
    carryOn();
  }
  setTimeout(follow, POLL_MS);
}

byId("files").onchange = ({ target }) => {
  add([...target.files]);
  target.value = "";
};
byId("retry").onclick = () => {
  for (const upload of inState("unsent")) setState(Object.assign(upload, { tries: 0 }), "waiting");
  carryOn();
};
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    event.preventDefault();
    byId("drop").classList.toggle("over", type === "dragover");
    if (type === "drop") add([...event.dataTransfer.files]);
  });
}
addEventListener("beforeunload", (event) => inState("waiting", "sending").length && event.preventDefault());
follow();
