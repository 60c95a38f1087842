{{- if .Values.ingress.enabled }}
{{- $host := (required "ingress.enabled needs externalUrl, whose host it serves" .Values.externalUrl | urlParse).hostname }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "sightline.metadata" . | nindent 2 }}
  {{- with .Values.ingress.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .Values.ingress.tlsSecretName }}
  tls:
    - {hosts: [{{ quote $host }}], secretName: {{ quote . }}}
  {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: {{ include "sightline.name" . }}, port: {name: http}}
{{- end }}
