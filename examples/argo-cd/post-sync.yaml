# Reviews the application after each sync, and fails the sync if the review fails. It needs health.lua.
apiVersion: sightline.dev/v1alpha1
kind: AcceptanceReview
metadata:
  name: shop-post-sync
  annotations:
    argocd.argoproj.io/hook: PostSync
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation
spec:
  historyKey: shop-post-sync   # each sync makes the resource anew; this keeps its earlier runs, however long it is gone
  capture:
    target: {url: "http://shop"}
