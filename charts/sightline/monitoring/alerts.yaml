groups:
  - name: sightline-reviews
    # Every replica reports the reviews, hence max.
    rules:
      - alert: SightlineReviewFailed
        expr: max by (namespace, name) (sightline_review_verdict{verdict="fail"}) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.namespace }}/{{ $labels.name }} failed its review."
          description: "See the findings with: sightline findings {{ $labels.name }} --namespace {{ $labels.namespace }}"
      - alert: SightlineReviewHasNoVerdict
        expr: max by (namespace, name) (sightline_review_verdict{verdict="error"}) == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.namespace }}/{{ $labels.name }} could not be reviewed."
          description: "See the reason with: kubectl describe acceptancereview {{ $labels.name }} --namespace {{ $labels.namespace }}"
  - name: sightline-operator
    rules:
      - alert: SightlineDown
        expr: absent(up{job="sightline"} == 1)
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: No replica of Sightline answers.
          description: No run starts or ends, and releases that wait for a verdict are held.
      - alert: SightlineReconcileErrors
        expr: sum by (kind) (increase(sightline_reconcile_errors_total[10m])) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "Sightline keeps failing to reconcile {{ $labels.kind }} resources."
          description: The operator's log names the resource and the cause.
      - alert: SightlineQueueNotDraining
        expr: max(sightline_queued_runs) > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: Runs have been queuing for an hour.
          description: Raise limits.concurrentRuns, or spread the schedules.
      - alert: SightlineVolumeFilling
        expr: min(sightline_store_free_bytes / sightline_store_capacity_bytes) < 0.15
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Less than 15% of Sightline's volume is free.
          description: When it is full, no run gets a verdict. Grow it, or lower keepRuns where sightline_store_used_bytes is high.
      - alert: SightlineNamespaceFilling
        expr: max by (namespace) (sightline_store_used_bytes) > 0.9 * scalar(max(sightline_store_namespace_limit_bytes))
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.namespace }} has used 90% of its room in Sightline's store."
          description: At its bound, its captures are refused. Lower keepRuns, or raise storage.namespaceMiB.
