// Recognises a page that is little but a way to sign in: by password, by e-mail, by code or through a provider.

/** @import { Region, Survey } from "./types.js" */
import { segmentsOf } from "./address.js";
import { fillOf } from "./content.js";

const PHRASES = [
  "(log|sign)[-_ ]?(in|on)(?![-_ ]?(history|attempts|activity|methods|settings))|single sign-on|sso|passkey|magic link|authenticate",
  "(continue|weiter|continuer|continuar) (with|mit|avec|con|com) (google|github|gitlab|microsoft|apple|okta|e-?mail)",
  "anmelden|anmeldung|einloggen|inloggen|aanmelden|connexion|se connecter|connectez-vous|s.identifier|iniciar?[- ]sesi[oó]n|acceder|entrar|accedi",
  "logga in|logg inn|log ind|kirjaudu|zaloguj|logowanie|přihlásit|přihlášení|giriş|войти|вход|увійти|masuk|đăng nhập|تسجيل الدخول",
];
const SIGN_IN = new RegExp(`(?<!\\p{L})(${PHRASES.join("|")})(?!\\p{L})|ログイン|サインイン|登录|登入|로그인`, "iu");
const SIGN_UP = /^(sign[-_]?up|register|registration|join|invite|(forgot|reset|recover|lost)([-_]?password)?|password[-_]?reset)$/;
const DEMAND = /continue|required|must|need|please|bitte|veuillez/i;
const ENDPOINT = /\/(authorize|oauth2?\/(start|authorization)|saml2?|oidc|auth\/(google|github|gitlab|microsoft|apple|okta))([/?]|$)/i;
/** Fields in which one types who one is, or a secret. */
const TYPED = /^(text|email|tel|number|password)$/;

/**
 * The most words beside the way to sign in: on any page, on one with no menu, and on one that says what it is or that
 * the browser was sent on to.
 */
const LITTLE = { any: 30, bare: 120, evident: 250 };

/** @param {string} text */
export const speaksOfSigningIn = (text) => SIGN_IN.test(text);

/** @param {string} url */
export function isSignInAddress(url) {
  const parts = segmentsOf(url);
  const name = parts.findLast((part) => !/^(new|email|password|start)$/.test(part)) ?? "";
  return SIGN_IN.test(name) || SIGN_IN.test(name.replace(/[-_]/g, " ")) || /^(sessions?\/new|auth)$/.test(parts.slice(-2).join("/"));
}

/** Its form looks like a sign-in's, and is meant to. @param {string} url */
export const isSignUpAddress = (url) => segmentsOf(url).slice(-2).some((part) => SIGN_UP.test(part));

/**
 * @param {Survey} survey
 * @param {boolean} moved Whether the browser was sent on from the page that was asked for.
 */
export function isSignIn({ content, dialog, title, showsPassword }, moved) {
  const isOnlyInFrame = showsPassword && content.fields.length === 0 && fillOf({ content, dialog }, []) !== "full";
  return isOnlyInFrame || isLittleButSignIn(content, title, moved) || (dialog !== null && dialog.fields.length > 0 && isLittleButSignIn(dialog, "", false));
}

/**
 * @param {Region} region
 * @param {string} title
 * @param {boolean} moved
 */
function isLittleButSignIn({ words, items, lines, fields, actions, framed }, title, moved) {
  const headline = lines.find(({ kind }) => kind === "heading") ?? lines[0];
  const announced = SIGN_IN.test(headline?.text ?? "") || SIGN_IN.test(title);
  const ways = actions.filter(({ text, url }) => SIGN_IN.test(text) || ENDPOINT.test(url) || (url !== "" && URL.canParse(url, "http://site") && isSignInAddress(new URL(url, "http://site").href)));
  const typed = fields.filter(({ type, name }) => TYPED.test(type) && !/search|query|^q /i.test(name));
  const passwords = typed.filter(({ type }) => type === "password");
  const isLittle = (words <= LITTLE.any && items < 3) || (words <= LITTLE.bare && !framed && actions.length <= 8 && items < 6) || (words <= LITTLE.evident && (announced || moved));
  // A form that asks for a password twice sets one.
  if (!isLittle || passwords.length > 1) return false;

  if (typed.some(({ autocomplete }) => /one-time-code|webauthn/.test(autocomplete))) return true;
  if (typed.length > 3 || fields.some(({ type }) => type === "textarea")) return false;
  const said = announced || ways.length > 0;
  if (passwords.length === 1) {
    const asksOnlyThat = typed.length === 2 || (typed.length === 1 && !framed);
    return said || (passwords[0].autocomplete !== "new-password" && (moved || asksOnlyThat));
  }
  if (typed.length > 0) return typed.length === 1 && (announced || /username/.test(typed[0].autocomplete) || ways.length * 2 >= Math.max(actions.length, 1) || (moved && typed[0].type === "email"));
  if (ways.length === 0) return SIGN_IN.test(headline?.text ?? "") && words <= LITTLE.any && items === 0;
  // A sentence on another page may offer a sign-in, and so may one of a landing page's two buttons.
  const isOffer = lines.some(({ text }) => !DEMAND.test(text) && text.length > 30 && ways.some((way) => way.text !== "" && text.includes(way.text)) && ways.length === 1);
  return announced || (ways.length * 2 > actions.length && words <= LITTLE.any && (moved || !isOffer));
}
