// Tells a plain read from a request that could change data.

/** @import { Request } from "playwright-core" */

const SIGNS_OUT = /(log|sign)[-_ ]?(me )?(out|off)(?![a-z])|end[-_]?session|abmelden|ausloggen|d[ée]connexion|d[ée]connecter|cerrar.sesi|uitloggen|выйти|ログアウト|退出/i;
const VERBS = [
  "delete del destroy remove erase purge drop truncate trash discard clear reset revoke cancel archive restore löschen supprimer eliminar borrar",
  "add plus create save update set put post patch submit send publish import move rename merge apply confirm approve accept reject dismiss mark",
  "read unread seen markread markallread toggle empty flush regenerate generate rotate resend retry sync trigger acknowledge ack",
  "(un|de)?(subscribe|follow|star|like|watch|lock|block|pin|install|activate) (up|down)?vote enable disable run start stop restart deploy buy pay checkout",
];
const VERB = new RegExp(`(?<!\\p{L})(${VERBS.join(" ").replaceAll(" ", "|")})(?!\\p{L})`, "iu");
const FILE = /\.(m?js|css|woff2?|ttf|otf|svg|png|jpe?g|gif|webp|avif|ico|mp4|webm|wasm)$/i;
/** What draws a page, as opposed to its data. */
const ASSETS = /^(script|stylesheet|font|image|media|texttrack)$/;
const DATA = /^(fetch|xhr|eventsource)$/;

/**
 * Whether a label or a part of an address says that something is done, and not only shown.
 * @param {string} text
 */
export const namesAnAction = (text) => SIGNS_OUT.test(text) || VERB.test(text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " "));

/**
 * Many applications sign out or delete on a GET.
 * @param {URL} url
 */
export const addressActs = ({ pathname, search }) => namesAnAction((pathname + search).replace(/%[0-9a-f]{2}/gi, " "));

/** @param {string | undefined} method */
export const isSafeMethod = (method) => /^(GET|HEAD|OPTIONS)$/.test(method ?? "");

/**
 * @param {Request} request
 * @param {boolean} withData Whether the page may ask for data, or only for scripts, styles and pictures.
 */
export function isPlainRead(request, withData) {
  const [url, type] = [new URL(request.url()), request.resourceType()];
  const overridden = Object.keys(request.headers()).some((name) => /^x-(http-)?method/.test(name));
  if (!isSafeMethod(request.method()) || overridden || request.isNavigationRequest()) return false;
  if (FILE.test(url.pathname) && (ASSETS.test(type) || type === "other")) return true;
  return (ASSETS.test(type) || (withData && DATA.test(type))) && !addressActs(url);
}
