{{- /* Templates, because Helm never upgrades what is in a chart's crds/ folder. */}}
{{- if .Values.crds.install }}
{{- range $path, $_ := .Files.Glob "crd-sources/*.yaml" }}
{{- $metadata := dict "labels" (include "sightline.labels" $ | fromYaml) "annotations" (include "sightline.keep" $ | fromYaml) }}
---
{{ merge ($.Files.Get $path | fromYaml) (dict "metadata" $metadata) | toYaml }}
{{- end }}
{{- end }}
