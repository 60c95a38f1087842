import assert from "node:assert/strict";
import { test } from "node:test";
import { workspace } from "../support/sightline.js";

const history = (work, ...args) => work.cli(["history", "shop", "--store", "store", ...args]);

async function imported(text, ...args) {
  const work = workspace();
  const result = await history(work, "--import", work.write("scores", text), "-o", "json", ...args);
  return { work, ...result, rows: result.code === 0 ? JSON.parse(result.stdout) : undefined };
}

const CLEAN = "date,ux-critic,enterprise-executive\n2026-03-14,72,3/5\n2026-04-01,80,\n";

test("scores are the same however a spreadsheet or a person saved them", async () => {
  const { rows } = await imported(CLEAN);
  assert.deepEqual(rows.map((row) => row.scores.map(({ score, delta }) => [score, delta])), [[[72, null], [60, null]], [[80, 8]]]);
  for (const text of [
    '\ufeffsep=;\r\nOur scores\r\n\r\nDate;UX Critic;Enterprise Executive;Notes;\r\n01.04.2026;80,0;n/a;"a;b";\r\n;;;;\r\n14.03.2026; 72 % ;3/5;;\r\n',
    "date\tux-critic\tenterprise-executive\r3/14/2026\t72\t3/5\r4/1/2026\t80\r",
    "# Scores\n\n| Date | ux-critic | enterprise-executive |\n|---|--:|---|\n| 14 Mar 2026 | **72** | 3/5 |\n| 1 Apr 2026 | 80 | - |\n\nKept by hand.\n",
  ]) {
    const other = await imported(text);
    assert.deepEqual(other.rows, rows, other.stderr);
  }
});

test("importing again changes nothing, and the table shows ratings and changes", async () => {
  const { work } = await imported(CLEAN);
  const { stdout } = await history(work, "--import", "scores");
  assert.match(stdout, /^RUN .*UX-CRITIC.*\nimported +2026-03-14 00:00 +72 +60 \[3\/5\]\nimported +2026-04-01 00:00 +80 \(\+8\) +-\n$/);
});

test("exported CSV holds no formula, and it and the JSON import to the same rows", async () => {
  const { work, rows, stdout: json } = await imported('date,revision,@brand\n2026-03-14,"=SUM(1,2)",70 (-1 star)\n');
  const { stdout: csv } = await history(work, "-o", "csv");
  assert.equal(csv, `run,date,snapshot,revision,verdict,partial,'@brand,'@brand rating\n,2026-03-14T00:00:00Z,,"'=SUM(1,2)",,false,70,'-1 star\n`);
  for (const text of [csv, json]) assert.deepEqual((await imported(text)).rows, rows);
});

test("what is doubtful is refused with its line and the remedy, and nothing is imported", async () => {
  for (const [text, expected] of [
    ["date,ux\n1/2/2026,70\n", /line 2: .*--date-format/],
    ["date,enterprise-executive\n2026-01-02,4\n", /line 2: .*no scale.*4\/5/],
    ["date,ux\n2026-01-02,70\n2026-01-03,170\n", /line 3: "170" under ux/],
    ["date,ux\n2026-01-02,70,5\n", /line 2: "5" is in a column with no title/],
    ["", /no header row/],
    [Buffer.from(`\ufeff${CLEAN}`, "utf16le"), /not UTF-8/],
  ]) {
    const { code, stderr, work } = await imported(text);
    assert.match(stderr, expected);
    assert.deepEqual([code, (await history(work)).code], [2, 2]);
  }
  assert.equal((await imported("date,ux\n1/2/2026,70\n", "--date-format", "%d/%m/%Y")).rows[0].at, "2026-02-01T00:00:00Z");
});
