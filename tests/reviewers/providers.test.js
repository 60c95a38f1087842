import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { configMap, root } from "../support/sightline.js";
import { calls, KEY, modelServer, opinion, ruling } from "./model-server.js";
import { captured, modelAt, PAGES } from "./shop.js";

const fresh = await captured(PAGES.home);
const named = (...names) => names.map((name) => ({ name }));
const THREE = named("ux-critic", "product-qa", "ceo-reviewer");
const isCritic = (asked) => asked.system.includes("interaction designer");

for (const provider of ["Anthropic", "OpenAI"]) {
  describe(provider, { concurrency: 2 }, () => {
    const ask = async (script, spec, options) => {
      const [server, work] = [await modelServer(script), fresh()];
      return { server, work, ...(await work.judge({ ...spec, model: modelAt(server, { provider, ...spec?.model }) }, options)) };
    };

    test("a review keeps the provider's rules, and its tokens are counted", async () => {
      const { run, server, code, stderr } = await ask();
      assert.equal(code, 0, stderr);
      assert.deepEqual(run.scores.map((score) => [score.reviewer, score.rating]), [["inspector", undefined], ["ux-critic", "B, 0 jargon terms"]]);
      assert.deepEqual([server.attempts, run.panel.tokens, isCritic(server.asked[0])], [1, server.tokens, true]);
    });

    const unusable = { ModelRefused: { text: "No.", stop: "refusal" }, ModelCutOff: { text: JSON.stringify(opinion()), stop: "cut" }, ModelReplyInvalid: { text: '{"score": 100}' } };
    for (const [reason, reply] of Object.entries(unusable)) {
      test(`${reason} follows one repair, keeps the rest and leaves no verdict`, async () => {
        const { run, server, code, out, manifest, work } = await ask((asked) => (isCritic(asked) ? reply : opinion()), { reviewers: named("ux-critic", "product-qa") });
        assert.deepEqual([code, run.verdict, run.panel.reviews[0].error.reason], [2, null, reason]);
        assert.deepEqual([server.asked.filter(isCritic).length, run.panel.reviews[1].score], [2, 90]);
        assert.ok(existsSync(join(out, manifest.shots[0].file)));
        assert.match(work.text("out/agent-ux-critic.md"), new RegExp(reason));
      });
    }

    test("a bad key is tried once, for the whole panel, and is not echoed", async () => {
      const { run, server } = await ask(undefined, { reviewers: THREE, model: { concurrency: 1 } }, { key: "sk-wrong-key" });
      assert.deepEqual([server.attempts, run.verdict, run.panel.reviews[2].error.reason], [1, null, "ModelUnauthorized"]);
      assert.doesNotMatch(JSON.stringify(run), /sk-wrong-key/);
    });

    test("a spend cap is not retried, although it looks like a rate limit", async () => {
      const error = provider === "OpenAI" ? { code: "insufficient_quota" } : { type: "rate_limit_error", error_code: "workspace_spend_limit_reached" };
      const { run, server } = await ask(() => ({ status: 429, error, headers: { "retry-after": "0" } }));
      assert.deepEqual([server.attempts, run.panel.reviews[0].error.reason], [1, "ModelSpendLimit"]);
    });

    test("a reviewer's tool call is served, counted and shown", async () => {
      const { run, server, work } = await ask(({ shots: [target] }, count) => (count === 1 ? calls({ tool: "zoom", target, query: "12 euros" }, { tool: "structure", target }) : opinion()));
      assert.deepEqual([server.asked.map(({ images }) => images.length), run.panel.tokens], [[1, 2], server.tokens]);
      assert.match(server.asked[1].text, /e\d+ p id="price" @16,/);
      assert.match(work.text("out/agent-ux-critic.md"), /Tool calls[^]*zoom .*12 euros/);
    });

    test("retry-after is obeyed, an overload is retried, and a repair can succeed", async () => {
      const replies = [{ status: 429, headers: { "retry-after": "1" } }, { status: 529 }, { text: "Looks good!" }, opinion()];
      const { code, server } = await ask((_, count) => replies[count - 1]);
      assert.equal(code, 0);
      assert.ok(server.asked[1].at - server.asked[0].at >= 990);
      assert.match(server.asked[3].text, /first reply was not usable: it holds no JSON object/);
    });
  });
}

