/** Tells the driver, through the console, what the network does not show: files that came and could not be used, and new tabs. */
export function sendNotices() {
  const [{ debug }, { setTimeout }, { stringify }] = [console, window, JSON];
  /** @type {(url: string, type: string, error: string, inconclusive?: boolean) => void} */
  const unused = (url, type, error, inconclusive = false) => debug(`sightline: unused ${stringify({ url, type, error, inconclusive })}`);

  addEventListener(
    "error",
    (event) => {
      const { target, error, filename } = event;
      if (target instanceof HTMLScriptElement && target.src) unused(target.src, "script", "the browser refused it");
      if (target instanceof HTMLLinkElement && target.relList.contains("stylesheet")) unused(target.href, "stylesheet", "the browser refused it");
      // An error in parsing a script has no frames, unlike one that the script throws.
      if (error instanceof SyntaxError && filename && !/\n\s*at |@/.test(error.stack ?? "")) unused(filename, "script", `it is not JavaScript: ${error.message}`);
    },
    true,
  );
  addEventListener("securitypolicyviolation", ({ disposition, effectiveDirective, blockedURI }) => {
    const type = { "script-src-elem": "script", "style-src-elem": "stylesheet", "connect-src": "fetch" }[effectiveDirective];
    const inline = blockedURI === "inline";
    if (disposition === "enforce" && type) unused(inline ? location.href : blockedURI, type, `the Content-Security-Policy blocked ${inline ? "inline code" : "it"}`);
  });

  Response.prototype.json = new Proxy(Response.prototype.json, {
    apply: (read, /** @type {Response} */ response) =>
      read.call(response).then(
        (/** @type {{data?: unknown, errors?: unknown[], error?: unknown, ok?: unknown, success?: unknown} | null} */ body) => {
          // GraphQL says so in a form of its own. Any other reply may be a list of errors that the page is about.
          const isGraphql = body?.data === null || /graphql/i.test(response.url);
          if (response.ok && !body?.data && (body?.error || body?.errors?.length || body?.ok === false || body?.success === false)) unused(response.url, "fetch", "its reply is an error", !(isGraphql && body.errors?.length));
          return body;
        },
        (/** @type {unknown} */ error) => {
          const isEmpty = response.headers.get("content-length") === "0";
          if (response.status === 200 && error instanceof SyntaxError) unused(response.url, "fetch", "its reply is not JSON", isEmpty);
          throw error;
        },
      ),
  });

  window.open = new Proxy(window.open, {
    apply(open, _, args) {
      if (!/^_(self|top|parent)$/.test(args[1])) debug("sightline: tab");
      return Reflect.apply(open, window, args);
    },
  });
  /** @param {Event} event */
  const mayOpenTab = (event) => {
    const opens = (/** @type {EventTarget} */ one) => one instanceof Element && one.matches(event.type === "click" ? "a[href][target=_blank]" : "form[target=_blank]");
    if (event.composedPath().some(opens)) setTimeout(() => event.defaultPrevented || debug("sightline: tab"));
  };
  for (const type of ["click", "submit"]) addEventListener(type, mayOpenTab, true);
}
