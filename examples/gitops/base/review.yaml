apiVersion: sightline.dev/v1alpha1
kind: AcceptanceReview
metadata:
  name: shop
spec:
  historyKey: shop   # keeps the baseline for ever, even if the resource is pruned
  triggers:
    - rollout: {kind: Deployment, name: shop}
  capture:
    target:
      url: http://shop   # the Service in the overlay's namespace
      healthPath: /healthz
    pages:
      - {name: home, path: /}
      - {name: product, path: /products/teapot}
      - {name: cart, path: /cart}
