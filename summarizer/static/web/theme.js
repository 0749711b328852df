// Not deferred, so that the chosen theme is there before the first paint.
// The admin site keeps its choice under the same key, so the two agree.
document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "auto";

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-theme-switch]")) return;
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (dataset.theme === "auto" ? system : dataset.theme) === "dark" ? "light" : "dark";
  dataset.theme = next === system ? "auto" : next;
  localStorage.setItem("theme", dataset.theme);
});
