// The rules that every status must keep, whatever a test is about.
import assert from "node:assert/strict";

const TYPES = ["Reconciling", "Complete", "Passed", "Ready", "Stalled"];
const ABSENT = undefined;

const ROWS = {
  running: ["True", "False", "Unknown", "Unknown", ABSENT],
  passed: [ABSENT, "True", "True", "True", ABSENT],
  failed: [ABSENT, "True", "False", "False", "True"],
  reported: [ABSENT, "True", "False", "True", ABSENT],
  passedBefore: [ABSENT, "True", "True", "Unknown", ABSENT],
  failedBefore: [ABSENT, "True", "False", "Unknown", ABSENT],
  unscheduled: [ABSENT, "True", "True", "False", "True"],
  neverRan: [ABSENT, "False", "Unknown", "Unknown", ABSENT],
};

export const condition = (resource, type) => resource.status?.conditions?.find((one) => one.type === type);

/** The rows of the table that this status may show. */
function situations({ kind, metadata, spec, status }) {
  if (["Waiting", "Queued", "Capturing", "Reviewing"].includes(status.phase)) return ["running"];
  if (status.phase === "Suspended") return ["neverRan"];
  const passed = kind === "VisualCapture" || ["pass", "warn"].includes(status.verdict);
  const { reason } = condition({ status }, "Ready");
  if (spec.suspend && reason === "Suspended") return ["passedBefore", "failedBefore"];
  if (reason === "InvalidSchedule") return ["unscheduled", "failed"];
  if (status.phase === "Completed" && passed && !["PartialRun", "FixNotApplied"].includes(reason)) return ["passed"];
  if (status.inputs?.generation !== metadata.generation) return ["failed", "reported"];
  return [spec.gate?.enforce === false ? "reported" : "failed"];
}

export function checkConditions(resource) {
  if (!resource.apiVersion?.startsWith("sightline.dev/")) return;
  const { kind, metadata, status } = resource;
  const check = (holds, rule) => assert.ok(holds, `${kind} ${metadata.name}: ${rule}\n${JSON.stringify(status, null, 2)}`);

  if (status.observedGeneration === -1) return check(!status.conditions?.length, "an unseen resource has no conditions");
  check(status.observedGeneration <= metadata.generation, "observedGeneration is never ahead");

  const row = TYPES.map((type) => condition(resource, type)?.status).join();
  const allowed = situations(resource);
  check(allowed.some((name) => ROWS[name].join() === row), `the conditions are not those of a resource that is ${allowed.join(" or ")}`);
  for (const { type, reason, message, observedGeneration } of status.conditions) {
    check(reason && message, `${type} has a reason and a message`);
    check(observedGeneration === status.observedGeneration, `${type} is of the observed generation`);
  }
  if (kind === "AcceptanceReview") check(Boolean(status.verdict) === (status.phase === "Completed"), "only a completed run has a verdict");
  if (status.phase === "Failed") check(status.error?.reason && status.error.message, "a failed run says why");
}

/** Whether the status is the finished answer to the present spec and the present request for a run. */
export function isFinished({ metadata, status }) {
  const request = metadata.annotations?.["sightline.dev/run"];
  return (
    status.observedGeneration === metadata.generation &&
    (!request || status.lastHandledRequest === request) &&
    ["Completed", "Failed"].includes(status.phase)
  );
}
