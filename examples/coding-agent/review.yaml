# A coding agent's command line reviews the application, and fixes what blocks. Copy the three files of this folder into
# your project, start its development server, and run: sightline run review.yaml
apiVersion: sightline.dev/v1alpha1
kind: AcceptanceReview
metadata:
  name: app
spec:
  capture:
    target: {url: "http://localhost:3000"}
  model:
    provider: Command
    command: [node, model.mjs]
    concurrency: 2
  reviewers:
    - name: product-qa
  source: {folder: .}
  fix:
    command: [node, fixer.mjs]
    maxIterations: 3
