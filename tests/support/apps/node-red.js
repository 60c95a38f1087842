// Node-RED's editor, with a user `demo` and one small flow.
import { createRequire } from "node:module";
import { workspace } from "../sightline.js";
import { PASSWORD, exec, freePort, installed, serve } from "./process.js";

const FLOW = [
  { id: "orders", type: "tab", label: "Orders" },
  { id: "start", z: "orders", type: "inject", name: "New order", props: [], repeat: "", crontab: "", x: 140, y: 80, wires: [["log"]] },
  { id: "log", z: "orders", type: "debug", name: "Log it", active: true, complete: "payload", x: 360, y: 80, wires: [] },
];

export async function startNodeRed() {
  const prefix = await installed("node-red-4", (folder) => exec("npm", ["install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", "node-red@4"]));
  const require = createRequire(`${prefix}/`);
  const [space, port] = [workspace(), await freePort()];
  const users = [{ username: "demo", password: require("bcryptjs").hashSync(PASSWORD, 4), permissions: "*" }];
  const editorTheme = { tours: false, palette: { catalogues: [] } };
  const settings = { uiHost: "127.0.0.1", uiPort: port, flowFile: "flows.json", adminAuth: { type: "credentials", users }, editorTheme };
  space.write("settings.js", `module.exports = ${JSON.stringify(settings)};`);
  space.write("flows.json", JSON.stringify(FLOW));
  return serve(port, process.execPath, [require.resolve("node-red/red.js"), "--no-telemetry", "--userDir", space.dir]);
}
