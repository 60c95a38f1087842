image: localhost/sightline-dev/shop:dev
variant: clean

# hook: a Job runs `sightline wait`, with any version of Helm. conditions: Helm 4's --wait reads the review itself.
gate: hook
# The hook's image: the one that the operator runs.
sightlineImage: sightline:0.1.0
# The review's spec.capture, but for the target.
capture:
  pages:
    - {name: home, path: /}
