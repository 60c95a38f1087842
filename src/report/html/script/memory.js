// Keeps a reader's choices across a reload. A report's sandbox has no storage, so they go into its history, and to the
// dashboard if it is shown in one. The other scripts apply them on `recall`.

window.memory = {
  kept: { ...history.state?.kept },
  keep(more) {
    const kept = Object.assign(this.kept, more);
    history.replaceState({ ...history.state, kept }, "");
    if (this.dashboard) parent.postMessage(/** @satisfies {Told} */ ({ kept, address: location.hash }), "*");
  },
};

addEventListener("hashchange", () => window.memory.keep({}));
addEventListener("message", (/** @type {MessageEvent<Greeting>} */ { source, data }) => {
  if (source !== parent || !data?.kept) return;
  window.memory.dashboard = data;
  if (data.address?.startsWith("#")) history.replaceState(history.state, "", data.address);
  window.memory.keep(data.kept);
  dispatchEvent(new Event("recall"));
});
addEventListener("DOMContentLoaded", () => dispatchEvent(new Event("recall")));
