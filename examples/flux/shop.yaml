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
  # The conditions alone serve `wait`. These also hold back a suspended review's old result and a partial run's pass.
  healthCheckExprs:
    - apiVersion: sightline.dev/v1alpha1
      kind: AcceptanceReview
      inProgress: >-
        status.observedGeneration != metadata.generation
        || !has(status.inputs) || status.inputs.generation != metadata.generation
      failed: status.conditions.exists(c, c.type == 'Ready' && c.status == 'False')
      current: >-
        status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')
        && !(has(status.partial) && status.partial && spec.gate.enforce)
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