describe("either HTTP provider", { concurrency: 2 }, () => {
  const failures = [
    ["ModelUnavailable", 5, { status: 503, headers: { "retry-after": "0" } }],
    ["ModelUnavailable", 1, { status: 500, headers: { "x-should-retry": "false" } }],
    ["ModelRateLimited", 1, { status: 429, headers: { "retry-after": "86400" } }],
    ["ModelRequestTooLarge", 1, { status: 413 }],
    ["ModelNotFound", 1, { status: 307, headers: { location: "/v1/messages" } }],
    ["ModelRejectedRequest", 1, { status: 400 }],
    ["ModelProtocolError", 1, { status: 200 }],
    ["ModelReplyTooLarge", 1, { text: "x".repeat(9 << 20), stop: "flood" }],
    ["ModelReplyInvalid", 2, { text: JSON.stringify(opinion()), stop: "unenforced" }],
  ];
  for (const [reason, attempts, reply] of failures) {
    test(`${reply.status ?? reply.stop} ends as ${reason} after ${attempts}`, async () => {
      const server = await modelServer(() => reply);
      const { run } = await fresh().judge({ model: modelAt(server) });
      assert.deepEqual([run.verdict, run.panel.reviews[0].error.reason, server.attempts], [null, reason, attempts]);
    });
  }

  test("a spend limit that the user set is named, and nothing more is sent", async () => {
    const error = { type: "invalid_request_error", message: "You have reached your specified API usage limits. You will regain access on 2027-01-01 at 00:00 UTC." };
    const server = await modelServer(() => ({ status: 400, error }));
    const { run } = await fresh().judge({ model: modelAt(server, { concurrency: 1 }), reviewers: THREE });
    assert.deepEqual([server.attempts, run.error.reason], [1, "ModelSpendLimit"]);
  });

  test("many criteria make no schema that is too large", async () => {
    const server = await modelServer(({ criteria, shots: [shot] }) => Object.fromEntries(criteria.map((id) => [id, ruling("met", shot)])));
    const { run, stderr } = await fresh().judge({ model: modelAt(server), reviewers: [], criteria: Array.from({ length: 45 }, (_, at) => `Criterion ${at}`) });
    assert.deepEqual([run.verdict, run.panel.criteria.length], ["pass", 45], stderr);
  });

  test("a request that the server has cut gives no verdict, and is asked again once there is room", async () => {
    const [work, server] = [fresh(), Object.assign(await modelServer(), { context: 20 })];
    const { run } = await work.judge({ model: modelAt(server) });
    assert.deepEqual([run.verdict, run.panel.reviews[0].error.reason], [null, "ModelContextTooSmall"]);
    server.context = Infinity;
    assert.deepEqual([(await work.judge({ model: modelAt(server) })).code, server.attempts], [0, 2]);
  });

  test("a server that never answers is named, and an optional reviewer's failure leaves the verdict whole", async () => {
    const server = await modelServer(() => new Promise(() => {}));
    const { run, code } = await fresh().judge({ model: modelAt(server, { timeout: "300ms" }), reviewers: [{ name: "ux-critic", optional: true }] });
    server.close();
    assert.deepEqual([code, run.partial, run.panel.reviews[0].error.reason], [0, false, "ModelTimeout"]);
  });

  test("a model that refuses max_tokens gets max_completion_tokens", async () => {
    const server = await modelServer();
    const { code } = await fresh().judge({ model: modelAt(server, { provider: "OpenAI", name: "o5" }) });
    assert.deepEqual([code, server.asked[0].body.max_completion_tokens], [0, 8000]);
  });

  test("reviewers run at once, within the bound", async () => {
    const server = await modelServer(async () => {
      while (server.mostAtOnce < 2) await sleep(10);
      return sleep(100, opinion());
    });
    const { run } = await fresh().judge({ model: modelAt(server, { concurrency: 2 }) }, { args: ["--reviewers", "all"] });
    assert.deepEqual([server.mostAtOnce, run.scores.length, run.partial], [2, 8, false]);
  });

  test("long documents are cached for all but the first reviewer, and with shareScreens the screens are too", async () => {
    const others = [configMap("docs", { "vision.md": "We sell tea. ".repeat(600) })];
    for (const shareScreens of [false, true]) {
      const server = await modelServer();
      const contextFrom = [{ configMapKeyRef: { name: "docs", key: "vision.md" } }];
      await fresh().judge({ model: modelAt(server, { shareScreens }), reviewers: THREE, contextFrom }, { others });
      const least = 1900 + (shareScreens ? server.asked[0].images[0].tokens + 400 : 0);
      assert.deepEqual(server.asked.map((asked) => asked.cached > least), [false, true, true]);
    }
  });

  test("a run that would exceed maxTokensPerRun spends nothing, and an optional reviewer gives way", async () => {
    const server = await modelServer();
    const model = modelAt(server, { maxTokensPerRun: 8000 });
    const { run } = await fresh().judge({ model, reviewers: THREE });
    assert.deepEqual([server.attempts, run.verdict, run.panel.reviews[0].error.reason], [0, null, "TokenBudgetExceeded"]);
    const { code } = await fresh().judge({ model, reviewers: [{ name: "product-qa", optional: true }, { name: "ux-critic" }] });
    assert.deepEqual([code, server.asked.map(isCritic)], [0, [true]]);
    assert.ok(server.asked[0].tokens + server.asked[0].body.max_tokens <= 8000);
  });

  test("a run that is killed pays for nothing twice", async () => {
    let running;
    const server = await modelServer((_, count) => (count === 2 && running.child.kill("SIGKILL"), opinion()));
    const [work, spec] = [fresh(), { model: modelAt(server, { concurrency: 1 }), reviewers: THREE }];
    await work.judge({ ...spec, reviewers: [] });
    work.write("input.yaml", work.text("input.yaml").replace("reviewers: []", `reviewers: ${JSON.stringify(THREE)}`));
    await (running = work.cli(["run", "input.yaml", "--stored-snapshot"]));
    const { run } = await work.judge(spec);
    assert.deepEqual([server.attempts, run.scores.length], [4, 4]);
  });
});

