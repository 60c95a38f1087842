apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "sightline.globalName" . }}-view
  labels:
    {{- include "sightline.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - {apiGroups: [sightline.dev], resources: [acceptancereviews, visualcaptures, reviewprofiles], verbs: [get, list, watch]}
---
# Nothing on status: whoever could write it could forge a pass.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "sightline.globalName" . }}-edit
  labels:
    {{- include "sightline.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
  - apiGroups: [sightline.dev]
    resources: [acceptancereviews, visualcaptures, reviewprofiles]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  # A namespace's admin can give out only the rights that it has.
  - {apiGroups: [sightline.dev], resources: [acceptancereviews/approval], verbs: [create]}
---
# Reads reviews, and approves or rejects their runs through the dashboard and the API. It can change no spec.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "sightline.globalName" . }}-approve
  labels:
    {{- include "sightline.labels" . | nindent 4 }}
rules:
  - {apiGroups: [sightline.dev], resources: [acceptancereviews], verbs: [get, list, watch]}
  - {apiGroups: [sightline.dev], resources: [acceptancereviews/approval], verbs: [create]}
