# Copies the application's image into the review's revision. A release then changes the review too, so a delivery
# tool cannot take the last release's verdict for this one's.
apiVersion: builtin
kind: ReplacementTransformer
metadata:
  name: revision-from-image
replacements:
  - source: {kind: Deployment, name: shop, fieldPath: "spec.template.spec.containers.[name=shop].image"}
    targets:
      - select: {kind: AcceptanceReview}
        fieldPaths: [spec.revision]
        options: {create: true}
