# Gitea, as a user demo who owns a repository shop, and as a visitor.
#   kubectl create secret generic gitea-login --from-literal=password=...
apiVersion: sightline.dev/v1alpha1
kind: AcceptanceReview
metadata:
  name: gitea
spec:
  capture:
    target:
      url: http://gitea-http.gitea.svc:3000
      healthPath: /api/healthz
      allowedHosts: []
      requires:
        - {path: /api/v1/repos/demo/shop/issues, expression: size(body) > 0}
    logins:
      - name: owner
        path: /user/login
        steps:
          - fill: {selector: "#user_name", value: demo}
          - fill: {selector: "#password", valueFrom: {secretKeyRef: {name: gitea-login, key: password}}}
          - press: {key: Enter}
        successSelector: "#navbar .avatar"
    pages:
      - {name: dashboard, path: /}
      - {name: repository, path: /demo/shop, as: [owner, anonymous]}
      - {name: issues, path: /demo/shop/issues, expectVisible: ["text=New Issue"]}
      - name: issue
        path: /demo/shop/issues/{number}
        api: ["/api/v1/repos/demo/shop/issues/{number}"]
        instances:
          - label: open
            resolve:
              from: /api/v1/repos/demo/shop/issues
              where: item.state == 'open'
              params: {number: item.number}
