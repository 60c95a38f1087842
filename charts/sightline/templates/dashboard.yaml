{{- with .Values.monitoring.dashboard }}
{{- if .enabled }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- merge (include "sightline.metadata" $ | fromYaml) (dict "labels" .labels) | toYaml | nindent 2 }}
data:
  sightline.json: |
    {{- $.Files.Get "monitoring/dashboard.json" | nindent 4 }}
{{- end }}
{{- end }}
