// An application with a pull request's faults. The words in faults.txt, in the working folder, switch each on.
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { page } from "../../support/site.js";

const has = (fault) => existsSync("faults.txt") && readFileSync("faults.txt", "utf8").includes(fault);

if (has("unbootable")) process.exit(1);
if (existsSync("start.log")) console.error(readFileSync("start.log", "utf8"));

function save(product) {
  for (let n = 0; has("many") && n < 60; n++) console.error(`Shop${n}Error: no\n${`    at ${"f".repeat(250)} (/app/a.js:1:1)\n`.repeat(30)}`);
  if (has("hidden")) product.price.toFixed(2); // added
  if (has("shout")) throw new Error(`@octocat <img src=x> \`\`\` ${process.env.DATABASE_URL}`); // added
  if (has("old")) throw new RangeError("an older line");
}

const form = `<form method="post" action="/save"><button style="padding: 14px">Save</button></form>`;
const broken = (name) => (has(name) ? `<script>function ${name}() { throw new Error("${name} broke") } ${name}()</script>` : "");

createServer((request, response) => {
  console.log(request.method, request.url);
  response.setHeader("content-type", "text/html");
  if (request.url !== "/save") return response.end(page(form + ["alpha", "beta", "gamma", "delta"].map(broken).join("")));
  try {
    save({});
  } catch (error) {
    console.error(error);
    if (has("chatty")) console.error(`${"x".repeat(1 << 16)}\n`.repeat(257));
    if (has("loud")) response.statusCode = 500;
  }
  response.end(page("<p>Saved.</p>"));
}).listen(process.env.PORT, "127.0.0.1");
