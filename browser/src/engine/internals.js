/**
 * The object that does the work behind one of Playwright's public ones. It is no public API, so tests/browsers must pass
 * before playwright-core is raised. Undefined for a browser in another process.
 * @param {object} object
 * @returns {any}
 */
export const internalsOf = (object) => Reflect.get(object, "_connection").toImpl?.(object);