describe("Command", { concurrency: 2 }, () => {
  const ask = (mode, fields) => {
    const env = [{ name: "MODE", value: mode }, { name: "TOKEN", valueFrom: { secretKeyRef: { name: "model", key: "key" } } }];
    const command = [process.execPath, join(root, "tests/reviewers/command-model.js"), "$HOME;"];
    return fresh().judge({ model: { provider: "Command", command, env, ...fields } });
  };

  test("the program gets the request, its images as files, its arguments as they are and its environment", async () => {
    const { run, stderr } = await ask("work");
    assert.deepEqual([run?.panel.reviews[0].summary, run?.panel.tokens], [`ux-critic ${KEY.length} $HOME; true object`, 1234], stderr);
  });

  test("it may print the reply by itself", async () => assert.equal((await ask("bare")).run.scores[1].score, 93));

  test("a key that it recites is not kept", async () => assert.equal((await ask("recite")).run.panel.reviews[0].summary, "My key is [redacted]."));

  for (const [mode, fields, expected] of [
    ["crash", {}, /^ModelCommandFailed .*3: not logged in with \[redacted\]$/],
    ["flood", {}, /^ModelReplyTooLarge .*8 MiB/],
    ["refuse", {}, /^ModelRefused/],
    ["hang", { timeout: "500ms" }, /^ModelTimeout/],
    ["absent", { command: ["./no-such-program"] }, /^ModelUnreachable .*model\.command/],
  ]) {
    test(`a program's failure is named: ${mode}`, async () => {
      const { run } = await ask(mode, fields);
      assert.equal(run.verdict, null);
      assert.match(Object.values(run.panel.reviews[0].error).join(" "), expected);
    });
  }
});
