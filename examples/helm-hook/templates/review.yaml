apiVersion: sightline.dev/v1alpha1
kind: AcceptanceReview
metadata:
  name: {{ .Release.Name }}
spec:
  # New with each upgrade, so that no earlier verdict stands for this one.
  revision: release-{{ .Release.Revision }}
  # Holds the run until the new pods have replaced the old ones.
  triggers:
    - rollout: {kind: Deployment, name: {{ .Release.Name }}}
  gate:
    enforce: {{ eq .Values.gate "conditions" }}
  capture:
    target: {url: "http://{{ .Release.Name }}"}
    {{- toYaml .Values.capture | nindent 4 }}
