// Gradio runs this once, with the component as `element` and its Python functions on `server`.
// A button's data attributes are its request, and its data-key is its shortcut.

const PAUSE = 600; // milliseconds in which a new song takes no answer, so that a double press can't label it
const desk = element.querySelector(".desk");
const find = (selector) => desk.querySelector(selector);
let waiting = false;

async function ask(request) {
  waiting = true;
  desk.setAttribute("aria-busy", "true");
  const html = await server.respond(request); // undefined if it failed
  const before = find(".view")?.dataset;
  if (html) show(html, before);
  else if (before) find(".notice").textContent = before.failed;

  const answerable = html && find("[data-action]") && find(".view").dataset.song !== before?.song;
  setTimeout(() => {
    waiting = false;
    desk.setAttribute("aria-busy", "false");
  }, answerable ? PAUSE : 0);
}

function show(html, before) {
  const comment = find("#comment")?.value;
  const reading = find("details")?.open;
  desk.innerHTML = html;
  const view = find(".view");
  const { stage, name, song } = view.dataset;
  sessionStorage.setItem("louvor-annotate", JSON.stringify({ stage, name, lang: view.lang }));
  if (stage === before?.stage) find("details").open = reading;
  if (song !== before?.song) window.scrollTo(0, 0);
  else if (comment && find("#comment")) find("#comment").value = comment;
  find("#name")?.focus();
}

desk.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button || waiting) return;
  const view = find(".view");
  const { key, label, ...asked } = button.dataset;
  ask({
    stage: view.dataset.stage,
    song: view.dataset.song,
    lang: view.lang,
    name: find("#name")?.value ?? view.dataset.name,
    comment: find("#comment")?.value ?? "",
    label: label === undefined ? null : Number(label),
    ...asked,
  });
});

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  const { target } = event;
  const enter = event.key === "Enter";
  if (event.key === "Escape") return target.blur();
  if (target.matches("textarea") || target.matches(enter ? "button, summary, a" : "input")) return;
  const key = enter ? event.key : event.key.toLowerCase();
  const control = find(`[data-key="${CSS.escape(key)}"]`);
  if (!control) return;
  event.preventDefault();
  control.click();
});

ask(JSON.parse(sessionStorage.getItem("louvor-annotate") ?? "{}"));
