// Every page works without this file. It adds the side panel, copying and a few conveniences.
const panel = document.getElementById("panel");
const toast = document.getElementById("toast");
let opener = null;
let toastTimer = null;

function say(text) {
  toast.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), 4000);
}

function setOpener(link) {
  document.querySelector(".inspected")?.classList.remove("inspected");
  link?.closest(".sentences > li, .compared")?.classList.add("inspected");
  opener = link;
}

function closePanel() {
  panel.hidden = true;
  opener?.focus();
  setOpener(null);
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (menu === except) continue;
    menu.open = false;
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
  }
}

async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // Browsers offer the clipboard API only over HTTPS and on localhost.
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  if (!document.execCommand("copy")) throw new Error("Copying was refused");
}

function showParameters() {
  const chosen = document.querySelector("[name=method]:checked")?.value;
  const hasPreset = Boolean(document.querySelector("[name=preset]")?.value);
  for (const group of document.querySelectorAll("[data-method]")) {
    group.hidden = group.disabled = hasPreset || group.dataset.method !== chosen;
  }
}

function checkSize(input) {
  const { mostBytes, tooLarge } = input.form.dataset;
  const size = [...input.files].reduce((total, file) => total + file.size, 0);
  input.setCustomValidity(size > Number(mostBytes) ? tooLarge : "");
  input.reportValidity();
}

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target.id !== "panel-body") return;
  setOpener(detail.requestConfig.elt);
  panel.hidden = false;
  panel.focus({ preventScroll: true });
  const cited = panel.querySelector("#cited");
  const isLow = cited && cited.offsetTop + cited.offsetHeight > panel.clientHeight * 0.8;
  panel.scrollTop = isLow ? cited.offsetTop - panel.clientHeight / 3 : 0;
});

document.addEventListener("htmx:sendError", () => say("The server cannot be reached."));
document.addEventListener("htmx:responseError", ({ detail }) => {
  const page = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
  say(page.querySelector(".lead")?.textContent ?? "That did not work. Reload the page.");
});

document.addEventListener("click", ({ target }) => {
  closeMenus(target.closest(".menu > summary")?.parentElement);
  if (target.closest("[data-close]")) closePanel();
  const source = target.closest("[data-copy]")?.dataset.copy;
  if (source) {
    copy(document.getElementById(source).textContent).then(
      () => say("Copied."),
      () => say("The browser would not copy it."),
    );
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.type === "file") checkSize(target);
  showParameters();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    if (document.querySelector(".menu[open]")) closeMenus();
    else if (!panel.hidden) closePanel();
  } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.target.closest("textarea")?.form.requestSubmit();
  }
});

showParameters();
