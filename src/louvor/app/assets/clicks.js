// Gradio runs this once for the repertoire's table. A click on a row or button sends its two data attributes.
element.addEventListener("click", (event) => {
  const target = event.target.closest("[data-action]");
  if (!target) return;
  trigger("select", { index: target.dataset.action, value: target.dataset.value });
  if (target.dataset.action === "page") element.scrollIntoView();
});
