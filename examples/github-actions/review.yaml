# Reviews a deployed application on demand, or as a step between QA and merge. Copy it to .github/workflows/.
# It needs the variable SIGHTLINE_IMAGE (the operator's image) and the secret KUBECONFIG.
# "Any CI system" in docs/gitops.md shows how to make that.
name: Acceptance review

on:
  workflow_dispatch:
    inputs:
      namespace: {description: The review's namespace, default: staging}
      review: {description: The AcceptanceReview, default: shop}
      revision: {description: Wait for the verdict on this spec.revision. Empty starts a new run.}

permissions: {}

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    container:
      image: ${{ vars.SIGHTLINE_IMAGE }}
    env:
      KUBECONFIG: /tmp/kubeconfig
      NAMESPACE: ${{ inputs.namespace }}
      REVIEW: ${{ inputs.review }}
      REVISION: ${{ inputs.revision }}
    steps:
      - name: Reach the cluster
        env:
          CONTENT: ${{ secrets.KUBECONFIG }}
        run: umask 077 && printf '%s' "$CONTENT" >"$KUBECONFIG"

      - name: Review
        id: review
        run: |
          code=0
          if [ -n "$REVISION" ]; then
            sightline wait "$REVIEW" --namespace "$NAMESPACE" --revision "$REVISION" || code=$?
          else
            sightline start "$REVIEW" --namespace "$NAMESPACE" --wait || code=$?
          fi
          echo "code=$code" >>"$GITHUB_OUTPUT"
          exit "$code"

      # With no verdict (2), the latest finished run may be an older one.
      - name: Fetch the report
        id: report
        if: always() && (steps.review.outputs.code == '0' || steps.review.outputs.code == '1')
        run: |
          sightline download "$REVIEW" --namespace "$NAMESPACE" --out review
          cat review/brief.md >>"$GITHUB_STEP_SUMMARY"

      - if: always() && steps.report.outcome == 'success'
        uses: actions/upload-artifact@v4
        with: {name: review, path: review}
