// What the runs under chaos talk to, in one pod: an application that counts its orders, and a model server.
import { createServer, request as pass } from "node:http";
import { modelServer, opinion } from "../../tests/reviewers/model-server.js";
import { page } from "../../tests/support/site.js";

const state = { orders: {}, answers: {}, modelFailures: 0, modelDown: false };
const count = (tally, key) => (tally[key] = (tally[key] ?? 0) + 1);

const model = await modelServer(({ text }) => {
  if (state.modelDown) return state.modelFailures++, { status: 500 };
  count(state.answers, text.match(/Welcome to ([\w-]+)/)[1]);
  return opinion();
});

createServer((request, response) => {
  const [, route, name] = request.url.split("/");
  if (route === "v1") {
    const { method, headers } = request;
    return request.pipe(pass(model.url + request.url, { method, headers }, (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers))));
  }
  if (route === "model") state.modelDown = name === "down";
  if (route === "order") count(state.orders, name);
  if (route !== "shop") return response.end(JSON.stringify(state));
  const fault = name.endsWith("broken") ? `<script>throw new Error("no price")</script>` : "";
  const button = `<button style="padding: 12px" onclick="fetch('/order/${name}', { method: 'POST' })">Order</button>`;
  response.writeHead(200, { "content-type": "text/html" }).end(page(`<p>Welcome to ${name}.</p>${button}${fault}`));
}).listen(8000);
