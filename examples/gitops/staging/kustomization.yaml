apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: staging
resources: [../base]
images:
  - {name: registry.example.com/shop, newTag: v1.5.0}
patches: [{path: review.yaml}]
transformers: [../revision]
