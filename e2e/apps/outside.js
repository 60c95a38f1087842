// What lies outside a review, in one pod: GitHub, a webhook's receiver, and a page that throws until it is mended.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { handler } from "./github-rules.js";
import { page } from "./site.js";
import * as validators from "./validators.js";

const state = { ...JSON.parse(process.env.STATE), hooks: [], mended: false };
const github = handler(state, validators);

createServer(async (request, response) => {
  if (/^\/(api|state)/.test(request.url)) return github(request, response);
  if (request.url === "/hook") state.hooks.push(JSON.parse(await text(request)));
  if (request.url === "/mend") state.mended = true;
  console.log(request.method, request.url);
  const throws = request.url === "/hopeless" || !state.mended;
  response.writeHead(200, { "content-type": "text/html" }).end(page(throws ? `<script>throw new Error("no price")</script>` : ""));
}).listen(8000);
process.on("SIGTERM", () => process.exit());
