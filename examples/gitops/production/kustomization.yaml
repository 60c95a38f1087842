apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: production
resources: [../base]
images:
  - {name: registry.example.com/shop, newTag: v1.4.2}
patches: [{path: review.yaml}]
transformers: [../revision]
