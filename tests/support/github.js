// The stand-in for GitHub, holding each request to GitHub's own OpenAPI description.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import Ajv from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import { OPERATIONS, handler } from "./github-rules.js";
import { site } from "./site.js";

const PACKAGE = "@octokit/openapi@24.0.0";
const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "sightline-dev");

export const HEAD = "0123456789abcdef0123456789abcdef01234567";

/** The package takes 400 MB, so only the one description that is needed is kept. */
function description() {
  const kept = join(cache, `${PACKAGE.replace(/\W+/g, "-")}.json`);
  if (!existsSync(kept)) {
    mkdirSync(cache, { recursive: true });
    const cwd = mkdtempSync(join(cache, "download-"));
    const archive = execFileSync("npm", ["pack", "--silent", PACKAGE], { cwd, encoding: "utf8" }).trim();
    const file = "package/generated/api.github.com.json";
    execFileSync("tar", ["-xzf", archive, file], { cwd });
    renameSync(join(cwd, file), kept);
    rmSync(cwd, { recursive: true });
  }
  return JSON.parse(readFileSync(kept, "utf8"));
}

/** The source of a module that exports a validator of each operation's parameters and body. It refuses unknown ones too. */
export function validatorSource() {
  const { paths, components } = description();
  const ajv = new Ajv({ strict: false, validateFormats: false, code: { source: true, esm: true } });
  const closed = (_key, value) => (value?.properties && value.type === "object" ? { ...value, additionalProperties: false } : value);
  const names = {};
  for (const operation of Object.keys(OPERATIONS)) {
    const [method, path] = operation.split(" ");
    const { parameters, requestBody } = paths[path][method.toLowerCase()];
    const declared = parameters.map((one) => (one.$ref ? components.parameters[one.$ref.split("/").at(-1)] : one));
    const properties = {
      parameters: { type: "object", properties: Object.fromEntries(declared.map(({ name, schema }) => [name, schema])) },
      ...(requestBody && { body: requestBody.content["application/json"].schema }),
    };
    const schema = { type: "object", properties, required: requestBody?.required ? ["body"] : [] };
    const inlined = (key, value) => closed(key, value?.$ref ? components.schemas[value.$ref.split("/").at(-1)] : value);
    const name = operation.replace(/\W+/g, "_");
    ajv.addSchema(JSON.parse(JSON.stringify(schema), inlined), (names[name] = name));
  }
  return standalone(ajv, names);
}

let validators;

/** Resolves to the pull request's `state`, which a test may change, and the `pullRequest` field that reaches it. */
export async function github(state, space) {
  if (!validators) {
    writeFileSync(space.path("validators.mjs"), validatorSource());
    validators = await import(space.path("validators.mjs"));
  }
  state.head ??= HEAD;
  const handle = handler(state, validators);
  const { url } = await site(new Proxy({}, { get: () => handle }));
  const tokenFrom = { secretKeyRef: { name: "github", key: "token" } };
  return { state, pullRequest: { repository: "example/shop", number: 42, head: state.head, tokenFrom, apiUrl: `${url}/api/v3` } };
}

/** A file of a pull request whose lines that end in a comment `added` are new. */
export function changedFile(filename, source) {
  const lines = source.trimEnd().split("\n").map((line) => (/ added$/.test(line) ? "+" : " ") + line);
  const before = lines.filter((line) => line[0] === " ").length;
  return { filename, status: "modified", patch: [`@@ -1,${before} +1,${lines.length} @@`, ...lines].join("\n") };
}

/** The number of the first line of `source` that has `text`. */
export const lineOf = (source, text) => source.split("\n").findIndex((line) => line.includes(text)) + 1;
