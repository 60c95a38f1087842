{{- $name := include "sightline.globalName" . }}
{{- range .Values.watchNamespaces | default (list "") }}
{{- include "sightline.grant" (dict "root" $ "name" $name "namespace" . "rules" "sightline.rules.reconcile") }}
{{- end }}
{{- include "sightline.grant" (dict "root" . "name" (print $name "-auth") "rules" "sightline.rules.authenticate") }}
{{- include "sightline.grant" (dict "root" . "name" (print $name "-profiles") "rules" "sightline.rules.profiles") }}
{{- if .Values.storage.url }}
{{- include "sightline.grant" (dict "root" . "name" (print $name "-lease") "namespace" .Release.Namespace "rules" "sightline.rules.lead") }}
{{- end }}
