/**
 * Whether an address, or a message about one, is that of a browser's own page for a document that did not load.
 * @param {string} text
 */
export const isErrorPage = (text) => /(^|[\s"])(chrome-error:|about:(neterror|certerror|blocked))/.test(text);
