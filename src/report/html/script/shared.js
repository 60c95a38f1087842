// A report that is opened by its signed link leads to its page in the dashboard, with the reader's decisions.

const [, namespace] = /^\/artifacts\/([^/]+)\//.exec(location.pathname) ?? [];
const { reviewName = "", run } = document.getElementById("decided")?.dataset ?? {};

function link() {
  const decisions = Object.entries(window.memory.kept.decisions ?? {});
  const fields = new URLSearchParams(decisions.map(([change, { rejected, comment }]) => [`${rejected ? "reject" : "accept"}:${change}`, comment]));
  for (const part of document.querySelectorAll("[data-dashboard]")) {
    if (part instanceof HTMLAnchorElement) part.href = `/ui/${namespace}/${encodeURIComponent(reviewName)}/runs/${run}${fields.size ? `#${fields}` : ""}`;
    part.removeAttribute("hidden");
  }
}

if (namespace && self === top) {
  for (const name of ["recall", "viewed", "decided"]) addEventListener(name, link, true);
}
