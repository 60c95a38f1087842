// Whether a finding is real, as judged from its crop. The judgements are model-labelled.
import { readFileSync } from "node:fs";
import { parse } from "yaml";

const judgements = parse(readFileSync(new URL("judgements.yaml", import.meta.url), "utf8"));

/** Counts the real ones among these findings. One that nobody has looked at counts as false. */
export function judge(keys) {
  const doubtful = keys.filter((key) => !(key in judgements.real));
  for (const key of doubtful) console.log(`  ${key in judgements.unreal ? "not real" : "NOT YET JUDGED"}: ${key}`);
  return { real: keys.length - doubtful.length, all: keys.length };
}
