{{- with .Values.monitoring.serviceMonitor }}
{{- if .enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- merge (include "sightline.metadata" $ | fromYaml) (dict "labels" .labels) | toYaml | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "sightline.selector" $ | nindent 6 }}
  # Makes the job `sightline`, which the alerts select, whatever the release is called.
  jobLabel: app.kubernetes.io/name
  endpoints:
    - port: metrics
      interval: {{ .interval }}
      # The namespace label of a series is the review's, not the operator's.
      honorLabels: true
{{- end }}
{{- end }}
