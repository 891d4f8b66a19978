// The video page. It plays the original if the browser can, and otherwise parts converted on demand.
import { toast } from "./actions.js";

const video = document.getElementById("player");
const playhead = document.getElementById("playhead");
const now = document.getElementById("now");
const partSeconds = Number(video.dataset.partSeconds);
const length = Number(playhead.max);
let part = null; // while the original plays

const partUrl = (number) => `${video.dataset.parts}${number}.mp4`;
const show = (seconds) => (now.value = playhead.value = seconds);

function seek(seconds, play = !video.paused) {
  show(seconds);
  const wanted = Math.min(Math.floor(seconds / partSeconds), Math.ceil(length / partSeconds) - 1);
  if (part !== null && part !== wanted) {
    part = wanted;
    video.src = partUrl(part);
  }
  video.currentTime = seconds - (part ?? 0) * partSeconds;
  if (play) video.play().catch(() => {});
}

function useParts() {
  if (part !== null) return toast("This video can't be played just now.");
  part = -1;
  seek(Number(now.value));
}

// With a picture format that it lacks, a browser may play the sound alone and report no error.
const checkPicture = () => (video.error || (video.readyState && !video.videoWidth)) && useParts();
const hasNext = () => part !== null && (part + 1) * partSeconds < length;

video.addEventListener("error", checkPicture);
video.addEventListener("loadedmetadata", checkPicture);
video.addEventListener("timeupdate", () => video.readyState && show((part ?? 0) * partSeconds + video.currentTime));
video.addEventListener("playing", () => hasNext() && fetch(partUrl(part + 1), { headers: { range: "bytes=0-0" } }));
video.addEventListener("ended", () => hasNext() && seek((part + 1) * partSeconds, true));
playhead.addEventListener("input", () => part === null && seek(Number(playhead.value)));
playhead.addEventListener("change", () => seek(Number(playhead.value)));

addEventListener("click", ({ target }) => {
  const button = target.closest("[data-seek], [data-now]");
  if (button?.dataset.now) button.form.elements[button.dataset.now].value = Number(now.value).toFixed(1);
  if (button?.dataset.seek) {
    seek(Number(button.dataset.seek));
    video.scrollIntoView({ behavior: "smooth", block: "nearest" });
  }
});

if (Number(location.hash.slice(1))) seek(Number(location.hash.slice(1)));
checkPicture();
