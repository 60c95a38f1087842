# Staging gates the release: serious defects block, and so does a visual change until someone approves it.
apiVersion: sightline.dev/v1alpha1
kind: AcceptanceReview
metadata:
  name: shop
spec:
  gate: {failOn: high, failOnChange: true, newOnly: true}
