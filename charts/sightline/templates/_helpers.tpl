{{/* Short enough for the longest suffix to fit in 63 characters. */}}
{{- define "sightline.name" -}}
{{- ternary .Release.Name (printf "%s-sightline" .Release.Name) (contains "sightline" .Release.Name) | trunc 53 | trimSuffix "-" -}}
{{- end }}

{{/* For objects outside the release's namespace, where releases of one name would collide. */}}
{{- define "sightline.globalName" -}}
{{ include "sightline.name" . }}-{{ .Release.Namespace }}
{{- end }}

{{- define "sightline.selector" -}}
app.kubernetes.io/name: sightline
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "sightline.labels" -}}
{{ include "sightline.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" | trunc 63 }}
{{- end }}

{{- define "sightline.metadata" -}}
name: {{ include "sightline.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "sightline.labels" . | nindent 2 }}
{{- end }}

{{/* Removing the chart must lose neither reviews nor artifacts, whether Helm or Argo CD removes it. */}}
{{- define "sightline.keep" -}}
helm.sh/resource-policy: keep
argocd.argoproj.io/sync-options: Prune=false,Delete=false
{{- end }}

{{- define "sightline.image" -}}
{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}
{{- end }}

{{- define "sightline.subjects" -}}
- kind: ServiceAccount
  name: {{ include "sightline.name" . }}
  namespace: {{ .Release.Namespace | quote }}
{{- end }}

{{/* The values under `jobs` that are set, as the operator reads them. */}}
{{- define "sightline.jobSettings" -}}
{{- $settings := dict "imagePullPolicy" .Values.imagePullPolicy }}
{{- range $key, $value := omit .Values.jobs "keepFinished" }}
{{- if $value }}{{ $_ := set $settings $key $value }}{{ end }}
{{- end }}
{{- toJson $settings }}
{{- end }}
