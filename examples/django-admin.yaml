# Django's admin, in light and dark, with a flow that searches for a user.
#   kubectl create secret generic django-admin-login --from-literal=password=...
apiVersion: sightline.dev/v1alpha1
kind: AcceptanceReview
metadata:
  name: django-admin
spec:
  capture:
    target:
      url: http://django.shop.svc:8000
      healthPath: /admin/login/
      allowedHosts: []
    logins:
      - name: staff
        path: /admin/
        steps:
          - fill: {selector: "#id_username", value: demo}
          - fill: {selector: "#id_password", valueFrom: {secretKeyRef: {name: django-admin-login, key: password}}}
          - click: {selector: "input[type=submit]"}
        successSelector: "#user-tools"
    pages:
      - {name: index, path: /admin/, colorSchemes: [light, dark]}
      - {name: users, path: /admin/auth/user/}
      - {name: add-group, path: /admin/auth/group/add/}
      - {name: login, path: /admin/login/, as: [anonymous]}
    flows:
      - name: find-user
        path: /admin/auth/user/
        steps:
          - fill: {selector: "#searchbar", value: demo}
          - press: {key: Enter}
          - expect: {url: "**/?q=demo", selector: "#result_list", text: demo@example.com}
