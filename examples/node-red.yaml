# Node-RED's editor: a single-page application with a WebSocket, which keeps its token in localStorage.
#   kubectl create secret generic node-red-login --from-literal=password=...
apiVersion: sightline.dev/v1alpha1
kind: AcceptanceReview
metadata:
  name: node-red
spec:
  capture:
    target:
      url: http://node-red.automation.svc:1880
      allowedHosts: []
      requires:
        - {path: /flows, expression: "body.exists(node, node.type == 'tab')"}
    logins:
      - name: editor
        steps:
          - fill: {selector: "#node-dialog-login-username", value: demo}
          - fill: {selector: "#node-dialog-login-password", valueFrom: {secretKeyRef: {name: node-red-login, key: password}}}
          - click: {selector: "#node-dialog-login-submit"}
        successSelector: .red-ui-palette-node
        apiTokenFrom: {localStorage: auth-tokens, field: access_token}
    viewports:
      - {name: desktop, width: 1440, height: 900}
      - {name: tablet, width: 1024, height: 768}
    # The sidebar shows a tip at random.
    hide: [.red-ui-help-tips]
    pages:
      # The workspace scrolls for thousands of empty pixels, so the window is the picture to take.
      - {name: editor, path: /, waitFor: .red-ui-flow-node, fullPage: false}
