import js from "@eslint/js";
import globals from "globals";

const IN_A_PAGE = ["src/**/*.js", "browser/src/evidence/page/**/*.js"];

export default [
  { ignores: ["target/", "sightline-out/", ".sightline/"] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  { ignores: IN_A_PAGE, languageOptions: { globals: globals.node } },
  // Besides the pages' own scripts: code that hands functions to a page.
  {
    files: [...IN_A_PAGE, "browser/**/*.js", "tests/**/*.js", "e2e/**/*.js", "benches/**/*.js", "eval/**/*.js"],
    languageOptions: { globals: globals.browser },
  },
];
