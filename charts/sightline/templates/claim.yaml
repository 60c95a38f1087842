{{- if not (or .Values.storage.url .Values.storage.volume.existingClaim) }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  {{- include "sightline.metadata" . | nindent 2 }}
  annotations:
    {{- include "sightline.keep" . | nindent 4 }}
spec:
  accessModes: [ReadWriteOnce]
  {{- with .Values.storage.volume.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests:
      storage: {{ .Values.storage.volume.size | quote }}
{{- end }}
