import { startDjango } from "../support/apps/django.js";
import { startGitea } from "../support/apps/gitea.js";
import { startNodeRed } from "../support/apps/node-red.js";
import { testExample } from "./application.js";

testExample("gitea", startGitea, "issue--open--owner--desktop", /Order 8 shows the wrong total/);
testExample("django-admin", startDjango, "find-user--staff--desktop--step-03", /demo@example\.com/);
testExample("node-red", startNodeRed, "editor--editor--desktop--scroll-0", /New order/);
