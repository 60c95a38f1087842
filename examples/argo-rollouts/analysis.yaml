# Reviews a blue-green Rollout's preview before it is promoted. In the Rollout:
#
#   strategy:
#     blueGreen:
#       activeService: shop
#       previewService: shop-preview
#       prePromotionAnalysis: {templates: [{templateName: sightline}]}
apiVersion: argoproj.io/v1alpha1
kind: AnalysisTemplate
metadata:
  name: sightline
spec:
  metrics:
    - name: review
      provider:
        job:
          spec:
            backoffLimit: 0   # a failing verdict is an answer
            template:
              spec:
                restartPolicy: Never
                serviceAccountName: shop-gate
                securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
                containers:
                  - name: review
                    image: sightline:0.1.0   # the one that the operator runs
                    # Nothing in the review changes with the preview, so ask for a run and wait for that run.
                    args: [start, shop-preview, --wait, --timeout, 15m]
                    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
---
apiVersion: sightline.dev/v1alpha1
kind: AcceptanceReview
metadata:
  name: shop-preview
spec:
  capture:
    target: {url: "http://shop-preview"}
  gate:
    enforce: false   # the Rollout acts on the verdict; a rejected preview should not mark the application unhealthy
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: shop-gate
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: shop-gate
rules:
  - {apiGroups: [sightline.dev], resources: [acceptancereviews], resourceNames: [shop-preview], verbs: [get, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: shop-gate
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: shop-gate}
subjects: [{kind: ServiceAccount, name: shop-gate}]
