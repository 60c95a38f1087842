# Boot a pull request's image, drive the flows that it touches, and draft a review on the lines that broke.
# Apply it from a trusted branch, with the pull request's number, head and image filled in. See docs/pull-requests.md.
apiVersion: sightline.dev/v1alpha1
kind: AcceptanceReview
metadata:
  name: shop-pr-42
spec:
  pullRequest:
    repository: example/shop
    number: 42
    head: 0123456789abcdef0123456789abcdef01234567
    tokenFrom: {secretKeyRef: {name: github, key: token}}
    submit: false                   # the default: the review stays pending
    commitStatus: {context: sightline/shop}
  environment:                      # its address becomes capture.target.url, and its log is searched
    image: registry.example.com/shop:pr-42
    port: 8000
    readyPath: /healthz
    migrate:
      statusCommand: [./manage, pending-sql]
      applyCommand: [./manage, migrate]
      acknowledgeDestructive: false
  capture:
    flows:
      - name: edit-product
        path: /products/1/edit
        pathPatterns: ["shop/products/**"]
        steps:
          - fill: {selector: "#title", value: Teapot}
          - click: {selector: "text=Save"}
  baseline: {review: shop-nightly}
  fix:                              # optional: your own fixer, given the findings, then a new review
    image: registry.example.com/ui-fixer:1
    command: [/fix]
    env: [{name: GIT_TOKEN, valueFrom: {secretKeyRef: {name: fixer, key: token}}}]
    maxIterations: 3
