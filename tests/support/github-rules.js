// A stand-in for GitHub's REST API with one pull request. It imports only from Node, so that a pod can run it too.
import { verify } from "node:crypto";

const VIEWER = "review-bot";

/** The lines of the new file that a review comment may sit on. */
function linesInHunks(patch = "") {
  const lines = new Set();
  let next;
  for (const line of patch.split("\n")) {
    const hunk = /^@@ -\S+ \+(\d+)/.exec(line);
    if (hunk) next = Number(hunk[1]);
    else if (!/^[-\\]/.test(line)) lines.add(next++);
  }
  return lines;
}

const refuse = (error) => [422, { message: "Unprocessable Entity", errors: [error] }];

function createReview(state, { commit_id = state.head, body = "", event, comments = [] }) {
  if (state.reviews.some((review) => review.state === "PENDING")) {
    return refuse("User can only have one pending review per pull request");
  }
  if ([body, ...comments.map((comment) => comment.body)].some((text) => text.length > 65536)) {
    return refuse("Body is too long (maximum is 65536 characters)");
  }
  for (const { path, line, side } of comments) {
    const file = state.files.find(({ filename }) => filename === path);
    if (side !== "RIGHT" || state.stale || !linesInHunks(file?.patch).has(line)) return refuse("Line could not be resolved");
  }
  const id = (state.lastId = (state.lastId ?? 100) + 1);
  const review = { id, node_id: `PRR_${id}`, user: { login: VIEWER }, state: event ?? "PENDING", commit_id, body, comments };
  state.reviews.push({ ...review, html_url: `https://github.example/example/shop/pull/42#pullrequestreview-${id}` });
  return [200, state.reviews.at(-1)];
}

function submitReview(state, review, { event, body = review.body }) {
  if (review.state !== "PENDING") return refuse("Can not submit a review that is not pending");
  if (event !== "COMMENT" && state.author === VIEWER) return refuse("Can not request changes on your own pull request");
  review.body = body;
  review.state = { COMMENT: "COMMENTED", REQUEST_CHANGES: "CHANGES_REQUESTED", APPROVE: "APPROVED" }[event];
  return [200, review];
}

function deleteReview(state, review) {
  if (review.state !== "PENDING") return refuse("Can not delete a non-pending pull request review");
  state.reviews.splice(state.reviews.indexOf(review), 1);
  return [200, review];
}

function createStatus(state, sha, status) {
  if (status.description?.length > 140) return refuse("description is too long (maximum is 140 characters)");
  state.statuses.unshift({ sha, ...status, created_at: new Date().toISOString().replace(/\.\d+/, "") });
  state.onStatus?.(status);
  return [201, status];
}

/** GraphQL answers a refusal with 200. This is the one mutation that is needed, with the rules of its input. */
function addThread(state, { query, variables: { input: { pullRequestReviewId, path, subjectType = "LINE", body, ...unknown } } }) {
  const review = state.reviews.find((one) => one.node_id === pullRequestReviewId && one.state === "PENDING");
  const isKnown = /^mutation\(\$input: AddPullRequestReviewThreadInput!\) { addPullRequestReviewThread\(input: \$input\) { thread { id } } }$/.test(query);
  const fits = subjectType === "FILE" && state.files.some(({ filename }) => filename === path) && body.length <= 65536;
  if (!review || !isKnown || !fits || Object.keys(unknown).length) return [200, { errors: [{ message: "The thread could not be added" }] }];
  review.comments.push({ path, subject_type: "file", body });
  return [200, { data: { addPullRequestReviewThread: { thread: { id: "PRRT_1" } } } }];
}

/** Why GitHub would refuse `token` as the proof of `app`, if it would. */
function flawOf(app, token) {
  const [header, claims, signature = ""] = token.split(".");
  if (!app || !verify("sha256", Buffer.from(`${header}.${claims}`), app.publicKey, Buffer.from(signature, "base64url"))) return "A JSON web token could not be decoded";
  const [{ alg }, { iss, iat, exp }] = [header, claims].map((part) => JSON.parse(Buffer.from(part, "base64url")));
  const now = Date.now() / 1000 + (app.clockAhead ?? 0);
  if (alg !== "RS256" || iss !== app.clientId) return "Integration not found";
  if (!Number.isInteger(iat) || iat > now) return "'Issued at' claim ('iat') must be an Integer representing the time that the assertion was issued";
  if (!Number.isInteger(exp) || exp <= now || exp > now + 600) return "'Expiration time' claim ('exp') must be within the next ten minutes";
}

const allows = (permissions, name, level) => [level, "write"].includes(permissions[name]);

function createToken({ app }, { installation_id }, { repositories, permissions = app.permissions } = {}) {
  if (installation_id !== "7") return [404, { message: "Not Found" }];
  if (repositories?.some((name) => name !== "shop")) return [422, { message: "There is at least one repository that does not exist or is not accessible to the parent installation." }];
  if (!Object.entries(permissions).every(([name, level]) => allows(app.permissions, name, level))) {
    return [422, { message: "The permissions requested are not granted to this installation." }];
  }
  const token = `ghs_stand-in-${app.tokens.length}`;
  app.tokens.push({ token, repositories, permissions });
  return [201, { token, permissions, expires_at: new Date(Date.now() + 3_600_000).toISOString() }];
}

