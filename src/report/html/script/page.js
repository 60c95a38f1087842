// What the whole page does: colour scheme, copying, and the list of keys.

const keys = /** @type {HTMLDialogElement} */ (document.getElementById("keys"));

function switchScheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.scheme ? dataset.scheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.scheme = dark ? "light" : "dark";
  window.memory.keep({ scheme: dataset.scheme });
}

addEventListener("recall", () => {
  const { scheme } = window.memory.kept;
  if (scheme) document.documentElement.dataset.scheme = scheme;
});

/**
 * The Clipboard API is absent over plain HTTP and in a sandbox, where reports are read.
 * @param {Element} button
 */
function copy(button) {
  getSelection()?.selectAllChildren(/** @type {Element} */ (button.previousElementSibling));
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (button?.id === "scheme") switchScheme();
  if (button?.id === "show-keys") keys.showModal();
  if (button?.hasAttribute("data-copy")) copy(button);
  if (button?.hasAttribute("data-close")) button.closest("dialog")?.close();
});

// The other scripts listen for `shortcut`, which leaves out typing and the browser's own keys.
addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("input[type=search], input[type=text], select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "t") switchScheme();
  if (event.key === "?") keys.showModal();
  const shortcut = new KeyboardEvent("shortcut", { key: event.key, repeat: event.repeat, cancelable: true });
  if (!keys.open && !dispatchEvent(shortcut)) event.preventDefault();
});

document.documentElement.classList.add("with-script");
document.documentElement.classList.toggle("in-frame", self !== top);
