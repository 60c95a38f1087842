{{- $name := include "sightline.name" . }}
{{- $bucket := .Values.storage.url }}
{{- $replicas := int .Values.replicas }}
{{- /* Azure gives its token only to a pod with this label. */}}
{{- $identity := ternary (dict "azure.workload.identity/use" "true") dict (hasKey (.Values.serviceAccount.annotations | default dict) "azure.workload.identity/client-id") }}
{{- if and (gt $replicas 1) (not $bucket) }}
{{- fail "replicas above 1 need a bucket in storage.url, because a volume has one writer" }}
{{- end }}
{{- /* An upgrade with --reuse-values has no such value. */}}
{{- $oidc := .Values.oidc | default dict }}
{{- if and $oidc.issuer (not (and $oidc.clientId .Values.externalUrl)) }}
{{- fail "oidc.issuer needs oidc.clientId, and externalUrl for the way back from the provider" }}
{{- end }}
{{- if hasPrefix "system:" ($oidc.prefix | default "") }}
{{- fail "oidc.prefix must not begin with system:, which would let the provider name Kubernetes' own users" }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "sightline.metadata" . | nindent 2 }}
spec:
  replicas: {{ $replicas }}
  {{- if $bucket }}
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  {{- else }}
  strategy:
    type: Recreate
  {{- end }}
  selector:
    matchLabels:
      {{- include "sightline.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "sightline.labels" . | fromYaml) .Values.podLabels $identity | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      serviceAccountName: {{ $name }}
      # A Service named sightline would otherwise add SIGHTLINE_* variables of its own.
      enableServiceLinks: false
      securityContext: {{ toJson .Values.podSecurityContext }}
      {{- range $key := list "imagePullSecrets" "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
      {{- with get $.Values $key }}
      {{ $key }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      {{- if gt $replicas 1 }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "sightline.selector" . | nindent 14 }}
      {{- end }}
      containers:
        - name: operator
          image: {{ include "sightline.image" . | quote }}
          imagePullPolicy: {{ .Values.imagePullPolicy }}
          args: [operator]
          env:
            {{- $settings := dict
              "STORE" ($bucket | default "/var/lib/sightline")
              "SERVICE_URL" (printf "http://%s.%s.svc:8080" $name .Release.Namespace)
              "EXTERNAL_URL" (trimSuffix "/" .Values.externalUrl)
              "IMAGE" (include "sightline.image" .)
              "BROWSER_IMAGE" (printf "%s:%s" .Values.browserImage.repository (.Values.browserImage.tag | default .Chart.AppVersion))
              "FIREFOX_IMAGE" (and .Values.firefoxImage.repository (printf "%s:%s" .Values.firefoxImage.repository (.Values.firefoxImage.tag | default .Chart.AppVersion)))
              "NAMESPACES" (join "," .Values.watchNamespaces)
              "LEASE" (ternary $name "" (not (empty $bucket)))
              "JOBS" (include "sightline.jobSettings" .)
              "JOB_TTL" .Values.jobs.keepFinished
              "KEEP_DELETED" .Values.storage.keepDeleted
              "KEEP_HISTORY" .Values.storage.keepHistory
              "NAMESPACE_MIB" (int .Values.storage.namespaceMiB)
              "LONGEST_TIMEOUT" .Values.limits.longestTimeout
              "START_TIMEOUT" .Values.limits.startTimeout
              "MAX_CONCURRENT_RUNS" (int .Values.limits.concurrentRuns)
              "MAX_RUNS_PER_NAMESPACE" (int .Values.limits.runsPerNamespace)
              "MAX_UPLOAD_MIB" (int .Values.limits.uploadMiB)
              "REQUESTS_PER_SECOND" (int .Values.limits.requestsPerSecond)
              "ALLOW_LOCAL_WEBHOOKS" .Values.notifications.allowLocalAddresses
              "OIDC" (and $oidc.issuer (toJson (omit $oidc "clientSecretFrom")))
              "LOG_FORMAT" .Values.log.format
              "LOG" .Values.log.level
            }}
            {{- range $key, $value := $settings }}
            {{- if $value }}
            - {name: SIGHTLINE_{{ $key }}, value: {{ quote $value }}}
            {{- end }}
            {{- end }}
            {{- with and $oidc.issuer $oidc.clientSecretFrom }}
            - {name: SIGHTLINE_OIDC_CLIENT_SECRET, valueFrom: {secretKeyRef: {{ toJson . }}}}
            {{- end }}
            {{- range .Values.storage.env }}
            - {{ toJson . }}
            {{- end }}
          {{- with .Values.storage.envFrom }}
          envFrom: {{ toJson . }}
          {{- end }}
          ports:
            - {name: http, containerPort: 8080}
            - {name: metrics, containerPort: 9090}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            failureThreshold: 120
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          resources: {{ toJson .Values.resources }}
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            {{- if not $bucket }}
            - {name: store, mountPath: /var/lib/sightline}
            {{- end }}
      volumes:
        - {name: tmp, emptyDir: {}}
        {{- if not $bucket }}
        - name: store
          persistentVolumeClaim:
            claimName: {{ .Values.storage.volume.existingClaim | default $name | quote }}
        {{- end }}
