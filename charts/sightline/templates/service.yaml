apiVersion: v1
kind: Service
metadata:
  {{- include "sightline.metadata" . | nindent 2 }}
spec:
  selector:
    {{- include "sightline.selector" . | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
    - {name: metrics, port: 9090, targetPort: metrics}
