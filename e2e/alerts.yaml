# For `promtool test rules`: an hour of health, then an hour and a half of every fault.
rule_files: [../charts/sightline/monitoring/alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="sightline", pod="a"}', values: 1x60 0x90}
      - {series: 'sightline_review_verdict{namespace="a", name="shop", verdict="fail", pod="a"}', values: _x60 1x90}
      - {series: 'sightline_review_verdict{namespace="a", name="shop", verdict="fail", pod="b"}', values: _x60 1x90}
      - {series: 'sightline_review_verdict{namespace="a", name="blog", verdict="error"}', values: _x60 1x90}
      - {series: 'sightline_review_verdict{namespace="a", name="docs", verdict="warn"}', values: 1x150}
      - {series: 'sightline_reconcile_errors_total{kind="VisualCapture"}', values: 0x10 1x50 2+1x90}
      - {series: sightline_queued_runs, values: 3x20 0x40 3x90}
      - {series: sightline_store_capacity_bytes, values: 100x150}
      - {series: sightline_store_free_bytes, values: 50x60 10x90}
      - {series: sightline_store_namespace_limit_bytes, values: 80x150}
      - {series: 'sightline_store_used_bytes{namespace="a"}', values: 40x60 75x90}
    promql_expr_test:
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 55m
        exp_samples: []
      - expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        eval_time: 150m
        exp_samples:
          - {labels: '{alertname="SightlineReviewFailed", name="shop"}', value: 1}
          - {labels: '{alertname="SightlineReviewHasNoVerdict", name="blog"}', value: 1}
          - {labels: '{alertname="SightlineDown"}', value: 1}
          - {labels: '{alertname="SightlineReconcileErrors"}', value: 1}
          - {labels: '{alertname="SightlineQueueNotDraining"}', value: 1}
          - {labels: '{alertname="SightlineVolumeFilling"}', value: 1}
          - {labels: '{alertname="SightlineNamespaceFilling"}', value: 1}
