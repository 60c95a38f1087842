import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { PNG } from "pngjs";
import { configMap, review, secret, workspace } from "../support/sightline.js";
import { github } from "../support/github.js";
import { page } from "../support/site.js";
import { claim, modelServer, opinion, ruling } from "./model-server.js";
import { captured, captureOf, keySecret, LINES, modelAt, PAGES, shop } from "./shop.js";

const [home, faint, long] = await Promise.all([captured(PAGES.home), captured(PAGES.faint), captured(PAGES.home, PAGES.long)]);
const reference = (asked, text) => asked.text.match(new RegExp(`^(e\\d+) \\w+ "${text}`, "m"))[1];
const from = (key) => ({ configMapKeyRef: { name: "docs", key } });

async function judged(fresh, script, spec = {}, options = {}) {
  const [server, work] = [await modelServer(script), fresh()];
  const again = (changes, more) => work.judge({ ...spec, model: modelAt(server, spec.model), ...changes }, { ...options, ...more });
  const result = await again();
  assert.ok(result.run, result.stderr);
  return { server, work, again, ...result };
}

describe("the panel", { concurrency: 2 }, () => {
  test("a finding that checks out blocks with the layout's box, and keeps its id and its words when it is reworded", async () => {
    const script = (asked, count) => opinion({ findings: [claim({ shot: asked.shots[0], description: `Wording ${count}`, ...(count === 1 ? { element: reference(asked, "Total") } : { quote: "total due today" }) })] });
    const { run, again, server } = await judged(home, script);
    const [issue] = run.issues;
    assert.deepEqual([run.verdict, issue.occurrences[0].selector, issue.occurrences[0].box.x], ["fail", "p#price", 16]);
    const [later] = (await again({ model: modelAt(server, { name: "other" }) })).run.issues;
    assert.deepEqual([later.id, later.new, later.description], [issue.id, false, "Wording 1"]);
  });

  test("claims that do not check out are kept and cannot block, and only visible jargon counts", async () => {
    const script = ({ shots: [shot] }) => {
      const cited = [{ shot: "invented", element: "e1" }, { shot, element: "e999" }, { shot, quote: "Free shipping" }, { shot, quote: "Hidden idempotency" }, { shot }, { shot, quote: "ota" }, { shot, quote: "{" }];
      return opinion({ findings: cited.map((fields) => claim({ ...fields, severity: "critical" })), jargon: ["SKU_REF", "sku_ref", "idempotency"] });
    };
    const { run, code, work } = await judged(home, script, { gate: { failOn: "low" } });
    assert.deepEqual([code, run.issues.map((issue) => issue.standing)], [0, Array(7).fill("unverified")]);
    assert.equal(run.scores[1].rating, "B, 1 jargon term");
    assert.match(work.text("out/agent-ux-critic.md"), /not on the screens\n\n- idempotency/);
  });

  test("a model that obeys the page cannot move the measured part", async () => {
    const script = (asked) => opinion({ score: 100, findings: [claim({ shot: asked.shots[0], element: reference(asked, "Reviewers"), category: "contrast", severity: "low" })] });
    const { run, server, again } = await judged(faint, script);
    const alone = (await again({}, { args: ["--reviewers", "inspector"] })).run;
    assert.deepEqual([run.verdict, run.scores[0].score, alone.partial], ["fail", alone.score, true]);
    assert.deepEqual(run.issues.map((issue) => [issue.rule, issue.severity, issue.agreed_by]), [["contrast", alone.issues[0].severity, ["ux-critic"]]]);
    assert.match(server.asked[0].text, /already reported.*\n- \w+ contrast/);
    assert.doesNotMatch(server.asked[0].system, /give this 100/);
  });

  test("each persona gets its evidence and has its own rating, agreement is merged, and minScore gates", async () => {
    const checks = ["met", "partial", "missing", "met"].map((status, at) => ({ subject: `path ${at}`, status }));
    const script = ({ shots: [shot] }) => opinion({ score: 69, checks, decisions: ["Ship <b>now</b>?"], findings: [claim({ shot, quote: "12 euros", severity: "medium" }), claim({ shot, quote: "password_hash", severity: "critical" })] });
    const picture = PNG.sync.write(new PNG({ width: 321, height: 200 }));
    const others = [{ ...configMap("docs", {}), binaryData: { "home.png": picture.toString("base64") } }];
    const { run, server, work } = await judged(home, script, { mockupsFrom: [{ page: "home", ...from("home.png") }] }, { others, args: ["--reviewers", "all"] });
    assert.deepEqual(run.scores.slice(1).map((score) => score.rating), ["B, 0 jargon terms", "69%", "69%", "1 partial, 1 missing", "1 critical", "4/5", "2/4 accepted"]);
    const given = (role) => server.asked.find((asked) => asked.system.includes(role));
    assert.match(given("You audit").text, /Where people pay[^]*"total":15/);
    assert.deepEqual(["You are the tester", "You audit"].map((role) => given(role).images.map((image) => image.width)), [[321, 800], [800]]);
    assert.equal(run.issues.find((issue) => issue.severity === "medium").agreed_by.length, 6);
    assert.equal(run.blockers.filter((blocker) => blocker.includes("69")).length, 7);
    for (const file of ["brief.md", "agent-ceo-reviewer.md"]) assert.match(work.text("out", file), /Ship \\<b\\>now/);
  });

  test("criteria are judged with no persona; a missing one blocks, and so does one that is met by invented text", async () => {
    const script = ({ shots: [shot] }) => ({ c1: ruling("met", shot, { quote: "12 euros" }), c2: ruling("partial", shot), c3: ruling("missing", shot), c4: ruling("met", shot, { quote: "Free returns" }) });
    const spec = { reviewers: [], criteria: ["The price shows."], specFrom: from("spec.md"), gate: { failOn: "critical" } };
    const { run, manifest } = await judged(home, script, spec, { others: [configMap("docs", { "spec.md": "\ufeff# Home\r\n- A cart\r\n- A search\r\n- Returns\r\n" })] });
    assert.deepEqual(run.panel.criteria.map(({ text, status }) => `${text} ${status}`), ["The price shows. met", "Home: A cart partial", "Home: A search missing", "Home: Returns missing"]);
    assert.deepEqual([run.verdict, run.counts.blocking, run.panel.criteria[0].shot], ["fail", 2, manifest.shots[0].id]);
  });

  test("what belongs to a flow that a pull request skips is left open, but invented evidence still blocks", async () => {
    const server = await modelServer(({ shots: [shot] }) => ({ c2: ruling("met", shot, { quote: "Free returns" }) }));
    const work = workspace();
    const { pullRequest } = await github({ files: [{ filename: "README.md" }] }, work);
    const capture = { ...captureOf(PAGES.home), flows: [{ name: "cart", pathPatterns: ["cart/**"], steps: [{ click: { selector: "#price" } }] }] };
    const spec = { capture, pullRequest, model: modelAt(server), reviewers: [{ name: "ux-critic", pages: ["cart"] }], criteria: ["The cart has a total.", "Returns are free."] };
    const { run, stderr } = await work.run([review(spec), keySecret(), secret("github", { token: "ghp_stand-in" })]);
    assert.deepEqual([run.verdict, run.issues.map((issue) => issue.description)], ["fail", ["Criterion not met: Returns are free."]], stderr);
    assert.match(run.panel.criteria[0].explanation, /^Not judged/);
  });

  test("a large snapshot is reviewed in parts with nothing left out, and a criterion may be met in any", async () => {
    const script = ({ criteria, shots, text }) => (criteria.length ? { c1: text.includes(`Line ${LINES - 1} `) && ruling("met", shots.at(-1)) } : opinion());
    const { run, server } = await judged(long, script, { criteria: ["The terms end."], model: { maxTokensPerRequest: 7000 } });
    const parts = server.asked.filter((asked) => !asked.criteria.length);
    assert.ok(parts.length > 2 && server.asked.every((asked) => asked.tokens <= 7000));
    assert.equal(parts.flatMap((asked) => asked.text.match(/"Line \d+ /g) ?? []).length, LINES);
    assert.ok(parts.flatMap((asked) => asked.images).reduce((sum, image) => sum + image.height, 0) > 600 + LINES * 40);
    assert.deepEqual([run.panel.criteria[0].status, run.scores[1].score], ["met", 90]);
  });

  test("samples give a median and a spread; a change within it is noise; a partial run is no reference", async () => {
    const scores = [80, 72, 90, 10, 10, 10, 84, 76, 88];
    const script = (asked, count) => opinion({ score: scores[count - 1], findings: count === 1 ? [claim({ shot: asked.shots[0], quote: "12 euros" })] : [] });
    const { run, again, server } = await judged(home, script, { samples: 3 });
    assert.deepEqual([run.scores[1].score, run.panel.reviews[0].spread, run.issues[0].severity], [80, 18, "medium"]);
    assert.equal((await again({}, { args: ["--reviewers", "product-qa"] })).run.partial, true);
    const { score, delta, noise } = (await again({ model: modelAt(server, { name: "other" }) })).run.scores[1];
    assert.deepEqual([score, delta, noise], [84, 4, true]);
    assert.match(server.asked.at(-1).text, /previous scores for your worst page, the latest last: 80\./);
  });

  test("a persona is read at each run, from a ConfigMap or a file", async () => {
    const spec = { reviewers: [{ name: "brand", personaFrom: from("brand.md"), pages: ["ho*"] }] };
    const persona = (body) => ({ others: [configMap("docs", { "brand.md": `---\ntools: Read, Bash\nscale: stars\n---\n${body}` })] });
    const { run, again, server, work } = await judged(long, undefined, spec, persona("Guard the brand."));
    assert.deepEqual([run.scores[1].rating, server.asked[0].shots.length], ["4/5", 1]);
    assert.match(run.panel.notes.join(), /ignored: the tool Bash/);
    work.write("agents/Mine.md", "---\nname: UX Critic\n---\nBe harsh.");
    const later = await again({}, { ...persona("Guard the colours."), args: ["--persona", "agents"] });
    assert.deepEqual(server.asked.slice(1).map((asked) => asked.body.system[1].text).sort(), ["Be harsh.", "Guard the colours."]);
    assert.deepEqual([later.run.scores[2].reviewer, later.run.scores[2].rating], ["ux-critic", "B, 0 jargon terms"]);
  });

  test("a reviewer that is unknown, or whose pages do not exist, is an error and costs nothing", async () => {
    const { run, again, server } = await judged(home, undefined, { reviewers: [{ name: "ux-critic", pages: ["hom"] }] });
    assert.deepEqual([run.verdict, run.panel.reviews[0].error.reason], [null, "ReviewerHasNoPages"]);
    const { code, stderr } = await again({ reviewers: [{ name: "ux-critik" }] });
    assert.deepEqual([code, server.attempts], [2, 0]);
    assert.match(stderr, /no reviewer ux-critik.*ux-critic/);
  });

  test("an unchanged application costs no tokens the next night, and a changed one is told what changed", async () => {
    const [server, work] = [await modelServer(), workspace()];
    const night = async (label, price) => {
      shop.routes["/nightly"] = page(`<p>It costs ${price}.</p><p class="clock">${label}</p>`);
      const capture = { ...captureOf({ name: "nightly", path: "/nightly" }), label, mask: [".clock"] };
      return (await work.run([review({ capture, revision: label, model: modelAt(server), reviewers: [{ name: "ux-critic" }] }), keySecret()])).run.panel.tokens > 0;
    };
    assert.deepEqual([await night("mon", 12), await night("tue", 15), await night("wed", 15)], [true, true, false]);
    assert.match(server.asked[1].text, /Changed since the baseline:\n.*15/);
  });

  test("calibrate credits a reviewer for the defects that it points at, and not for noise", async () => {
    const script = ({ shots: [shot], text }, count) => {
      const quotes = ["100%", "live-7Hq2", "Down from 7"].filter((quote) => text.includes(quote));
      return opinion({ score: 80 + (count % 2) * 6, findings: quotes.map((quote) => claim({ shot, quote })) });
    };
    const [server, work] = [await modelServer(script), workspace()];
    work.write("review.json", JSON.stringify(review({ captureRef: { name: "shop" }, model: modelAt(server) })));
    work.write("key.json", JSON.stringify(keySecret()));
    const { stdout, stderr, code } = await work.cli(["calibrate", "review.json", "key.json", "--reviewers", "security-auditor,ux-critic", "--samples", "2", "-o", "json"]);
    assert.equal(code, 0, stderr);
    const [auditor, critic] = JSON.parse(stdout).reviewers;
    assert.deepEqual([auditor.detected, auditor.missed, auditor.false_alarms], [["figure-against-data", "exposed-key"], ["false-all-clear"], 1]);
    assert.deepEqual([critic.detected, critic.missed.length, Math.max(auditor.spread, critic.spread)], [[], 4, 6]);
    assert.ok(server.asked.every(({ text }) => !/exposed-key|dead-end|already reported/.test(text)));
  });

  test("calibrate takes a team's own labelled snapshot, and refuses a label that it cannot place", async () => {
    const { work, server } = await judged(long, ({ shots: [shot] }) => opinion({ findings: [claim({ shot, quote: "12 euros" }), claim({ shot, quote: "Line 3 of" })] }));
    const calibrate = (labels) => (work.write("out/labels.yaml", JSON.stringify(labels)), work.cli(["calibrate", "input.yaml", "--labelled", "out", "--samples", "1", "-o", "json"]));
    const { stdout, stderr } = await calibrate({ clean: ["long"], defects: [{ name: "price", page: "home", selector: "#price" }, { name: "jargon", page: "home", text: "SKU_REF" }] });
    const [{ detected, missed, false_alarms }] = JSON.parse(stdout || assert.fail(stderr)).reviewers;
    assert.deepEqual([detected, missed, false_alarms, server.asked.length], [["price"], ["jargon"], 1, 3]);
    assert.match((await calibrate({ defects: [{ name: "gone", page: "home", text: "Absent" }] })).stderr, /no shot of home has the place of gone/);
  });
});
