# The review that `make demo` applies: four pages of the shop, one of them behind its login, and one flow.
# Each rollout of the shop starts another run. Try: kubectl set env deployment/shop SHOP_VARIANT=clean
apiVersion: v1
kind: Secret
metadata:
  name: shop-login
stringData:
  password: Brew-4711
---
apiVersion: sightline.dev/v1alpha1
kind: AcceptanceReview
metadata:
  name: shop
spec:
  capture:
    target:
      url: http://shop.sightline-demo.svc
      healthPath: /healthz
    logins:
      - name: customer
        path: /login
        steps:
          - fill: {selector: "#user", value: demo}
          - fill: {selector: "#password", valueFrom: {secretKeyRef: {name: shop-login, key: password}}}
          - click: {selector: "button[type=submit]"}
        successSelector: "#orders"
    pages:
      - {name: home, path: /, waitFor: "#featured"}
      - {name: product, path: /products/teapot, expectVisible: ["role=button[name='Add to cart']"]}
      - {name: orders, path: /orders}
      - {name: not-found, path: /nowhere, expectStatus: 404}
    flows:
      - name: add-to-cart
        path: /products/teapot
        steps:
          - click: {selector: "text=Add to cart"}
          - expect: {selector: .cart-count, text: "1"}
