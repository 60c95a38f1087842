// The inspector's fixtures, in Firefox.
process.env.TEST_BROWSER = "firefox";
await import("../inspect/rules.test.js");
