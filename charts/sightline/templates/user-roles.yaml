apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "sightline.globalName" . }}-view
  labels:
    {{- include "sightline.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - {apiGroups: [sightline.dev], resources: [acceptancereviews, visualcaptures], verbs: [get, list, watch]}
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
    resources: [acceptancereviews, visualcaptures]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
