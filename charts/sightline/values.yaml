# The operator and the review Jobs: the Containerfile's `operator` target. An empty tag is the chart's appVersion.
image:
  repository: sightline
  tag: ""
# The capture Jobs: the `browser` target, or `playwright` for WebKit.
browserImage:
  repository: sightline-browser
  tag: ""
# The capture Jobs that use Firefox: the `firefox` target, as {repository: NAME, tag: TAG}. Empty means browserImage.
firefoxImage: {}
# For the operator and the Jobs alike.
imagePullPolicy: IfNotPresent
# For the operator. Jobs run in other namespaces and have jobs.imagePullSecrets.
imagePullSecrets: []

# The namespaces to serve. Empty means all of them; with a list, the operator gets Roles in those alone.
watchNamespaces: []

# The address at which people reach the operator, such as https://sightline.example.com. Links in status start with
# it. Empty means the Service's address.
externalUrl: ""

# Lets people sign in to the dashboard through an OpenID Connect provider. It needs externalUrl, and the provider must
# allow the redirect to EXTERNAL_URL/ui/callback. See docs/people.md.
oidc:
  # The provider's https address, exactly as it gives it. Empty turns this off.
  issuer: ""
  clientId: ""
  # A Secret in the release's namespace, as {name: NAME, key: KEY}. Empty for a public client.
  clientSecretFrom: {}
  # What the sign-in page calls the provider.
  name: single sign-on
  # Asked for beside `openid`. Many providers give groups only with the scope `groups`, and others refuse that scope.
  scopes: [email, profile]
  # It must be one that people cannot choose for themselves.
  usernameClaim: email
  # Empty for no groups.
  groupsClaim: groups
  # RBAC knows the provider's users and groups with this before their names. It must end with a colon.
  prefix: "oidc:"
  # PEM, if the provider's certificate comes from an authority of your own.
  certificateAuthority: ""

# More than one needs storage.url. One leads the reconcilers; all serve artifacts and the API.
replicas: 1

crds:
  # With false, apply crds/ yourself, as a second release in one cluster must. The CRDs are kept on uninstall.
  install: true

storage:
  # s3://BUCKET/PREFIX, gs://BUCKET/PREFIX or az://CONTAINER/PREFIX. Empty means a volume.
  url: ""
  # The bucket's settings and credentials, as environment variables of the operator (see docs/install.md).
  env: []
  envFrom: []
  volume:
    # A claim of your own. Otherwise the chart makes one, which is kept on uninstall.
    existingClaim: ""
    size: 10Gi
    # Empty means the cluster's default.
    storageClass: ""
  # How long the artifacts of a deleted resource stay.
  keepDeleted: 1h
  # How long a deleted review's baseline and scores stay, for a review of the same name.
  keepHistory: 720h
  # How much one namespace may keep. 0 means 80% of a volume, and any amount in a bucket.
  namespaceMiB: 0

limits:
  # Runs in progress across all namespaces. The others queue.
  concurrentRuns: 4
  # How many of those may be one namespace's. 0 means all but one, or all if no other namespace has reviews.
  runsPerNamespace: 0
  # How long a Job's pod may wait for an image, a node or quota before its run fails.
  startTimeout: 3m
  # The most time that a review's timeout or readyTimeout can give it.
  longestTimeout: 2h
  # The largest artifact that a worker may store.
  uploadMiB: 256
  # For each caller of the HTTP API.
  requestsPerSecond: 50

# The pods that capture, review and notify. They run in the namespace of their resource.
jobs:
  captureResources:
    requests: {cpu: 500m, memory: 768Mi}
    limits: {memory: 3Gi}
  reviewResources:
    requests: {cpu: 100m, memory: 128Mi}
    limits: {memory: 2Gi}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  labels: {}
  annotations: {}
  # For Sightline's own containers, such as HTTPS_PROXY and a company's CA (see docs/install.md).
  env: []
  volumes: []
  volumeMounts: []
  # Secrets of these names must exist in each namespace that has reviews.
  imagePullSecrets: []
  priorityClassName: ""
  # Such as gvisor, to sandbox the browser.
  runtimeClassName: ""
  # Empty means the namespace's default. Its token is not mounted.
  serviceAccountName: ""
  # Replaces user, group and fsGroup 1001. On OpenShift: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}.
  podSecurityContext: {}
  # How long a finished Job and its logs stay.
  keepFinished: 1h

environments:
  # Lets the operator create and delete Services, which only a review with an environment needs.
  enabled: true

serverLogs:
  # Lets the operator read pods' logs. It reads only a run's own environment, and the pods in its namespace that are
  # labelled sightline.dev/logs: allowed. Without it, a review with an environment needs serverLogs: {enabled: false}.
  enabled: true

notifications:
  # Lets webhooks go to loopback and link-local addresses.
  allowLocalAddresses: false

log:
  # json or text.
  format: json
  # A level, or a filter such as info,sightline=debug.
  level: info

# The operator's pod.
resources:
  requests: {cpu: 20m, memory: 64Mi}
  limits: {memory: 512Mi}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""
podLabels: {}
podAnnotations: {}
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 1001
  runAsGroup: 1001
  fsGroup: 1001
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
serviceAccount:
  # For a cloud's workload identity. With azure.workload.identity/client-id, the pod gets the label that Azure needs.
  annotations: {}

# Publishes the dashboard, the API and artifact links at externalUrl.
ingress:
  enabled: false
  className: ""
  annotations: {}
  # The Secret with the certificate. Empty leaves TLS to the controller.
  tlsSecretName: ""

# Admits to the operator only its workers and the peers below.
networkPolicy:
  enabled: false
  # NetworkPolicy peers that may use the dashboard, API and links, such as the ingress controller and Flagger.
  httpFrom: []
  # Peers that may read the metrics.
  metricsFrom: []

monitoring:
  # These two need the Prometheus Operator.
  serviceMonitor:
    enabled: false
    interval: 30s
    labels: {}
  alerts:
    enabled: false
    labels: {}
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboard:
    enabled: false
    labels: {grafana_dashboard: "1"}
