apiVersion: v2
name: sightline
description: Looks at a running web application and says whether it is fit to ship.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
keywords: [visual-testing, accessibility, playwright, operator, gitops]
annotations:
  artifacthub.io/license: Apache-2.0
  artifacthub.io/operator: "true"
