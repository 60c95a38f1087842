// The site that the tests in shop/ visit, and a review that runs them.
import { review } from "../support/sightline.js";
import { page, site } from "../support/site.js";

export async function shop() {
  const elsewhere = await site({ "/": page("Another site") });
  const go = (location) => (_request, response) => response.writeHead(302, { location }).end();
  const pay = "fetch('/api/pay', { method: 'POST' }).then((reply) => reply.text()).then((text) => (result.textContent = text || 'Declined'))";
  return site({
    "/": page("<p>Welcome to the shop.</p><p>Prices of <time id='age'>now</time></p><script>setInterval(() => (age.textContent = 'now'), 160)</script>"),
    "/checkout": page(`<p data-qa="card">Card 4242 of Ada</p><p id="result"></p><div style="height: 150px"></div>
      <button style="padding: 12px" onclick="${pay}">Pay</button> <label>Note <input style="padding: 12px"></label><div style="height: 900px"></div>`),
    "/api/pay": (_request, response) => setTimeout(() => response.end("Paid in full"), 300),
    "/broken": page("<script>throw new Error('no basket')</script>"),
    "/wide": page('<p style="width: 700px; background: #eee">This box is wider than a phone, and its text runs on well past the edge of the screen.</p>'),
    "/account": go("/login"),
    "/away": go(elsewhere.url),
    "/login": page('<form><label>User <input name="user"></label><label>Password <input type="password"></label><button>Sign in</button></form>'),
  });
}

/** A review whose command is `playwright test` with `args`. */
export const suiteReview = (url, args, { tests, capture, ...more } = {}) =>
  review({ capture: { target: { url }, tests: { command: ["npx", "playwright", "test", ...args], ...tests }, ...capture }, ...more }, "shop");
