# The release that the cluster tests share.
storage:
  keepDeleted: 10s
limits:
  concurrentRuns: 16
# With small requests, the tests' pods all fit on a small node.
jobs:
  captureResources: {requests: {cpu: 10m, memory: 64Mi}}
  reviewResources: {requests: {cpu: 10m, memory: 64Mi}}
