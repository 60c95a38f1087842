{{- if ne .Values.gate "conditions" }}
{{- $name := print .Release.Name "-gate" }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $name }}
  annotations:
    helm.sh/hook: post-install,post-upgrade
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  backoffLimit: 0   # a failing verdict is an answer
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: {{ $name }}
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: wait
          image: {{ .Values.sightlineImage }}
          args: [wait, {{ .Release.Name }}, --revision, release-{{ .Release.Revision }}, --timeout, 15m]
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}
rules:
  - {apiGroups: [sightline.dev], resources: [acceptancereviews], resourceNames: [{{ .Release.Name }}], verbs: [get]}
  # To see that the verdict is about the template that is deployed now.
  - {apiGroups: [apps], resources: [deployments], resourceNames: [{{ .Release.Name }}], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}}
subjects: [{kind: ServiceAccount, name: {{ $name }}}]
{{- end }}