/** An app's own routes take only its signed proof, and all others only a token. */
function denial(state, request, path) {
  const token = /^Bearer (.+)/.exec(request.headers.authorization)?.[1] ?? "";
  if (/\/(installation|access_tokens)$/.test(path)) return flawOf(state.app, token) && [401, { message: flawOf(state.app, token) }];
  if (token === state.token) return;
  const granted = state.app?.tokens.find((one) => one.token === token);
  if (!granted) return [401, { message: "Bad credentials" }];
  const needed = [path.includes("/statuses") ? "statuses" : "pull_requests", request.method === "GET" ? "read" : "write"];
  if (!allows(granted.permissions, ...needed)) return [403, { message: "Resource not accessible by integration" }];
}

function page(url, items) {
  const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
  const number = Number(url.searchParams.get("page") ?? 1);
  const next = new URL(url);
  next.searchParams.set("page", number + 1);
  const link = number * size < items.length ? { link: `<${next}>; rel="next"` } : {};
  return [200, items.slice((number - 1) * size, number * size), link];
}

const PULL = "/repos/{owner}/{repo}/pulls/{pull_number}";

/** By method and path template, as the OpenAPI description names them. */
export const OPERATIONS = {
  [`GET ${PULL}`]: ({ state }) => [200, { head: { sha: state.head }, changed_files: state.files.length }],
  [`GET ${PULL}/files`]: ({ state, url }) => page(url, state.files.slice(0, 3000)),
  [`GET ${PULL}/reviews`]: ({ state, url }) => page(url, state.reviews),
  [`POST ${PULL}/reviews`]: ({ state, body }) => createReview(state, body),
  [`GET ${PULL}/reviews/{review_id}/comments`]: ({ review, url }) => page(url, review.comments),
  [`POST ${PULL}/reviews/{review_id}/events`]: ({ state, review, body }) => submitReview(state, review, body),
  [`DELETE ${PULL}/reviews/{review_id}`]: ({ state, review }) => deleteReview(state, review),
  "GET /repos/{owner}/{repo}/commits/{ref}/statuses": ({ state, url, at }) =>
    page(url, state.statuses.filter(({ sha }) => sha === at.ref)),
  "POST /repos/{owner}/{repo}/statuses/{sha}": ({ state, at, body }) => createStatus(state, at.sha, body),
  "GET /repos/{owner}/{repo}/installation": ({ state }) => (state.app.permissions ? [200, { id: 7 }] : [404, { message: "Not Found" }]),
  "POST /app/installations/{installation_id}/access_tokens": ({ state, at, body }) => createToken(state, at, body),
};

function answer(state, validators, request, text) {
  const url = new URL(request.url, `http://${request.headers.host}`);
  if (!request.headers["user-agent"]) return [403, { message: "Request forbidden by administrative rules" }];
  const denied = denial(state, request, url.pathname);
  if (denied) return denied;
  if (request.method === "POST" && url.pathname === "/api/graphql") return addThread(state, JSON.parse(text));
  for (const [operation, handle] of Object.entries(OPERATIONS)) {
    const pattern = `^${operation.replace(" ", " /api/v3").replace(/{(\w+)}/g, "(?<$1>[^/]+)")}$`;
    const at = new RegExp(pattern).exec(`${request.method} ${url.pathname}`)?.groups;
    if (!at || (at.owner && `${at.owner}/${at.repo}` !== "example/shop") || (at.pull_number ?? "42") !== "42") continue;
    const review = state.reviews.find(({ id }) => String(id) === at.review_id);
    if (at.review_id && !review) break;
    const [body, validate] = [text ? JSON.parse(text) : undefined, validators[operation.replace(/\W+/g, "_")]];
    const given = [...Object.entries(at), ...url.searchParams];
    const parameters = Object.fromEntries(given.map(([name, value]) => [name, /^\d{1,15}$/.test(value) ? Number(value) : value]));
    if (!validate({ parameters, ...(body && { body }) })) {
      state.invalid.push(`${operation}: ${JSON.stringify(validate.errors)}`);
      return [422, { message: `Invalid request: ${state.invalid.at(-1)}` }];
    }
    return handle({ state, url, at, review, body });
  }
  return [404, { message: "Not Found" }];
}

/**
 * Serves `state` under /api/v3, as GitHub Enterprise does, and shows it at /state.
 * `state.invalid` lists the requests that break the OpenAPI description.
 * `state.app` is a GitHub App: `{ clientId, publicKey, tokens: [], permissions }`, the last only if it is installed.
 * Each of `state.mishaps` meets the next request of its method and path: `{ method, url, status, headers, afterEffect }`.
 */
export function handler(state, validators) {
  Object.assign(state, { token: "ghp_stand-in", reviews: [], statuses: [], log: [], invalid: [], mishaps: [], ...state });
  return async (request, response) => {
    let text = "";
    for await (const chunk of request.setEncoding("utf8")) text += chunk;
    if (request.url === "/state") return response.end(JSON.stringify(state));
    const mishap = state.mishaps[0]?.method === request.method && request.url.startsWith(state.mishaps[0].url ?? "") ? state.mishaps.shift() : undefined;
    const usual = !mishap || mishap.afterEffect ? answer(state, validators, request, text) : undefined;
    const [status, body, headers] = mishap ? [mishap.status, { message: mishap.message }, mishap.headers] : usual;
    state.log.push({ method: request.method, url: request.url, authorization: request.headers.authorization, status, at: Date.now() });
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
  };
}
