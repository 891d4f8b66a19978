// The full-screen viewer: a page's pictures as a story, or one moment's clip.
import { element, toast } from "./actions.js";

const SLIDE_MS = 4500;
const story = document.getElementById("story");
const slides = story.querySelector(".slides");
const steps = story.querySelector(".steps");
let timer;

const current = () => Math.round(slides.scrollLeft / slides.clientWidth);
const go = (index, behavior) => slides.scrollTo({ left: index * slides.clientWidth, behavior });
const stop = () => clearInterval(timer);

function markSteps() {
  [...steps.children].forEach((step, index) => step.classList.toggle("seen", index <= current()));
  const [previous, next] = story.querySelectorAll("[data-step]");
  previous.hidden = current() === 0;
  next.hidden = current() === steps.children.length - 1;
}

function slideOf(link) {
  const { src, alt } = link.querySelector("img");
  const caption = link.closest("figure")?.querySelector(".caption")?.cloneNode(true) ?? "";
  const glow = element("img", { loading: "lazy", src, alt: "", className: "glow" });
  return element("div", {}, glow, element("img", { loading: "lazy", src: link.href, alt }), caption);
}

function open(contents, index) {
  slides.replaceChildren(...contents);
  steps.replaceChildren(...contents.map(() => element("i")));
  story.showModal();
  go(index, "auto");
  markSteps();
}

function playClip(src) {
  const video = element("video", { src, controls: true, autoplay: true, loop: true, playsInline: true });
  video.onerror = () => {
    story.close();
    toast("This moment's video can't be played just now.");
  };
  open([element("div", {}, video)], 0);
}

addEventListener("click", (event) => {
  const pressed = event.target.closest("[data-slide], [data-play], [data-clip], [data-step]");
  if (!pressed || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  const { dataset } = pressed;
  if (dataset.step) return go(current() + Number(dataset.step), "smooth");
  if (dataset.clip) return playClip(dataset.clip);
  const links = [...(pressed.closest("fieldset") ?? document).querySelectorAll("[data-slide]")];
  open(links.map(slideOf), Math.max(0, links.indexOf(pressed)));
  if ("play" in dataset) timer = setInterval(() => go(current() + 1, "smooth"), SLIDE_MS);
});

story.addEventListener("keydown", (event) => {
  stop();
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && !slides.querySelector("video")) {
    event.preventDefault();
    go(current() + step, "auto");
  }
});
story.addEventListener("pointerdown", stop);
story.addEventListener("close", () => {
  stop();
  slides.replaceChildren();
});
slides.addEventListener("scroll", markSteps);
