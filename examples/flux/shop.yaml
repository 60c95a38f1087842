# Staging is ready only once its review has passed, and production waits for staging.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: shop-staging
  namespace: flux-system
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./gitops/staging
  interval: 10m
  prune: true
  wait: true
  timeout: 20m
  # Optional: the conditions alone serve `wait`. These say the same, for teams that spell their health checks out.
  healthCheckExprs:
    - apiVersion: sightline.dev/v1alpha1
      kind: AcceptanceReview
      inProgress: status.observedGeneration != metadata.generation
      failed: status.conditions.exists(c, c.type == 'Ready' && c.status == 'False')
      current: status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: shop-production
  namespace: flux-system
spec:
  dependsOn: [{name: shop-staging}]
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./gitops/production
  interval: 10m
  prune: true
