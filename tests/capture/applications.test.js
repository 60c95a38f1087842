import { startGitea } from "../support/apps/gitea.js";
import { testExample } from "./application.js";

testExample("gitea", startGitea, "issue--open--owner--desktop", /Order 8 shows the wrong total/, "firefox");
