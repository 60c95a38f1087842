# Production is watched, not gated: after each rollout and every night, with a message when the verdict changes.
apiVersion: sightline.dev/v1alpha1
kind: AcceptanceReview
metadata:
  name: shop
spec:
  schedule: {cron: "0 4 * * *", timeZone: Europe/Berlin}
  baseline: {compareTo: Previous}
  gate: {enforce: false}
  notify:
    # kubectl create secret generic hooks --namespace production --from-literal slack=URL
    - webhook: {urlFrom: {secretKeyRef: {name: hooks, key: slack}}, format: Slack}
      when: [VerdictChanged]
