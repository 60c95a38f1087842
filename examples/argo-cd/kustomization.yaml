# Adds the health check to argocd-cm. List this folder under `components` where you install Argo CD.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
  - name: argocd-cm
    behavior: merge
    files:
      - resource.customizations.health.sightline.dev_AcceptanceReview=health.lua
      - resource.customizations.health.sightline.dev_VisualCapture=health.lua
