-- Argo CD's health check for AcceptanceReview and VisualCapture. Without one, both are healthy as soon as they exist.
local status = obj.status or {}

local ready, scheduled = {}, {}
for _, condition in ipairs(status.conditions or {}) do
  if condition.type == "Ready" then ready = condition end
  if condition.type == "Scheduled" then scheduled = condition end
end

if status.observedGeneration ~= obj.metadata.generation then
  return { status = "Progressing", message = "Waiting for Sightline to see the change." }
end
if status.phase ~= "Completed" and status.phase ~= "Failed" and status.phase ~= "Suspended" then
  return { status = "Progressing", message = ready.message }
end

-- The conditions still describe the last run while an edit or a request waits for its own.
local request = (obj.metadata.annotations or {})["sightline.dev/run"] or ""
local current = (status.inputs or {}).generation == obj.metadata.generation
  and ready.status ~= "Unknown"
  and (request == "" or request == status.lastHandledRequest)

if not current and obj.spec.suspend then
  return { status = "Suspended", message = "Suspended before this change was reviewed." }
elseif not current then
  return { status = "Progressing", message = "Waiting for the run to start." }
elseif ready.status ~= "True" then
  return { status = "Degraded", message = ready.message }
elseif scheduled.status == "False" then
  return { status = "Degraded", message = scheduled.message }
end
return { status = "Healthy", message = ready.message }
