// Runs scripts in the browser's own window, which no page can reach. Firefox allows it with --remote-allow-system-access.

/** @typedef {(method: string, params: object) => Promise<any>} Send */
/** @typedef {(script: (window: any, ...args: any[]) => unknown, ...args: unknown[]) => Promise<string>} Run The script is sent as text. */

/**
 * @param {Send} send
 * @returns {Promise<Run>}
 */
export async function browserWindow(send) {
  const { contexts: [{ context }] } = await send("browsingContext.getTree", { "moz:scope": "chrome", maxDepth: 0 });
  return async (script, ...args) => {
    const { exceptionDetails, result } = await send("script.evaluate", { expression: `(${script})(window, ...${JSON.stringify(args)})`, target: { context }, awaitPromise: true });
    if (exceptionDetails) throw new Error(exceptionDetails.text);
    return result.value;
  };
}
