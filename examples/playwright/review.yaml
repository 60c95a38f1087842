# Playwright tests of Gitea, as a user demo who owns a repository shop with some issues.
#   npm install --save-dev @playwright/test sightline
#   kubectl create secret generic gitea-login --from-literal=password=... --dry-run=client -o yaml > secret.yaml
#   npx sightline run review.yaml secret.yaml --url http://localhost:3000
apiVersion: sightline.dev/v1alpha1
kind: AcceptanceReview
metadata:
  name: gitea
spec:
  capture:
    target:
      url: http://gitea-http.gitea.svc:3000
      healthPath: /api/healthz
    tests:
      command: [npx, playwright, test]
      image: registry.example.com/gitea-tests:1
      env:
        - {name: GITEA_PASSWORD, valueFrom: {secretKeyRef: {name: gitea-login, key: password}}}
    hide: [footer]   # it says how long each page took
    shards: 2
  gate: {newOnly: true, failOnChange: true}
