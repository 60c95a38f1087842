# Flagger promotes a canary only after Sightline has passed that very revision, and rolls it back on a failure.
# Make a key and its digest, and put them in place of KEY and DIGEST:
#   key=$(openssl rand -hex 24); echo "$key"; printf %s "$key" | sha256sum
apiVersion: flagger.app/v1beta1
kind: Canary
metadata:
  name: shop
  namespace: staging
spec:
  targetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}
  service: {port: 80, targetPort: 8000}
  analysis:
    interval: 30s
    threshold: 2
    iterations: 1
    webhooks:
      # A confirm hook is asked again until it says yes. Other types would count each "not yet" towards a rollback.
      - name: review
        type: confirm-promotion
        url: http://sightline.sightline-system.svc:8080/hooks/flagger/staging/shop-canary
        metadata: {key: KEY}
      - name: review-failed
        type: rollback
        url: http://sightline.sightline-system.svc:8080/hooks/flagger/staging/shop-canary/rollback
        metadata: {key: KEY}
---
apiVersion: sightline.dev/v1alpha1
kind: AcceptanceReview
metadata:
  name: shop-canary
  namespace: staging
  annotations:
    sightline.dev/flagger-key-sha256: DIGEST
spec:
  capture:
    target: {url: "http://shop-canary"}   # Flagger's Service for the new pods
  gate:
    enforce: false   # between releases the canary has no pods, and that is no fault
