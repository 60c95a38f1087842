{{/* A role and its binding to the operator. Takes root, name, rules and, for a Role, namespace. */}}
{{- define "sightline.grant" -}}
{{- $kind := ternary "ClusterRole" "Role" (empty .namespace) }}
{{- $metadata := dict "name" .name "labels" (include "sightline.labels" .root | fromYaml) }}
{{- with .namespace }}{{ $_ := set $metadata "namespace" . }}{{ end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  {{- toYaml $metadata | nindent 2 }}
rules:
  {{- include .rules .root | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  {{- toYaml $metadata | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ .name }}}
subjects:
  {{- include "sightline.subjects" .root | nindent 2 }}
{{- end }}

{{- define "sightline.rules.reconcile" -}}
# patch: the API starts and approves runs by annotation. create, delete: a check is a review that expires.
- {apiGroups: [sightline.dev], resources: [acceptancereviews], verbs: [get, list, watch, create, patch, delete]}
- {apiGroups: [sightline.dev], resources: [visualcaptures], verbs: [get, list, watch, create, update, patch, delete]}
- {apiGroups: [sightline.dev], resources: [reviewprofiles], verbs: [get, list, watch]}
# finalizers: needed to own children with blockOwnerDeletion.
- apiGroups: [sightline.dev]
  resources: [acceptancereviews/status, visualcaptures/status, acceptancereviews/finalizers, visualcaptures/finalizers]
  verbs: [update, patch]
- {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch, create, delete]}
- {apiGroups: [""], resources: [pods], verbs: [get, list, watch]}
# A target's Service leads to the workloads that a review follows.
- {apiGroups: [""], resources: [services], verbs: [list, watch]}
{{- /* An upgrade with --reuse-values has no such value. */}}
{{- if dig "enabled" true (.Values.environments | default dict) }}
- {apiGroups: [""], resources: [services], verbs: [create, delete]}
{{- end }}
# A namespace's UID tells it from an earlier one of the same name.
- {apiGroups: [""], resources: [namespaces], verbs: [get]}
# list: a quota's refusal of a pod shows only as an Event.
- {apiGroups: [""], resources: [events], verbs: [list, create]}
- {apiGroups: [apps], resources: [deployments, statefulsets, daemonsets], verbs: [list, watch]}
{{- if .Values.serverLogs.enabled }}
- {apiGroups: [""], resources: [pods/log], verbs: [get]}
{{- end }}
{{- end }}

{{- define "sightline.rules.authenticate" -}}
- {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}
- {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}
{{- end }}

{{- define "sightline.rules.profiles" -}}
- {apiGroups: [sightline.dev], resources: [clusterreviewprofiles], verbs: [get, list, watch]}
{{- end }}

{{- define "sightline.rules.lead" -}}
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [{{ include "sightline.name" . }}]
  verbs: [get, update, patch]
{{- end }}
