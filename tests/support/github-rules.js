// A stand-in for GitHub's REST API with one pull request. It has no imports, so that a pod can run it too.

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
  const review = { id, user: { login: VIEWER }, state: event ?? "PENDING", commit_id, body, comments };
  state.reviews.push({ ...review, html_url: `https://github.example/example/shop/pull/42#pullrequestreview-${id}` });
  return [200, state.reviews.at(-1)];
}

function submitReview(state, review, { event }) {
  if (review.state !== "PENDING") return refuse("Can not submit a review that is not pending");
  if (event !== "COMMENT" && state.author === VIEWER) return refuse("Can not request changes on your own pull request");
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
};

function answer(state, validators, request, text) {
  const url = new URL(request.url, `http://${request.headers.host}`);
  if (!request.headers["user-agent"]) return [403, { message: "Request forbidden by administrative rules" }];
  if (request.headers.authorization !== `Bearer ${state.token}`) return [401, { message: "Bad credentials" }];
  for (const [operation, handle] of Object.entries(OPERATIONS)) {
    const pattern = `^${operation.replace(" ", " /api/v3").replace(/{(\w+)}/g, "(?<$1>[^/]+)")}$`;
    const at = new RegExp(pattern).exec(`${request.method} ${url.pathname}`)?.groups;
    if (!at || `${at.owner}/${at.repo}` !== "example/shop" || (at.pull_number ?? "42") !== "42") continue;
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
 * Each of `state.mishaps` meets the next request of its method: `{ method, status, headers, afterEffect }`.
 */
export function handler(state, validators) {
  Object.assign(state, { token: "ghp_stand-in", reviews: [], statuses: [], log: [], invalid: [], mishaps: [], ...state });
  return async (request, response) => {
    let text = "";
    for await (const chunk of request.setEncoding("utf8")) text += chunk;
    if (request.url === "/state") return response.end(JSON.stringify(state));
    const mishap = state.mishaps[0]?.method === request.method ? state.mishaps.shift() : undefined;
    const usual = !mishap || mishap.afterEffect ? answer(state, validators, request, text) : undefined;
    const [status, body, headers] = mishap ? [mishap.status, { message: mishap.message }, mishap.headers] : usual;
    state.log.push({ method: request.method, url: request.url, status, at: Date.now() });
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
  };
}
