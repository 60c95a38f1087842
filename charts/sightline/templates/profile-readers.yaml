{{- /* Any review can name a cluster profile, so it is no secret. `sightline settings` and `wait` read it. */}}
{{- $name := print (include "sightline.globalName" .) "-profile-readers" }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}
  labels:
    {{- include "sightline.labels" . | nindent 4 }}
rules:
  - {apiGroups: [sightline.dev], resources: [clusterreviewprofiles], verbs: [get, list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name }}
  labels:
    {{- include "sightline.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name }}}
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:authenticated"}
