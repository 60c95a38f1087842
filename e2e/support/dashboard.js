// Accounts for the dashboard, and browsers that are signed in to it.
import { visit } from "../../tests/report/browser.js";

/** The token of a new service account with this cluster role in the namespace, or with no rights. */
export async function account(team, name, role) {
  await team.kubectl(["create", "serviceaccount", name]);
  if (role) await team.kubectl(["create", "rolebinding", name, "--clusterrole", role, "--serviceaccount", `${team.name}:${name}`]);
  return (await team.kubectl(["create", "token", name])).trim();
}

export async function submitToken(tab, token) {
  await tab.getByLabel("Kubernetes token").fill(token);
  await tab.getByRole("button", { name: "Sign in" }).click();
  return tab;
}

export const signedIn = async (t, token, url, options) => submitToken(await visit(t, url, options), token);
