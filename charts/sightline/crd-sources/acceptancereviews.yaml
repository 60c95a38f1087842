# Generated from src/api by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: acceptancereviews.sightline.dev
spec:
  group: sightline.dev
  names:
    categories:
    - sightline
    kind: AcceptanceReview
    plural: acceptancereviews
    shortNames:
    - arev
    singular: acceptancereview
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.standing
      name: Verdict
      type: string
    - jsonPath: .status.score
      name: Score
      type: integer
    - jsonPath: .status.findings.total
      name: Findings
      type: integer
    - jsonPath: .status.run
      name: Run
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: >-
          A standing review of a web application. Each run captures it, judges it and
          ends in a verdict.
        properties:
          spec:
            description: What to capture, how to judge it, and when to do so again.
            properties:
              baseline:
                description: Which earlier run the screenshots are compared with.
                properties:
                  compareTo:
                    default: Approved
                    description: >-
                      Approved compares with the approved shots, or the first complete run's until
                      some are. Previous compares with the run before. None compares with nothing.
                    enum:
                    - Approved
                    - Previous
                    - None
                    type: string
                  ignoreAntialiasing:
                    description: >-
                      With false, a difference in how edges are smoothed is a change too. The default
                      is true.
                    type: boolean
                  ignoreVolatileText:
                    description: >-
                      With false, text that differs only in a date, time, age, duration or generated
                      id is a change too. The default is true.
                    type: boolean
                  lendTo:
                    description: >-
                      Other namespaces whose reviews may borrow this baseline, and so see its
                      screenshots.
                    properties:
                      namespaces:
                        description: Namespaces by name. A final `*` matches any ending, as in `pr-*`.
                        items:
                          maxLength: 63
                          minLength: 1
                          pattern: ^[-a-z0-9]*\*?$
                          type: string
                        maxItems: 100
                        type: array
                      selector:
                        additionalProperties:
                          type: string
                        description: Also the namespaces that have all of these labels.
                        type: object
                    type: object
                  maxChangedPixels:
                    description: How many pixels may change in a shot that counts as the same. The default is 0.
                    format: int64
                    maximum: 100000000
                    minimum: 0
                    type: integer
                  namespace:
                    description: >-
                      The namespace of that review, if it is another. That review must name or select
                      this one in its `lendTo`.
                    maxLength: 63
                    minLength: 1
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                  pages:
                    description: Other thresholds for some pages and flows.
                    items:
                      properties:
                        ignoreAntialiasing:
                          description: >-
                            With false, a difference in how edges are smoothed is a change too. The default
                            is true.
                          type: boolean
                        ignoreVolatileText:
                          description: >-
                            With false, text that differs only in a date, time, age, duration or generated
                            id is a change too. The default is true.
                          type: boolean
                        maxChangedPixels:
                          description: How many pixels may change in a shot that counts as the same. The default is 0.
                          format: int64
                          maximum: 100000000
                          minimum: 0
                          type: integer
                        name:
                          description: The name of a page or flow.
                          maxLength: 253
                          minLength: 1
                          type: string
                        threshold:
                          description: >-
                            How far red, green or blue may differ, from 0 to 254, in a pixel that counts as
                            the same. The default is 3.
                          format: int64
                          maximum: 254
                          minimum: 0
                          type: integer
                      required:
                      - name
                      type: object
                    maxItems: 500
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  review:
                    description: Borrow the baseline of this AcceptanceReview, as a pull request borrows main's.
                    maxLength: 253
                    minLength: 1
                    type: string
                  threshold:
                    description: >-
                      How far red, green or blue may differ, from 0 to 254, in a pixel that counts as
                      the same. The default is 3.
                    format: int64
                    maximum: 254
                    minimum: 0
                    type: integer
                type: object
                x-kubernetes-validations:
                - message: namespace needs review
                  rule: has(self.review) || !has(self.__namespace__)
              capture:
                description: What to capture. The review owns a VisualCapture with this spec.
                properties:
                  browser:
                    description: >-
                      chromium, or firefox or webkit where the image has them. The default is
                      `chromium`.
                    enum:
                    - chromium
                    - firefox
                    - webkit
                    type: string
                  cleanup:
                    description: >-
                      Steps that remove what `setup` and the flows made. They run last, even if the
                      capture has failed.
                    properties:
                      as:
                        description: "The role that takes the steps: the name of a login, or `anonymous`. The default is the first login."
                        maxLength: 32
                        type: string
                      path:
                        default: /
                        description: The page that is opened first, unless every step is a `request`.
                        maxLength: 2048
                        pattern: ^/([^/\\].*)?$
                        type: string
                      steps:
                        description: What to do.
                        items:
                          description: "One action. Selectors are Playwright's: CSS, `text=Save`, or what its recorder writes, such as `getByRole('button', { name: 'Save' })`. They reach into frames and open shadow roots."
                          properties:
                            check:
                              description: Set a checkbox or a radio button.
                              properties:
                                checked:
                                  description: With false, the box is cleared.
                                  type: boolean
                                selector:
                                  description: The checkbox or radio button.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                              required:
                              - selector
                              type: object
                            click:
                              description: Click an element.
                              properties:
                                selector:
                                  description: The element.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                              required:
                              - selector
                              type: object
                            drag:
                              description: Drag one element onto another.
                              properties:
                                selector:
                                  description: The element to drag.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                to:
                                  description: The element to drop it on.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                              required:
                              - selector
                              - to
                              type: object
                            expect:
                              description: Fail unless something is so, or becomes so within the step's timeout.
                              properties:
                                count:
                                  description: How many such elements are visible.
                                  format: int64
                                  maximum: 100000
                                  minimum: 0
                                  type: integer
                                selector:
                                  description: An element that is visible.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                text:
                                  description: "Text that the element, or else the page, shows. It must not be part of a longer word or number: 1 is not in 10."
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                url:
                                  description: A pattern for the page's address, such as `**/orders/*`.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                value:
                                  description: The whole value of the field.
                                  maxLength: 8192
                                  type: string
                                visible:
                                  description: With false, no such element is visible.
                                  type: boolean
                              type: object
                              x-kubernetes-validations:
                              - message: give selector, text or url
                                rule: has(self.selector) || has(self.text) || has(self.url)
                              - message: value and count need a selector
                                rule: has(self.selector) || !(has(self.value) || has(self.count))
                            expectStatus:
                              description: >-
                                A status that the step must be answered with, such as 422 for a form that is
                                refused. It is then no finding.
                              format: int64
                              maximum: 599
                              minimum: 200
                              type: integer
                            fill:
                              description: Replace the text of a field.
                              properties:
                                selector:
                                  description: The field.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                totpFrom:
                                  description: >-
                                    Where the key for one-time codes is kept, in base32 or as an `otpauth://`
                                    address. The current code is typed.
                                  properties:
                                    configMapKeyRef:
                                      description: A key of a ConfigMap in this namespace.
                                      properties:
                                        key:
                                          description: The key within it.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                          type: string
                                        name:
                                          description: Name of the Secret or ConfigMap.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                          type: string
                                      required:
                                      - key
                                      - name
                                      type: object
                                    secretKeyRef:
                                      description: A key of a Secret in this namespace.
                                      properties:
                                        key:
                                          description: The key within it.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                          type: string
                                        name:
                                          description: Name of the Secret or ConfigMap.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                          type: string
                                      required:
                                      - key
                                      - name
                                      type: object
                                  type: object
                                  x-kubernetes-validations:
                                  - message: give one of secretKeyRef and configMapKeyRef
                                    rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                                value:
                                  description: The text, if that is no secret.
                                  maxLength: 8192
                                  type: string
                                valueFrom:
                                  description: Where the text is kept.
                                  properties:
                                    configMapKeyRef:
                                      description: A key of a ConfigMap in this namespace.
                                      properties:
                                        key:
                                          description: The key within it.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                          type: string
                                        name:
                                          description: Name of the Secret or ConfigMap.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                          type: string
                                      required:
                                      - key
                                      - name
                                      type: object
                                    secretKeyRef:
                                      description: A key of a Secret in this namespace.
                                      properties:
                                        key:
                                          description: The key within it.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                          type: string
                                        name:
                                          description: Name of the Secret or ConfigMap.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                          type: string
                                      required:
                                      - key
                                      - name
                                      type: object
                                  type: object
                                  x-kubernetes-validations:
                                  - message: give one of secretKeyRef and configMapKeyRef
                                    rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                              required:
                              - selector
                              type: object
                              x-kubernetes-validations:
                              - message: give one of value, valueFrom and totpFrom
                                rule: "[has(self.value), has(self.valueFrom), has(self.totpFrom)].exists_one(given, given)"
                            goto:
                              description: Open a path.
                              properties:
                                path:
                                  description: The path to open.
                                  maxLength: 2048
                                  pattern: ^/([^/\\].*)?$
                                  type: string
                              required:
                              - path
                              type: object
                            hover:
                              description: Move the pointer onto an element.
                              properties:
                                selector:
                                  description: The element.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                              required:
                              - selector
                              type: object
                            optional:
                              description: >-
                                Skip the step if its element is not there once the page has settled, or if its
                                `request` is answered with 404.
                              type: boolean
                            press:
                              description: Press a key.
                              properties:
                                key:
                                  description: A key such as `Enter` or `Control+S`.
                                  maxLength: 64
                                  minLength: 1
                                  type: string
                                selector:
                                  description: The element to focus first. Unset, the key goes to whatever has the focus.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                              required:
                              - key
                              type: object
                            request:
                              description: Call the application's API, with the role's cookies, headers and token.
                              properties:
                                body:
                                  description: The text to send.
                                  maxLength: 65536
                                  type: string
                                contentType:
                                  description: The type of that text. The default is `application/json`.
                                  maxLength: 128
                                  pattern: ^[ -~]+$
                                  type: string
                                method:
                                  description: GET, POST, PUT, PATCH or DELETE.
                                  enum:
                                  - GET
                                  - POST
                                  - PUT
                                  - PATCH
                                  - DELETE
                                  type: string
                                path:
                                  description: The path to call.
                                  maxLength: 2048
                                  pattern: ^/([^/\\].*)?$
                                  type: string
                              required:
                              - method
                              - path
                              type: object
                            select:
                              description: Choose an option of a `select`.
                              properties:
                                selector:
                                  description: The `select` element.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                value:
                                  description: The option's value or its label.
                                  maxLength: 1024
                                  type: string
                              required:
                              - selector
                              - value
                              type: object
                            timeout:
                              description: How long the step may take. The default is 15s.
                              maxLength: 32
                              minLength: 2
                              pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                              type: string
                            upload:
                              description: Give a file to a file input, or to a button that opens the file chooser.
                              properties:
                                content:
                                  description: The file's text.
                                  maxLength: 65536
                                  type: string
                                contentFrom:
                                  description: Where the file's bytes are kept.
                                  properties:
                                    configMapKeyRef:
                                      description: A key of a ConfigMap in this namespace.
                                      properties:
                                        key:
                                          description: The key within it.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                          type: string
                                        name:
                                          description: Name of the Secret or ConfigMap.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                          type: string
                                      required:
                                      - key
                                      - name
                                      type: object
                                    secretKeyRef:
                                      description: A key of a Secret in this namespace.
                                      properties:
                                        key:
                                          description: The key within it.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                          type: string
                                        name:
                                          description: Name of the Secret or ConfigMap.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                          type: string
                                      required:
                                      - key
                                      - name
                                      type: object
                                  type: object
                                  x-kubernetes-validations:
                                  - message: give one of secretKeyRef and configMapKeyRef
                                    rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                                fileName:
                                  description: The file's name, whose ending gives its type.
                                  maxLength: 255
                                  minLength: 1
                                  type: string
                                selector:
                                  description: The file input, or the button that opens the file chooser.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                              required:
                              - fileName
                              - selector
                              type: object
                              x-kubernetes-validations:
                              - message: give one of content and contentFrom
                                rule: has(self.content) != has(self.contentFrom)
                            wait:
                              description: Wait until something is so.
                              properties:
                                count:
                                  description: How many such elements are visible.
                                  format: int64
                                  maximum: 100000
                                  minimum: 0
                                  type: integer
                                selector:
                                  description: An element that is visible.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                text:
                                  description: "Text that the element, or else the page, shows. It must not be part of a longer word or number: 1 is not in 10."
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                url:
                                  description: A pattern for the page's address, such as `**/orders/*`.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                value:
                                  description: The whole value of the field.
                                  maxLength: 8192
                                  type: string
                                visible:
                                  description: With false, no such element is visible.
                                  type: boolean
                              type: object
                              x-kubernetes-validations:
                              - message: give selector, text or url
                                rule: has(self.selector) || has(self.text) || has(self.url)
                              - message: value and count need a selector
                                rule: has(self.selector) || !(has(self.value) || has(self.count))
                          type: object
                          x-kubernetes-validations:
                          - message: >-
                              give one of goto, click, fill, select, check, press, hover, drag, upload,
                              request, wait and expect
                            rule: "[has(self.goto), has(self.click), has(self.fill), has(self.select), has(self.check), has(self.press), has(self.hover), has(self.drag), has(self.upload), has(self.request), has(self.wait), has(self.expect)].exists_one(given, given)"
                        maxItems: 100
                        minItems: 1
                        type: array
                    required:
                    - steps
                    type: object
                  colorSchemes:
                    description: "The values of `prefers-color-scheme` at which each page is captured: light, dark or both. The default is `[\"light\"]`."
                    items:
                      enum:
                      - light
                      - dark
                      type: string
                    maxItems: 2
                    minItems: 1
                    type: array
                  discover:
                    description: Find more pages from a sitemap, a Storybook index or links.
                    properties:
                      exclude:
                        description: Addresses to leave out, as patterns such as `/archive/**`.
                        items:
                          maxLength: 1024
                          minLength: 1
                          type: string
                        maxItems: 64
                        type: array
                      links:
                        description: >-
                          Follow links within the target, starting at `/` and the given pages. Links that
                          sign out are never followed.
                        type: boolean
                      maxPages:
                        default: 50
                        description: >-
                          The most pages to add. If there are more, every kind of address is taken before
                          any is repeated.
                        format: int64
                        maximum: 2000
                        minimum: 1
                        type: integer
                      sitemap:
                        description: >-
                          The path of a sitemap or a sitemap index. The hosts in it are replaced with the
                          target's.
                        maxLength: 2048
                        pattern: ^/([^/\\].*)?$
                        type: string
                      storybook:
                        description: The path of a Storybook's `index.json`. Each story becomes a page.
                        maxLength: 2048
                        pattern: ^/([^/\\].*)?$
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: "give sitemap, storybook or links: true"
                      rule: has(self.sitemap) || has(self.storybook) || (has(self.links) && self.links)
                  dismiss:
                    description: Selectors that are clicked whenever they show, such as a cookie banner's button.
                    items:
                      maxLength: 1024
                      minLength: 1
                      type: string
                    maxItems: 32
                    type: array
                  evidence:
                    description: "What is recorded beside each shot: layout and accessibility. An empty list takes screenshots alone. The default is `[\"layout\",\"accessibility\"]`."
                    items:
                      enum:
                      - layout
                      - accessibility
                      type: string
                    maxItems: 2
                    type: array
                  fixedTime:
                    description: >-
                      The time that pages are told it is, such as `2026-01-15T12:00:00Z`. Timers
                      still run. Logins use the real time.
                    format: date-time
                    type: string
                  flows:
                    description: >-
                      Things that a user does, with a shot after each step. Flows run after the
                      pages, in order.
                    items:
                      description: >-
                        A series of steps, with a shot after each. A flow is never retried, since it
                        may have changed data.
                      properties:
                        as:
                          description: "The roles that each run the flow: names of logins, or `anonymous`. The default is the first login."
                          items:
                            maxLength: 32
                            type: string
                          maxItems: 17
                          minItems: 1
                          type: array
                        byLayout:
                          description: >-
                            Selectors of live data, of which only the style and structure are compared with
                            the baseline's.
                          items:
                            maxLength: 1024
                            minLength: 1
                            type: string
                          maxItems: 64
                          type: array
                        colorSchemes:
                          description: >-
                            The colour schemes in each of which the flow runs. The default is the capture's
                            first alone.
                          items:
                            enum:
                            - light
                            - dark
                            type: string
                          maxItems: 2
                          minItems: 1
                          type: array
                        description:
                          description: What the flow is for. Reviewers read it.
                          maxLength: 2048
                          type: string
                        mask:
                          description: >-
                            Selectors that are painted over in the flow's shots, beside those of the
                            capture.
                          items:
                            maxLength: 1024
                            minLength: 1
                            type: string
                          maxItems: 64
                          type: array
                        name:
                          description: Names the flow in file names, reports and `only`.
                          maxLength: 63
                          pattern: ^[a-zA-Z0-9]([-_.a-zA-Z0-9]*[a-zA-Z0-9])?$
                          type: string
                        path:
                          default: /
                          description: Where the flow starts.
                          maxLength: 2048
                          pattern: ^/([^/\\].*)?$
                          type: string
                        pathPatterns:
                          description: "In a pull request, run the flow only if a file that matches changed: `src/cart/**`. Other runs always take it."
                          items:
                            maxLength: 1024
                            minLength: 1
                            type: string
                          maxItems: 64
                          type: array
                        steps:
                          description: What the user does. A step that fails ends the flow and blocks the review.
                          items:
                            description: "One action. Selectors are Playwright's: CSS, `text=Save`, or what its recorder writes, such as `getByRole('button', { name: 'Save' })`. They reach into frames and open shadow roots."
                            properties:
                              check:
                                description: Set a checkbox or a radio button.
                                properties:
                                  checked:
                                    description: With false, the box is cleared.
                                    type: boolean
                                  selector:
                                    description: The checkbox or radio button.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                required:
                                - selector
                                type: object
                              click:
                                description: Click an element.
                                properties:
                                  selector:
                                    description: The element.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                required:
                                - selector
                                type: object
                              drag:
                                description: Drag one element onto another.
                                properties:
                                  selector:
                                    description: The element to drag.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  to:
                                    description: The element to drop it on.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                required:
                                - selector
                                - to
                                type: object
                              expect:
                                description: Fail unless something is so, or becomes so within the step's timeout.
                                properties:
                                  count:
                                    description: How many such elements are visible.
                                    format: int64
                                    maximum: 100000
                                    minimum: 0
                                    type: integer
                                  selector:
                                    description: An element that is visible.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  text:
                                    description: "Text that the element, or else the page, shows. It must not be part of a longer word or number: 1 is not in 10."
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  url:
                                    description: A pattern for the page's address, such as `**/orders/*`.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  value:
                                    description: The whole value of the field.
                                    maxLength: 8192
                                    type: string
                                  visible:
                                    description: With false, no such element is visible.
                                    type: boolean
                                type: object
                                x-kubernetes-validations:
                                - message: give selector, text or url
                                  rule: has(self.selector) || has(self.text) || has(self.url)
                                - message: value and count need a selector
                                  rule: has(self.selector) || !(has(self.value) || has(self.count))
                              expectStatus:
                                description: >-
                                  A status that the step must be answered with, such as 422 for a form that is
                                  refused. It is then no finding.
                                format: int64
                                maximum: 599
                                minimum: 200
                                type: integer
                              fill:
                                description: Replace the text of a field.
                                properties:
                                  selector:
                                    description: The field.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  totpFrom:
                                    description: >-
                                      Where the key for one-time codes is kept, in base32 or as an `otpauth://`
                                      address. The current code is typed.
                                    properties:
                                      configMapKeyRef:
                                        description: A key of a ConfigMap in this namespace.
                                        properties:
                                          key:
                                            description: The key within it.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                            type: string
                                          name:
                                            description: Name of the Secret or ConfigMap.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                            type: string
                                        required:
                                        - key
                                        - name
                                        type: object
                                      secretKeyRef:
                                        description: A key of a Secret in this namespace.
                                        properties:
                                          key:
                                            description: The key within it.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                            type: string
                                          name:
                                            description: Name of the Secret or ConfigMap.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                            type: string
                                        required:
                                        - key
                                        - name
                                        type: object
                                    type: object
                                    x-kubernetes-validations:
                                    - message: give one of secretKeyRef and configMapKeyRef
                                      rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                                  value:
                                    description: The text, if that is no secret.
                                    maxLength: 8192
                                    type: string
                                  valueFrom:
                                    description: Where the text is kept.
                                    properties:
                                      configMapKeyRef:
                                        description: A key of a ConfigMap in this namespace.
                                        properties:
                                          key:
                                            description: The key within it.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                            type: string
                                          name:
                                            description: Name of the Secret or ConfigMap.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                            type: string
                                        required:
                                        - key
                                        - name
                                        type: object
                                      secretKeyRef:
                                        description: A key of a Secret in this namespace.
                                        properties:
                                          key:
                                            description: The key within it.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                            type: string
                                          name:
                                            description: Name of the Secret or ConfigMap.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                            type: string
                                        required:
                                        - key
                                        - name
                                        type: object
                                    type: object
                                    x-kubernetes-validations:
                                    - message: give one of secretKeyRef and configMapKeyRef
                                      rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                                required:
                                - selector
                                type: object
                                x-kubernetes-validations:
                                - message: give one of value, valueFrom and totpFrom
                                  rule: "[has(self.value), has(self.valueFrom), has(self.totpFrom)].exists_one(given, given)"
                              goto:
                                description: Open a path.
                                properties:
                                  path:
                                    description: The path to open.
                                    maxLength: 2048
                                    pattern: ^/([^/\\].*)?$
                                    type: string
                                required:
                                - path
                                type: object
                              hover:
                                description: Move the pointer onto an element.
                                properties:
                                  selector:
                                    description: The element.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                required:
                                - selector
                                type: object
                              optional:
                                description: >-
                                  Skip the step if its element is not there once the page has settled, or if its
                                  `request` is answered with 404.
                                type: boolean
                              press:
                                description: Press a key.
                                properties:
                                  key:
                                    description: A key such as `Enter` or `Control+S`.
                                    maxLength: 64
                                    minLength: 1
                                    type: string
                                  selector:
                                    description: The element to focus first. Unset, the key goes to whatever has the focus.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                required:
                                - key
                                type: object
                              request:
                                description: Call the application's API, with the role's cookies, headers and token.
                                properties:
                                  body:
                                    description: The text to send.
                                    maxLength: 65536
                                    type: string
                                  contentType:
                                    description: The type of that text. The default is `application/json`.
                                    maxLength: 128
                                    pattern: ^[ -~]+$
                                    type: string
                                  method:
                                    description: GET, POST, PUT, PATCH or DELETE.
                                    enum:
                                    - GET
                                    - POST
                                    - PUT
                                    - PATCH
                                    - DELETE
                                    type: string
                                  path:
                                    description: The path to call.
                                    maxLength: 2048
                                    pattern: ^/([^/\\].*)?$
                                    type: string
                                required:
                                - method
                                - path
                                type: object
                              select:
                                description: Choose an option of a `select`.
                                properties:
                                  selector:
                                    description: The `select` element.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  value:
                                    description: The option's value or its label.
                                    maxLength: 1024
                                    type: string
                                required:
                                - selector
                                - value
                                type: object
                              timeout:
                                description: How long the step may take. The default is 15s.
                                maxLength: 32
                                minLength: 2
                                pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                                type: string
                              upload:
                                description: Give a file to a file input, or to a button that opens the file chooser.
                                properties:
                                  content:
                                    description: The file's text.
                                    maxLength: 65536
                                    type: string
                                  contentFrom:
                                    description: Where the file's bytes are kept.
                                    properties:
                                      configMapKeyRef:
                                        description: A key of a ConfigMap in this namespace.
                                        properties:
                                          key:
                                            description: The key within it.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                            type: string
                                          name:
                                            description: Name of the Secret or ConfigMap.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                            type: string
                                        required:
                                        - key
                                        - name
                                        type: object
                                      secretKeyRef:
                                        description: A key of a Secret in this namespace.
                                        properties:
                                          key:
                                            description: The key within it.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                            type: string
                                          name:
                                            description: Name of the Secret or ConfigMap.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                            type: string
                                        required:
                                        - key
                                        - name
                                        type: object
                                    type: object
                                    x-kubernetes-validations:
                                    - message: give one of secretKeyRef and configMapKeyRef
                                      rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                                  fileName:
                                    description: The file's name, whose ending gives its type.
                                    maxLength: 255
                                    minLength: 1
                                    type: string
                                  selector:
                                    description: The file input, or the button that opens the file chooser.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                required:
                                - fileName
                                - selector
                                type: object
                                x-kubernetes-validations:
                                - message: give one of content and contentFrom
                                  rule: has(self.content) != has(self.contentFrom)
                              wait:
                                description: Wait until something is so.
                                properties:
                                  count:
                                    description: How many such elements are visible.
                                    format: int64
                                    maximum: 100000
                                    minimum: 0
                                    type: integer
                                  selector:
                                    description: An element that is visible.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  text:
                                    description: "Text that the element, or else the page, shows. It must not be part of a longer word or number: 1 is not in 10."
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  url:
                                    description: A pattern for the page's address, such as `**/orders/*`.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  value:
                                    description: The whole value of the field.
                                    maxLength: 8192
                                    type: string
                                  visible:
                                    description: With false, no such element is visible.
                                    type: boolean
                                type: object
                                x-kubernetes-validations:
                                - message: give selector, text or url
                                  rule: has(self.selector) || has(self.text) || has(self.url)
                                - message: value and count need a selector
                                  rule: has(self.selector) || !(has(self.value) || has(self.count))
                            type: object
                            x-kubernetes-validations:
                            - message: >-
                                give one of goto, click, fill, select, check, press, hover, drag, upload,
                                request, wait and expect
                              rule: "[has(self.goto), has(self.click), has(self.fill), has(self.select), has(self.check), has(self.press), has(self.hover), has(self.drag), has(self.upload), has(self.request), has(self.wait), has(self.expect)].exists_one(given, given)"
                          maxItems: 100
                          minItems: 1
                          type: array
                        stubs:
                          description: Requests to answer, delay or patch in the application's place.
                          items:
                            description: >-
                              Answers, delays or patches the requests that match. The first stub that matches
                              a request is used.
                            properties:
                              body:
                                description: The answer's text.
                                maxLength: 65536
                                type: string
                              bodyFrom:
                                description: Where the answer's bytes are kept.
                                properties:
                                  configMapKeyRef:
                                    description: A key of a ConfigMap in this namespace.
                                    properties:
                                      key:
                                        description: The key within it.
                                        maxLength: 253
                                        minLength: 1
                                        pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                        type: string
                                      name:
                                        description: Name of the Secret or ConfigMap.
                                        maxLength: 253
                                        minLength: 1
                                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                        type: string
                                    required:
                                    - key
                                    - name
                                    type: object
                                  secretKeyRef:
                                    description: A key of a Secret in this namespace.
                                    properties:
                                      key:
                                        description: The key within it.
                                        maxLength: 253
                                        minLength: 1
                                        pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                        type: string
                                      name:
                                        description: Name of the Secret or ConfigMap.
                                        maxLength: 253
                                        minLength: 1
                                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                        type: string
                                    required:
                                    - key
                                    - name
                                    type: object
                                type: object
                                x-kubernetes-validations:
                                - message: give one of secretKeyRef and configMapKeyRef
                                  rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                              contentType:
                                description: The answer's type. The default is `application/json`.
                                maxLength: 128
                                pattern: ^[ -~]+$
                                type: string
                              delay:
                                description: >-
                                  How long to hold the request back. From the page's `settleTimeout` up, it is
                                  never answered, and the shot shows the page while it waits.
                                maxLength: 32
                                minLength: 2
                                pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                                type: string
                              fail:
                                description: The request fails, as it would with no network.
                                type: boolean
                              method:
                                description: Only requests with this method. Unset means any.
                                enum:
                                - GET
                                - POST
                                - PUT
                                - PATCH
                                - DELETE
                                type: string
                              optional:
                                description: >-
                                  It is no error if no request matches. That always holds for the stubs of
                                  `pageDefaults`.
                                type: boolean
                              patch:
                                description: "Values to put into the application's own JSON reply, by JSON Pointer. `*` stands for every item: `{\"/items/*/name\": A very long name}`."
                                maxProperties: 64
                                minProperties: 1
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              status:
                                description: >-
                                  The answer's status. The default is 200. An error that a stub gives is no
                                  finding.
                                format: int64
                                maximum: 599
                                minimum: 200
                                type: integer
                              url:
                                description: A pattern for the address, such as `/api/orders` or `**/search/**`.
                                maxLength: 1024
                                minLength: 1
                                pattern: ^(/|\*|https?://)
                                type: string
                            required:
                            - url
                            type: object
                            x-kubernetes-validations:
                            - message: >-
                                give one of an answer (status, body or bodyFrom), patch and fail, or only a
                                delay
                              rule: "[has(self.status) || has(self.body) || has(self.bodyFrom), has(self.patch), has(self.fail) && self.fail].filter(given, given).size() == 1 || (has(self.delay) && !has(self.status) && !has(self.body) && !has(self.bodyFrom) && !has(self.patch))"
                            - message: give only one of body and bodyFrom
                              rule: "!has(self.body) || !has(self.bodyFrom)"
                          maxItems: 16
                          type: array
                        video:
                          default: false
                          description: Record a video of the flow.
                          type: boolean
                        viewports:
                          description: >-
                            The viewports, by name, at each of which the flow runs. The default is the
                            first alone.
                          items:
                            maxLength: 32
                            type: string
                          maxItems: 16
                          minItems: 1
                          type: array
                      required:
                      - name
                      - steps
                      type: object
                    maxItems: 50
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  hide:
                    description: >-
                      Selectors that are made invisible in every shot, such as a chat bubble. They
                      keep their space.
                    items:
                      maxLength: 1024
                      minLength: 1
                      type: string
                    maxItems: 64
                    type: array
                  ignoreRequests:
                    description: Addresses whose failures are no findings, as patterns such as `**/analytics/**`.
                    items:
                      maxLength: 1024
                      minLength: 1
                      type: string
                    maxItems: 64
                    type: array
                  keepReplies:
                    description: >-
                      Addresses whose JSON replies to the page are kept for model reviewers to read,
                      as patterns such as `/api/**`. Secrets, and the values of fields that are named
                      like credentials, are taken out.
                    items:
                      maxLength: 1024
                      minLength: 1
                      type: string
                    maxItems: 64
                    type: array
                  label:
                    description: "Names the snapshot, after its date: `before-launch` gives `2026-12-25-before-launch`."
                    maxLength: 63
                    minLength: 1
                    type: string
                  locale:
                    description: The browser's language and region, such as `de-DE`. The default is `en-US`.
                    maxLength: 35
                    pattern: ^[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*$
                    type: string
                  logins:
                    description: One login for each role. Pages and flows use the first unless they say `as`.
                    items:
                      description: "How one role signs in: by steps, headers, cookies, basic authentication, a stored browser state, or several of them."
                      properties:
                        apiTokenFrom:
                          description: >-
                            Where the signed-in page keeps a bearer token, for `requires`, `resolve` and
                            `api` where cookies do not serve.
                          properties:
                            cookie:
                              description: The name of a cookie.
                              maxLength: 512
                              minLength: 1
                              type: string
                            field:
                              description: >-
                                If the stored value is a JSON object, the field that holds the token, such as
                                `access_token`.
                              maxLength: 256
                              minLength: 1
                              type: string
                            localStorage:
                              description: A key of localStorage.
                              maxLength: 512
                              minLength: 1
                              type: string
                            sessionStorage:
                              description: A key of sessionStorage.
                              maxLength: 512
                              minLength: 1
                              type: string
                          type: object
                          x-kubernetes-validations:
                          - message: give one of localStorage, sessionStorage and cookie
                            rule: "[has(self.localStorage), has(self.sessionStorage), has(self.cookie)].exists_one(given, given)"
                        basicAuth:
                          description: HTTP basic authentication, sent to the target's origin and no other.
                          properties:
                            passwordFrom:
                              description: Where the password is kept.
                              properties:
                                configMapKeyRef:
                                  description: A key of a ConfigMap in this namespace.
                                  properties:
                                    key:
                                      description: The key within it.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                      type: string
                                    name:
                                      description: Name of the Secret or ConfigMap.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                      type: string
                                  required:
                                  - key
                                  - name
                                  type: object
                                secretKeyRef:
                                  description: A key of a Secret in this namespace.
                                  properties:
                                    key:
                                      description: The key within it.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                      type: string
                                    name:
                                      description: Name of the Secret or ConfigMap.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                      type: string
                                  required:
                                  - key
                                  - name
                                  type: object
                              type: object
                              x-kubernetes-validations:
                              - message: give one of secretKeyRef and configMapKeyRef
                                rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                            username:
                              description: The user name, if that is no secret.
                              maxLength: 256
                              type: string
                            usernameFrom:
                              description: Where the user name is kept.
                              properties:
                                configMapKeyRef:
                                  description: A key of a ConfigMap in this namespace.
                                  properties:
                                    key:
                                      description: The key within it.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                      type: string
                                    name:
                                      description: Name of the Secret or ConfigMap.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                      type: string
                                  required:
                                  - key
                                  - name
                                  type: object
                                secretKeyRef:
                                  description: A key of a Secret in this namespace.
                                  properties:
                                    key:
                                      description: The key within it.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                      type: string
                                    name:
                                      description: Name of the Secret or ConfigMap.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                      type: string
                                  required:
                                  - key
                                  - name
                                  type: object
                              type: object
                              x-kubernetes-validations:
                              - message: give one of secretKeyRef and configMapKeyRef
                                rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                          required:
                          - passwordFrom
                          type: object
                          x-kubernetes-validations:
                          - message: give one of username and usernameFrom
                            rule: has(self.username) != has(self.usernameFrom)
                        cookies:
                          description: Cookies, set for the target's host.
                          items:
                            description: A header or a cookie.
                            properties:
                              name:
                                description: Its name.
                                maxLength: 256
                                pattern: ^[-!#$%&'*+.^_`|~a-zA-Z0-9]+$
                                type: string
                              value:
                                description: Its value, if that is no secret.
                                maxLength: 8192
                                type: string
                              valueFrom:
                                description: Where its value is kept.
                                properties:
                                  configMapKeyRef:
                                    description: A key of a ConfigMap in this namespace.
                                    properties:
                                      key:
                                        description: The key within it.
                                        maxLength: 253
                                        minLength: 1
                                        pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                        type: string
                                      name:
                                        description: Name of the Secret or ConfigMap.
                                        maxLength: 253
                                        minLength: 1
                                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                        type: string
                                    required:
                                    - key
                                    - name
                                    type: object
                                  secretKeyRef:
                                    description: A key of a Secret in this namespace.
                                    properties:
                                      key:
                                        description: The key within it.
                                        maxLength: 253
                                        minLength: 1
                                        pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                        type: string
                                      name:
                                        description: Name of the Secret or ConfigMap.
                                        maxLength: 253
                                        minLength: 1
                                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                        type: string
                                    required:
                                    - key
                                    - name
                                    type: object
                                type: object
                                x-kubernetes-validations:
                                - message: give one of secretKeyRef and configMapKeyRef
                                  rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                            required:
                            - name
                            type: object
                            x-kubernetes-validations:
                            - message: give one of value and valueFrom
                              rule: has(self.value) != has(self.valueFrom)
                          maxItems: 32
                          type: array
                        headers:
                          description: HTTP headers, sent to the target's origin and no other.
                          items:
                            description: A header or a cookie.
                            properties:
                              name:
                                description: Its name.
                                maxLength: 256
                                pattern: ^[-!#$%&'*+.^_`|~a-zA-Z0-9]+$
                                type: string
                              value:
                                description: Its value, if that is no secret.
                                maxLength: 8192
                                type: string
                              valueFrom:
                                description: Where its value is kept.
                                properties:
                                  configMapKeyRef:
                                    description: A key of a ConfigMap in this namespace.
                                    properties:
                                      key:
                                        description: The key within it.
                                        maxLength: 253
                                        minLength: 1
                                        pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                        type: string
                                      name:
                                        description: Name of the Secret or ConfigMap.
                                        maxLength: 253
                                        minLength: 1
                                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                        type: string
                                    required:
                                    - key
                                    - name
                                    type: object
                                  secretKeyRef:
                                    description: A key of a Secret in this namespace.
                                    properties:
                                      key:
                                        description: The key within it.
                                        maxLength: 253
                                        minLength: 1
                                        pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                        type: string
                                      name:
                                        description: Name of the Secret or ConfigMap.
                                        maxLength: 253
                                        minLength: 1
                                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                        type: string
                                    required:
                                    - key
                                    - name
                                    type: object
                                type: object
                                x-kubernetes-validations:
                                - message: give one of secretKeyRef and configMapKeyRef
                                  rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                            required:
                            - name
                            type: object
                            x-kubernetes-validations:
                            - message: give one of value and valueFrom
                              rule: has(self.value) != has(self.valueFrom)
                          maxItems: 32
                          type: array
                        loggedOutUrl:
                          description: >-
                            A pattern such as `**/login*`. A page that is sent there fails, since the login
                            has expired. The default is the address at which the form was shown.
                          maxLength: 1024
                          minLength: 1
                          type: string
                        name:
                          description: The role, which pages and flows name in `as`.
                          maxLength: 32
                          pattern: ^[a-zA-Z0-9]([-_.a-zA-Z0-9]*[a-zA-Z0-9])?$
                          type: string
                        path:
                          default: /
                          description: >-
                            Where the login starts. It may lead through a single sign-on provider on
                            another origin.
                          maxLength: 2048
                          pattern: ^/([^/\\].*)?$
                          type: string
                        steps:
                          description: What a user does to sign in. The steps run once for the whole capture.
                          items:
                            description: "One action. Selectors are Playwright's: CSS, `text=Save`, or what its recorder writes, such as `getByRole('button', { name: 'Save' })`. They reach into frames and open shadow roots."
                            properties:
                              check:
                                description: Set a checkbox or a radio button.
                                properties:
                                  checked:
                                    description: With false, the box is cleared.
                                    type: boolean
                                  selector:
                                    description: The checkbox or radio button.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                required:
                                - selector
                                type: object
                              click:
                                description: Click an element.
                                properties:
                                  selector:
                                    description: The element.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                required:
                                - selector
                                type: object
                              drag:
                                description: Drag one element onto another.
                                properties:
                                  selector:
                                    description: The element to drag.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  to:
                                    description: The element to drop it on.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                required:
                                - selector
                                - to
                                type: object
                              expect:
                                description: Fail unless something is so, or becomes so within the step's timeout.
                                properties:
                                  count:
                                    description: How many such elements are visible.
                                    format: int64
                                    maximum: 100000
                                    minimum: 0
                                    type: integer
                                  selector:
                                    description: An element that is visible.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  text:
                                    description: "Text that the element, or else the page, shows. It must not be part of a longer word or number: 1 is not in 10."
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  url:
                                    description: A pattern for the page's address, such as `**/orders/*`.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  value:
                                    description: The whole value of the field.
                                    maxLength: 8192
                                    type: string
                                  visible:
                                    description: With false, no such element is visible.
                                    type: boolean
                                type: object
                                x-kubernetes-validations:
                                - message: give selector, text or url
                                  rule: has(self.selector) || has(self.text) || has(self.url)
                                - message: value and count need a selector
                                  rule: has(self.selector) || !(has(self.value) || has(self.count))
                              expectStatus:
                                description: >-
                                  A status that the step must be answered with, such as 422 for a form that is
                                  refused. It is then no finding.
                                format: int64
                                maximum: 599
                                minimum: 200
                                type: integer
                              fill:
                                description: Replace the text of a field.
                                properties:
                                  selector:
                                    description: The field.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  totpFrom:
                                    description: >-
                                      Where the key for one-time codes is kept, in base32 or as an `otpauth://`
                                      address. The current code is typed.
                                    properties:
                                      configMapKeyRef:
                                        description: A key of a ConfigMap in this namespace.
                                        properties:
                                          key:
                                            description: The key within it.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                            type: string
                                          name:
                                            description: Name of the Secret or ConfigMap.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                            type: string
                                        required:
                                        - key
                                        - name
                                        type: object
                                      secretKeyRef:
                                        description: A key of a Secret in this namespace.
                                        properties:
                                          key:
                                            description: The key within it.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                            type: string
                                          name:
                                            description: Name of the Secret or ConfigMap.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                            type: string
                                        required:
                                        - key
                                        - name
                                        type: object
                                    type: object
                                    x-kubernetes-validations:
                                    - message: give one of secretKeyRef and configMapKeyRef
                                      rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                                  value:
                                    description: The text, if that is no secret.
                                    maxLength: 8192
                                    type: string
                                  valueFrom:
                                    description: Where the text is kept.
                                    properties:
                                      configMapKeyRef:
                                        description: A key of a ConfigMap in this namespace.
                                        properties:
                                          key:
                                            description: The key within it.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                            type: string
                                          name:
                                            description: Name of the Secret or ConfigMap.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                            type: string
                                        required:
                                        - key
                                        - name
                                        type: object
                                      secretKeyRef:
                                        description: A key of a Secret in this namespace.
                                        properties:
                                          key:
                                            description: The key within it.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                            type: string
                                          name:
                                            description: Name of the Secret or ConfigMap.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                            type: string
                                        required:
                                        - key
                                        - name
                                        type: object
                                    type: object
                                    x-kubernetes-validations:
                                    - message: give one of secretKeyRef and configMapKeyRef
                                      rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                                required:
                                - selector
                                type: object
                                x-kubernetes-validations:
                                - message: give one of value, valueFrom and totpFrom
                                  rule: "[has(self.value), has(self.valueFrom), has(self.totpFrom)].exists_one(given, given)"
                              goto:
                                description: Open a path.
                                properties:
                                  path:
                                    description: The path to open.
                                    maxLength: 2048
                                    pattern: ^/([^/\\].*)?$
                                    type: string
                                required:
                                - path
                                type: object
                              hover:
                                description: Move the pointer onto an element.
                                properties:
                                  selector:
                                    description: The element.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                required:
                                - selector
                                type: object
                              optional:
                                description: >-
                                  Skip the step if its element is not there once the page has settled, or if its
                                  `request` is answered with 404.
                                type: boolean
                              press:
                                description: Press a key.
                                properties:
                                  key:
                                    description: A key such as `Enter` or `Control+S`.
                                    maxLength: 64
                                    minLength: 1
                                    type: string
                                  selector:
                                    description: The element to focus first. Unset, the key goes to whatever has the focus.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                required:
                                - key
                                type: object
                              request:
                                description: Call the application's API, with the role's cookies, headers and token.
                                properties:
                                  body:
                                    description: The text to send.
                                    maxLength: 65536
                                    type: string
                                  contentType:
                                    description: The type of that text. The default is `application/json`.
                                    maxLength: 128
                                    pattern: ^[ -~]+$
                                    type: string
                                  method:
                                    description: GET, POST, PUT, PATCH or DELETE.
                                    enum:
                                    - GET
                                    - POST
                                    - PUT
                                    - PATCH
                                    - DELETE
                                    type: string
                                  path:
                                    description: The path to call.
                                    maxLength: 2048
                                    pattern: ^/([^/\\].*)?$
                                    type: string
                                required:
                                - method
                                - path
                                type: object
                              select:
                                description: Choose an option of a `select`.
                                properties:
                                  selector:
                                    description: The `select` element.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  value:
                                    description: The option's value or its label.
                                    maxLength: 1024
                                    type: string
                                required:
                                - selector
                                - value
                                type: object
                              timeout:
                                description: How long the step may take. The default is 15s.
                                maxLength: 32
                                minLength: 2
                                pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                                type: string
                              upload:
                                description: Give a file to a file input, or to a button that opens the file chooser.
                                properties:
                                  content:
                                    description: The file's text.
                                    maxLength: 65536
                                    type: string
                                  contentFrom:
                                    description: Where the file's bytes are kept.
                                    properties:
                                      configMapKeyRef:
                                        description: A key of a ConfigMap in this namespace.
                                        properties:
                                          key:
                                            description: The key within it.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                            type: string
                                          name:
                                            description: Name of the Secret or ConfigMap.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                            type: string
                                        required:
                                        - key
                                        - name
                                        type: object
                                      secretKeyRef:
                                        description: A key of a Secret in this namespace.
                                        properties:
                                          key:
                                            description: The key within it.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                            type: string
                                          name:
                                            description: Name of the Secret or ConfigMap.
                                            maxLength: 253
                                            minLength: 1
                                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                            type: string
                                        required:
                                        - key
                                        - name
                                        type: object
                                    type: object
                                    x-kubernetes-validations:
                                    - message: give one of secretKeyRef and configMapKeyRef
                                      rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                                  fileName:
                                    description: The file's name, whose ending gives its type.
                                    maxLength: 255
                                    minLength: 1
                                    type: string
                                  selector:
                                    description: The file input, or the button that opens the file chooser.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                required:
                                - fileName
                                - selector
                                type: object
                                x-kubernetes-validations:
                                - message: give one of content and contentFrom
                                  rule: has(self.content) != has(self.contentFrom)
                              wait:
                                description: Wait until something is so.
                                properties:
                                  count:
                                    description: How many such elements are visible.
                                    format: int64
                                    maximum: 100000
                                    minimum: 0
                                    type: integer
                                  selector:
                                    description: An element that is visible.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  text:
                                    description: "Text that the element, or else the page, shows. It must not be part of a longer word or number: 1 is not in 10."
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  url:
                                    description: A pattern for the page's address, such as `**/orders/*`.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  value:
                                    description: The whole value of the field.
                                    maxLength: 8192
                                    type: string
                                  visible:
                                    description: With false, no such element is visible.
                                    type: boolean
                                type: object
                                x-kubernetes-validations:
                                - message: give selector, text or url
                                  rule: has(self.selector) || has(self.text) || has(self.url)
                                - message: value and count need a selector
                                  rule: has(self.selector) || !(has(self.value) || has(self.count))
                            type: object
                            x-kubernetes-validations:
                            - message: >-
                                give one of goto, click, fill, select, check, press, hover, drag, upload,
                                request, wait and expect
                              rule: "[has(self.goto), has(self.click), has(self.fill), has(self.select), has(self.check), has(self.press), has(self.hover), has(self.drag), has(self.upload), has(self.request), has(self.wait), has(self.expect)].exists_one(given, given)"
                          maxItems: 32
                          type: array
                        storageStateFrom:
                          description: "A browser state to start from: the JSON that Playwright's `storageState` saves."
                          properties:
                            configMapKeyRef:
                              description: A key of a ConfigMap in this namespace.
                              properties:
                                key:
                                  description: The key within it.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                  type: string
                                name:
                                  description: Name of the Secret or ConfigMap.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                  type: string
                              required:
                              - key
                              - name
                              type: object
                            secretKeyRef:
                              description: A key of a Secret in this namespace.
                              properties:
                                key:
                                  description: The key within it.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                  type: string
                                name:
                                  description: Name of the Secret or ConfigMap.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                  type: string
                              required:
                              - key
                              - name
                              type: object
                          type: object
                          x-kubernetes-validations:
                          - message: give one of secretKeyRef and configMapKeyRef
                            rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                        successSelector:
                          description: >-
                            Something that shows only after a successful login. Unset, the login's form
                            must go away.
                          maxLength: 1024
                          minLength: 1
                          type: string
                      required:
                      - name
                      type: object
                      x-kubernetes-validations:
                      - message: anonymous is the role that does not sign in; choose another name
                        rule: self.name != 'anonymous'
                      - message: give steps, headers, cookies, basicAuth or storageStateFrom
                        rule: >-
                          has(self.steps) || has(self.headers) || has(self.cookies) ||
                          has(self.basicAuth) || has(self.storageStateFrom)
                    maxItems: 16
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  mask:
                    description: Selectors that are painted over in every shot, such as advertisements.
                    items:
                      maxLength: 1024
                      minLength: 1
                      type: string
                    maxItems: 64
                    type: array
                  only:
                    description: Capture only these pages and flows, by name. Unset means all.
                    items:
                      maxLength: 128
                      minLength: 1
                      type: string
                    maxItems: 1000
                    type: array
                  pageDefaults:
                    description: Settings for every page that does not give its own, discovered pages too.
                    properties:
                      api:
                        description: >-
                          Paths whose JSON is kept beside the shots, for reviewers to hold against the
                          screen. They may use parameters.
                        items:
                          maxLength: 2048
                          pattern: ^/([^/\\].*)?$
                          type: string
                        maxItems: 16
                        type: array
                      as:
                        description: "The roles as which the page is captured: names of logins, or `anonymous`. The default is the first login."
                        items:
                          maxLength: 32
                          type: string
                        maxItems: 17
                        minItems: 1
                        type: array
                      byLayout:
                        description: >-
                          Selectors of live data, or `body` for all of the page. Its style and structure
                          are compared with the baseline's, but not its words, its pictures or the number
                          of like rows.
                        items:
                          maxLength: 1024
                          minLength: 1
                          type: string
                        maxItems: 64
                        type: array
                      colorSchemes:
                        description: The colour schemes for this page, in place of the capture's.
                        items:
                          enum:
                          - light
                          - dark
                          type: string
                        maxItems: 2
                        minItems: 1
                        type: array
                      element:
                        description: Take the shot of this element alone, in place of the full page.
                        maxLength: 1024
                        minLength: 1
                        type: string
                      expectAbsent:
                        description: Selectors that must not be visible. One that is visible is a finding.
                        items:
                          maxLength: 1024
                          minLength: 1
                          type: string
                        maxItems: 64
                        type: array
                      expectStatus:
                        description: >-
                          The HTTP status that the page should have, such as 404. Unset, any status from
                          400 up is a finding.
                        format: int64
                        maximum: 599
                        minimum: 200
                        type: integer
                      expectVisible:
                        description: Selectors that must be visible. One that is not is a missing_element finding.
                        items:
                          maxLength: 1024
                          minLength: 1
                          type: string
                        maxItems: 64
                        type: array
                      explore:
                        description: >-
                          Also take a shot with one of each kind of menu, tab, disclosure and dialog
                          open, and walk the page with the Tab key. Requests that could change data are blocked
                          meanwhile. The default is false.
                        type: boolean
                      fullPage:
                        description: >-
                          Take a shot of the page's whole length. The default is true; with false, the
                          shot is of the window.
                        type: boolean
                      hide:
                        description: Selectors that are made invisible, beside those of the capture.
                        items:
                          maxLength: 1024
                          minLength: 1
                          type: string
                        maxItems: 64
                        type: array
                      mask:
                        description: Selectors that are painted over, beside those of the capture.
                        items:
                          maxLength: 1024
                          minLength: 1
                          type: string
                        maxItems: 64
                        type: array
                      scrollPositions:
                        description: "Also take a shot of the window at each of these positions: pixels such as 600, or a share such as \"50%\"."
                        items:
                          maximum: 10000000
                          minimum: 0
                          pattern: ^(100|[0-9]{1,2})%$
                          x-kubernetes-int-or-string: true
                        maxItems: 32
                        type: array
                      settleTimeout:
                        description: >-
                          How long to wait for requests, spinners and changes to end. Then the shot is
                          taken if the page has its content, with a record of what was pending. The default
                          is 10s.
                        maxLength: 32
                        minLength: 2
                        pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                        type: string
                      stubs:
                        description: >-
                          Requests to answer, delay or patch in the application's place. A page's own
                          come before those of `pageDefaults`.
                        items:
                          description: >-
                            Answers, delays or patches the requests that match. The first stub that matches
                            a request is used.
                          properties:
                            body:
                              description: The answer's text.
                              maxLength: 65536
                              type: string
                            bodyFrom:
                              description: Where the answer's bytes are kept.
                              properties:
                                configMapKeyRef:
                                  description: A key of a ConfigMap in this namespace.
                                  properties:
                                    key:
                                      description: The key within it.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                      type: string
                                    name:
                                      description: Name of the Secret or ConfigMap.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                      type: string
                                  required:
                                  - key
                                  - name
                                  type: object
                                secretKeyRef:
                                  description: A key of a Secret in this namespace.
                                  properties:
                                    key:
                                      description: The key within it.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                      type: string
                                    name:
                                      description: Name of the Secret or ConfigMap.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                      type: string
                                  required:
                                  - key
                                  - name
                                  type: object
                              type: object
                              x-kubernetes-validations:
                              - message: give one of secretKeyRef and configMapKeyRef
                                rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                            contentType:
                              description: The answer's type. The default is `application/json`.
                              maxLength: 128
                              pattern: ^[ -~]+$
                              type: string
                            delay:
                              description: >-
                                How long to hold the request back. From the page's `settleTimeout` up, it is
                                never answered, and the shot shows the page while it waits.
                              maxLength: 32
                              minLength: 2
                              pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                              type: string
                            fail:
                              description: The request fails, as it would with no network.
                              type: boolean
                            method:
                              description: Only requests with this method. Unset means any.
                              enum:
                              - GET
                              - POST
                              - PUT
                              - PATCH
                              - DELETE
                              type: string
                            optional:
                              description: >-
                                It is no error if no request matches. That always holds for the stubs of
                                `pageDefaults`.
                              type: boolean
                            patch:
                              description: "Values to put into the application's own JSON reply, by JSON Pointer. `*` stands for every item: `{\"/items/*/name\": A very long name}`."
                              maxProperties: 64
                              minProperties: 1
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            status:
                              description: >-
                                The answer's status. The default is 200. An error that a stub gives is no
                                finding.
                              format: int64
                              maximum: 599
                              minimum: 200
                              type: integer
                            url:
                              description: A pattern for the address, such as `/api/orders` or `**/search/**`.
                              maxLength: 1024
                              minLength: 1
                              pattern: ^(/|\*|https?://)
                              type: string
                          required:
                          - url
                          type: object
                          x-kubernetes-validations:
                          - message: >-
                              give one of an answer (status, body or bodyFrom), patch and fail, or only a
                              delay
                            rule: "[has(self.status) || has(self.body) || has(self.bodyFrom), has(self.patch), has(self.fail) && self.fail].filter(given, given).size() == 1 || (has(self.delay) && !has(self.status) && !has(self.body) && !has(self.bodyFrom) && !has(self.patch))"
                          - message: give only one of body and bodyFrom
                            rule: "!has(self.body) || !has(self.bodyFrom)"
                        maxItems: 16
                        type: array
                      timeout:
                        description: >-
                          How long the page may take to load, to show `waitFor`, and to get content that
                          is late, or it fails. The default is 30s for each.
                        maxLength: 32
                        minLength: 2
                        pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                        type: string
                      video:
                        description: Record a video of the page as it loads and scrolls. The default is false.
                        type: boolean
                      viewports:
                        description: Only these viewports, by name.
                        items:
                          maxLength: 32
                          type: string
                        maxItems: 16
                        minItems: 1
                        type: array
                      waitFor:
                        description: A selector that must be visible before the shot, or the page fails.
                        maxLength: 1024
                        minLength: 1
                        type: string
                    type: object
                  pages:
                    description: >-
                      The pages to capture. With no pages, flows or discovery there is one, `home`,
                      at `/`.
                    items:
                      description: One page, or one kind of page.
                      properties:
                        api:
                          description: >-
                            Paths whose JSON is kept beside the shots, for reviewers to hold against the
                            screen. They may use parameters.
                          items:
                            maxLength: 2048
                            pattern: ^/([^/\\].*)?$
                            type: string
                          maxItems: 16
                          type: array
                        as:
                          description: "The roles as which the page is captured: names of logins, or `anonymous`. The default is the first login."
                          items:
                            maxLength: 32
                            type: string
                          maxItems: 17
                          minItems: 1
                          type: array
                        byLayout:
                          description: >-
                            Selectors of live data, or `body` for all of the page. Its style and structure
                            are compared with the baseline's, but not its words, its pictures or the number
                            of like rows.
                          items:
                            maxLength: 1024
                            minLength: 1
                            type: string
                          maxItems: 64
                          type: array
                        colorSchemes:
                          description: The colour schemes for this page, in place of the capture's.
                          items:
                            enum:
                            - light
                            - dark
                            type: string
                          maxItems: 2
                          minItems: 1
                          type: array
                        description:
                          description: What the page is for. Reviewers read it.
                          maxLength: 2048
                          type: string
                        element:
                          description: Take the shot of this element alone, in place of the full page.
                          maxLength: 1024
                          minLength: 1
                          type: string
                        expectAbsent:
                          description: Selectors that must not be visible. One that is visible is a finding.
                          items:
                            maxLength: 1024
                            minLength: 1
                            type: string
                          maxItems: 64
                          type: array
                        expectStatus:
                          description: >-
                            The HTTP status that the page should have, such as 404. Unset, any status from
                            400 up is a finding.
                          format: int64
                          maximum: 599
                          minimum: 200
                          type: integer
                        expectUrl:
                          description: "Where the browser is meant to end, if the page leads elsewhere: a pattern such as `/users/*` or `https://docs.example.com/**`. Ending anywhere else gives no verdict."
                          maxLength: 2048
                          pattern: ^(/|https?://)
                          type: string
                        expectVisible:
                          description: Selectors that must be visible. One that is not is a missing_element finding.
                          items:
                            maxLength: 1024
                            minLength: 1
                            type: string
                          maxItems: 64
                          type: array
                        explore:
                          description: >-
                            Also take a shot with one of each kind of menu, tab, disclosure and dialog
                            open, and walk the page with the Tab key. Requests that could change data are blocked
                            meanwhile. The default is false.
                          type: boolean
                        fullPage:
                          description: >-
                            Take a shot of the page's whole length. The default is true; with false, the
                            shot is of the window.
                          type: boolean
                        hide:
                          description: Selectors that are made invisible, beside those of the capture.
                          items:
                            maxLength: 1024
                            minLength: 1
                            type: string
                          maxItems: 64
                          type: array
                        instances:
                          description: The examples of this page to capture.
                          items:
                            description: One example of a page.
                            properties:
                              label:
                                description: Names the instance in file names and reports.
                                maxLength: 63
                                pattern: ^[a-zA-Z0-9]([-_.a-zA-Z0-9]*[a-zA-Z0-9])?$
                                type: string
                              params:
                                additionalProperties:
                                  type: string
                                description: The values of the path's parameters.
                                maxProperties: 16
                                type: object
                              resolve:
                                description: Takes values from the application's own JSON API.
                                properties:
                                  from:
                                    description: A path that answers with JSON.
                                    maxLength: 2048
                                    pattern: ^/([^/\\].*)?$
                                    type: string
                                  items:
                                    description: CEL for the list within the reply, such as `body.items`. The default is `body`.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                  params:
                                    additionalProperties:
                                      type: string
                                    description: "CEL for each parameter's value: `{id: item.id}`."
                                    maxProperties: 16
                                    minProperties: 1
                                    type: object
                                  where:
                                    description: >-
                                      CEL that the item must satisfy, such as `item.status == 'overdue'`. Unset, the
                                      first item is taken.
                                    maxLength: 1024
                                    minLength: 1
                                    type: string
                                required:
                                - from
                                - params
                                type: object
                            required:
                            - label
                            type: object
                          maxItems: 50
                          type: array
                          x-kubernetes-list-map-keys:
                          - label
                          x-kubernetes-list-type: map
                        mask:
                          description: Selectors that are painted over, beside those of the capture.
                          items:
                            maxLength: 1024
                            minLength: 1
                            type: string
                          maxItems: 64
                          type: array
                        name:
                          description: Names the page in file names, reports and `only`.
                          maxLength: 63
                          pattern: ^[a-zA-Z0-9]([-_.a-zA-Z0-9]*[a-zA-Z0-9])?$
                          type: string
                        path:
                          description: "The path, which may have parameters that instances fill in: `/orders/{id}`."
                          maxLength: 2048
                          pattern: ^/([^/\\].*)?$
                          type: string
                        scrollPositions:
                          description: "Also take a shot of the window at each of these positions: pixels such as 600, or a share such as \"50%\"."
                          items:
                            maximum: 10000000
                            minimum: 0
                            pattern: ^(100|[0-9]{1,2})%$
                            x-kubernetes-int-or-string: true
                          maxItems: 32
                          type: array
                        settleTimeout:
                          description: >-
                            How long to wait for requests, spinners and changes to end. Then the shot is
                            taken if the page has its content, with a record of what was pending. The default
                            is 10s.
                          maxLength: 32
                          minLength: 2
                          pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                          type: string
                        stubs:
                          description: >-
                            Requests to answer, delay or patch in the application's place. A page's own
                            come before those of `pageDefaults`.
                          items:
                            description: >-
                              Answers, delays or patches the requests that match. The first stub that matches
                              a request is used.
                            properties:
                              body:
                                description: The answer's text.
                                maxLength: 65536
                                type: string
                              bodyFrom:
                                description: Where the answer's bytes are kept.
                                properties:
                                  configMapKeyRef:
                                    description: A key of a ConfigMap in this namespace.
                                    properties:
                                      key:
                                        description: The key within it.
                                        maxLength: 253
                                        minLength: 1
                                        pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                        type: string
                                      name:
                                        description: Name of the Secret or ConfigMap.
                                        maxLength: 253
                                        minLength: 1
                                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                        type: string
                                    required:
                                    - key
                                    - name
                                    type: object
                                  secretKeyRef:
                                    description: A key of a Secret in this namespace.
                                    properties:
                                      key:
                                        description: The key within it.
                                        maxLength: 253
                                        minLength: 1
                                        pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                        type: string
                                      name:
                                        description: Name of the Secret or ConfigMap.
                                        maxLength: 253
                                        minLength: 1
                                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                        type: string
                                    required:
                                    - key
                                    - name
                                    type: object
                                type: object
                                x-kubernetes-validations:
                                - message: give one of secretKeyRef and configMapKeyRef
                                  rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                              contentType:
                                description: The answer's type. The default is `application/json`.
                                maxLength: 128
                                pattern: ^[ -~]+$
                                type: string
                              delay:
                                description: >-
                                  How long to hold the request back. From the page's `settleTimeout` up, it is
                                  never answered, and the shot shows the page while it waits.
                                maxLength: 32
                                minLength: 2
                                pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                                type: string
                              fail:
                                description: The request fails, as it would with no network.
                                type: boolean
                              method:
                                description: Only requests with this method. Unset means any.
                                enum:
                                - GET
                                - POST
                                - PUT
                                - PATCH
                                - DELETE
                                type: string
                              optional:
                                description: >-
                                  It is no error if no request matches. That always holds for the stubs of
                                  `pageDefaults`.
                                type: boolean
                              patch:
                                description: "Values to put into the application's own JSON reply, by JSON Pointer. `*` stands for every item: `{\"/items/*/name\": A very long name}`."
                                maxProperties: 64
                                minProperties: 1
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              status:
                                description: >-
                                  The answer's status. The default is 200. An error that a stub gives is no
                                  finding.
                                format: int64
                                maximum: 599
                                minimum: 200
                                type: integer
                              url:
                                description: A pattern for the address, such as `/api/orders` or `**/search/**`.
                                maxLength: 1024
                                minLength: 1
                                pattern: ^(/|\*|https?://)
                                type: string
                            required:
                            - url
                            type: object
                            x-kubernetes-validations:
                            - message: >-
                                give one of an answer (status, body or bodyFrom), patch and fail, or only a
                                delay
                              rule: "[has(self.status) || has(self.body) || has(self.bodyFrom), has(self.patch), has(self.fail) && self.fail].filter(given, given).size() == 1 || (has(self.delay) && !has(self.status) && !has(self.body) && !has(self.bodyFrom) && !has(self.patch))"
                            - message: give only one of body and bodyFrom
                              rule: "!has(self.body) || !has(self.bodyFrom)"
                          maxItems: 16
                          type: array
                        timeout:
                          description: >-
                            How long the page may take to load, to show `waitFor`, and to get content that
                            is late, or it fails. The default is 30s for each.
                          maxLength: 32
                          minLength: 2
                          pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                          type: string
                        video:
                          description: Record a video of the page as it loads and scrolls. The default is false.
                          type: boolean
                        viewports:
                          description: Only these viewports, by name.
                          items:
                            maxLength: 32
                            type: string
                          maxItems: 16
                          minItems: 1
                          type: array
                        waitFor:
                          description: A selector that must be visible before the shot, or the page fails.
                          maxLength: 1024
                          minLength: 1
                          type: string
                      required:
                      - name
                      - path
                      type: object
                    maxItems: 1000
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  setup:
                    description: >-
                      Steps that make the data which the pages need. They run once, after the logins.
                      Anywhere in the capture, `$(unique)` stands for a value that no other run has.
                    properties:
                      as:
                        description: "The role that takes the steps: the name of a login, or `anonymous`. The default is the first login."
                        maxLength: 32
                        type: string
                      path:
                        default: /
                        description: The page that is opened first, unless every step is a `request`.
                        maxLength: 2048
                        pattern: ^/([^/\\].*)?$
                        type: string
                      steps:
                        description: What to do.
                        items:
                          description: "One action. Selectors are Playwright's: CSS, `text=Save`, or what its recorder writes, such as `getByRole('button', { name: 'Save' })`. They reach into frames and open shadow roots."
                          properties:
                            check:
                              description: Set a checkbox or a radio button.
                              properties:
                                checked:
                                  description: With false, the box is cleared.
                                  type: boolean
                                selector:
                                  description: The checkbox or radio button.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                              required:
                              - selector
                              type: object
                            click:
                              description: Click an element.
                              properties:
                                selector:
                                  description: The element.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                              required:
                              - selector
                              type: object
                            drag:
                              description: Drag one element onto another.
                              properties:
                                selector:
                                  description: The element to drag.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                to:
                                  description: The element to drop it on.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                              required:
                              - selector
                              - to
                              type: object
                            expect:
                              description: Fail unless something is so, or becomes so within the step's timeout.
                              properties:
                                count:
                                  description: How many such elements are visible.
                                  format: int64
                                  maximum: 100000
                                  minimum: 0
                                  type: integer
                                selector:
                                  description: An element that is visible.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                text:
                                  description: "Text that the element, or else the page, shows. It must not be part of a longer word or number: 1 is not in 10."
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                url:
                                  description: A pattern for the page's address, such as `**/orders/*`.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                value:
                                  description: The whole value of the field.
                                  maxLength: 8192
                                  type: string
                                visible:
                                  description: With false, no such element is visible.
                                  type: boolean
                              type: object
                              x-kubernetes-validations:
                              - message: give selector, text or url
                                rule: has(self.selector) || has(self.text) || has(self.url)
                              - message: value and count need a selector
                                rule: has(self.selector) || !(has(self.value) || has(self.count))
                            expectStatus:
                              description: >-
                                A status that the step must be answered with, such as 422 for a form that is
                                refused. It is then no finding.
                              format: int64
                              maximum: 599
                              minimum: 200
                              type: integer
                            fill:
                              description: Replace the text of a field.
                              properties:
                                selector:
                                  description: The field.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                totpFrom:
                                  description: >-
                                    Where the key for one-time codes is kept, in base32 or as an `otpauth://`
                                    address. The current code is typed.
                                  properties:
                                    configMapKeyRef:
                                      description: A key of a ConfigMap in this namespace.
                                      properties:
                                        key:
                                          description: The key within it.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                          type: string
                                        name:
                                          description: Name of the Secret or ConfigMap.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                          type: string
                                      required:
                                      - key
                                      - name
                                      type: object
                                    secretKeyRef:
                                      description: A key of a Secret in this namespace.
                                      properties:
                                        key:
                                          description: The key within it.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                          type: string
                                        name:
                                          description: Name of the Secret or ConfigMap.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                          type: string
                                      required:
                                      - key
                                      - name
                                      type: object
                                  type: object
                                  x-kubernetes-validations:
                                  - message: give one of secretKeyRef and configMapKeyRef
                                    rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                                value:
                                  description: The text, if that is no secret.
                                  maxLength: 8192
                                  type: string
                                valueFrom:
                                  description: Where the text is kept.
                                  properties:
                                    configMapKeyRef:
                                      description: A key of a ConfigMap in this namespace.
                                      properties:
                                        key:
                                          description: The key within it.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                          type: string
                                        name:
                                          description: Name of the Secret or ConfigMap.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                          type: string
                                      required:
                                      - key
                                      - name
                                      type: object
                                    secretKeyRef:
                                      description: A key of a Secret in this namespace.
                                      properties:
                                        key:
                                          description: The key within it.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                          type: string
                                        name:
                                          description: Name of the Secret or ConfigMap.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                          type: string
                                      required:
                                      - key
                                      - name
                                      type: object
                                  type: object
                                  x-kubernetes-validations:
                                  - message: give one of secretKeyRef and configMapKeyRef
                                    rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                              required:
                              - selector
                              type: object
                              x-kubernetes-validations:
                              - message: give one of value, valueFrom and totpFrom
                                rule: "[has(self.value), has(self.valueFrom), has(self.totpFrom)].exists_one(given, given)"
                            goto:
                              description: Open a path.
                              properties:
                                path:
                                  description: The path to open.
                                  maxLength: 2048
                                  pattern: ^/([^/\\].*)?$
                                  type: string
                              required:
                              - path
                              type: object
                            hover:
                              description: Move the pointer onto an element.
                              properties:
                                selector:
                                  description: The element.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                              required:
                              - selector
                              type: object
                            optional:
                              description: >-
                                Skip the step if its element is not there once the page has settled, or if its
                                `request` is answered with 404.
                              type: boolean
                            press:
                              description: Press a key.
                              properties:
                                key:
                                  description: A key such as `Enter` or `Control+S`.
                                  maxLength: 64
                                  minLength: 1
                                  type: string
                                selector:
                                  description: The element to focus first. Unset, the key goes to whatever has the focus.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                              required:
                              - key
                              type: object
                            request:
                              description: Call the application's API, with the role's cookies, headers and token.
                              properties:
                                body:
                                  description: The text to send.
                                  maxLength: 65536
                                  type: string
                                contentType:
                                  description: The type of that text. The default is `application/json`.
                                  maxLength: 128
                                  pattern: ^[ -~]+$
                                  type: string
                                method:
                                  description: GET, POST, PUT, PATCH or DELETE.
                                  enum:
                                  - GET
                                  - POST
                                  - PUT
                                  - PATCH
                                  - DELETE
                                  type: string
                                path:
                                  description: The path to call.
                                  maxLength: 2048
                                  pattern: ^/([^/\\].*)?$
                                  type: string
                              required:
                              - method
                              - path
                              type: object
                            select:
                              description: Choose an option of a `select`.
                              properties:
                                selector:
                                  description: The `select` element.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                value:
                                  description: The option's value or its label.
                                  maxLength: 1024
                                  type: string
                              required:
                              - selector
                              - value
                              type: object
                            timeout:
                              description: How long the step may take. The default is 15s.
                              maxLength: 32
                              minLength: 2
                              pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                              type: string
                            upload:
                              description: Give a file to a file input, or to a button that opens the file chooser.
                              properties:
                                content:
                                  description: The file's text.
                                  maxLength: 65536
                                  type: string
                                contentFrom:
                                  description: Where the file's bytes are kept.
                                  properties:
                                    configMapKeyRef:
                                      description: A key of a ConfigMap in this namespace.
                                      properties:
                                        key:
                                          description: The key within it.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                          type: string
                                        name:
                                          description: Name of the Secret or ConfigMap.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                          type: string
                                      required:
                                      - key
                                      - name
                                      type: object
                                    secretKeyRef:
                                      description: A key of a Secret in this namespace.
                                      properties:
                                        key:
                                          description: The key within it.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                          type: string
                                        name:
                                          description: Name of the Secret or ConfigMap.
                                          maxLength: 253
                                          minLength: 1
                                          pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                          type: string
                                      required:
                                      - key
                                      - name
                                      type: object
                                  type: object
                                  x-kubernetes-validations:
                                  - message: give one of secretKeyRef and configMapKeyRef
                                    rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                                fileName:
                                  description: The file's name, whose ending gives its type.
                                  maxLength: 255
                                  minLength: 1
                                  type: string
                                selector:
                                  description: The file input, or the button that opens the file chooser.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                              required:
                              - fileName
                              - selector
                              type: object
                              x-kubernetes-validations:
                              - message: give one of content and contentFrom
                                rule: has(self.content) != has(self.contentFrom)
                            wait:
                              description: Wait until something is so.
                              properties:
                                count:
                                  description: How many such elements are visible.
                                  format: int64
                                  maximum: 100000
                                  minimum: 0
                                  type: integer
                                selector:
                                  description: An element that is visible.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                text:
                                  description: "Text that the element, or else the page, shows. It must not be part of a longer word or number: 1 is not in 10."
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                url:
                                  description: A pattern for the page's address, such as `**/orders/*`.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                value:
                                  description: The whole value of the field.
                                  maxLength: 8192
                                  type: string
                                visible:
                                  description: With false, no such element is visible.
                                  type: boolean
                              type: object
                              x-kubernetes-validations:
                              - message: give selector, text or url
                                rule: has(self.selector) || has(self.text) || has(self.url)
                              - message: value and count need a selector
                                rule: has(self.selector) || !(has(self.value) || has(self.count))
                          type: object
                          x-kubernetes-validations:
                          - message: >-
                              give one of goto, click, fill, select, check, press, hover, drag, upload,
                              request, wait and expect
                            rule: "[has(self.goto), has(self.click), has(self.fill), has(self.select), has(self.check), has(self.press), has(self.hover), has(self.drag), has(self.upload), has(self.request), has(self.wait), has(self.expect)].exists_one(given, given)"
                        maxItems: 100
                        minItems: 1
                        type: array
                    required:
                    - steps
                    type: object
                  shards:
                    default: 1
                    description: How many pods share the pages, or the tests.
                    format: int64
                    maximum: 32
                    minimum: 1
                    type: integer
                  sweep:
                    description: Also measure each page's layout across a range of widths.
                    properties:
                      from:
                        default: 320
                        description: The narrowest width, in CSS pixels.
                        format: int64
                        maximum: 3840
                        minimum: 100
                        type: integer
                      to:
                        default: 1400
                        description: The widest width, in CSS pixels.
                        format: int64
                        maximum: 3840
                        minimum: 100
                        type: integer
                    type: object
                    x-kubernetes-validations:
                    - message: from must not exceed to
                      rule: self.from <= self.to
                  target:
                    description: The application to capture.
                    properties:
                      allowedHosts:
                        description: >-
                          Other hosts that the browser may ask, such as `cdn.example.com`,
                          `*.example.com` or `localhost:8080`. An empty list means none, and unset means any.
                        items:
                          maxLength: 260
                          pattern: ^(\*\.)?([-_.a-zA-Z0-9]+|\[[0-9a-fA-F:]+\])(:[0-9]+)?$
                          type: string
                        maxItems: 64
                        type: array
                      basicAuth:
                        description: HTTP basic authentication, sent to the target's origin and no other.
                        properties:
                          passwordFrom:
                            description: Where the password is kept.
                            properties:
                              configMapKeyRef:
                                description: A key of a ConfigMap in this namespace.
                                properties:
                                  key:
                                    description: The key within it.
                                    maxLength: 253
                                    minLength: 1
                                    pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                    type: string
                                  name:
                                    description: Name of the Secret or ConfigMap.
                                    maxLength: 253
                                    minLength: 1
                                    pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                    type: string
                                required:
                                - key
                                - name
                                type: object
                              secretKeyRef:
                                description: A key of a Secret in this namespace.
                                properties:
                                  key:
                                    description: The key within it.
                                    maxLength: 253
                                    minLength: 1
                                    pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                    type: string
                                  name:
                                    description: Name of the Secret or ConfigMap.
                                    maxLength: 253
                                    minLength: 1
                                    pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                    type: string
                                required:
                                - key
                                - name
                                type: object
                            type: object
                            x-kubernetes-validations:
                            - message: give one of secretKeyRef and configMapKeyRef
                              rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                          username:
                            description: The user name, if that is no secret.
                            maxLength: 256
                            type: string
                          usernameFrom:
                            description: Where the user name is kept.
                            properties:
                              configMapKeyRef:
                                description: A key of a ConfigMap in this namespace.
                                properties:
                                  key:
                                    description: The key within it.
                                    maxLength: 253
                                    minLength: 1
                                    pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                    type: string
                                  name:
                                    description: Name of the Secret or ConfigMap.
                                    maxLength: 253
                                    minLength: 1
                                    pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                    type: string
                                required:
                                - key
                                - name
                                type: object
                              secretKeyRef:
                                description: A key of a Secret in this namespace.
                                properties:
                                  key:
                                    description: The key within it.
                                    maxLength: 253
                                    minLength: 1
                                    pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                    type: string
                                  name:
                                    description: Name of the Secret or ConfigMap.
                                    maxLength: 253
                                    minLength: 1
                                    pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                    type: string
                                required:
                                - key
                                - name
                                type: object
                            type: object
                            x-kubernetes-validations:
                            - message: give one of secretKeyRef and configMapKeyRef
                              rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                        required:
                        - passwordFrom
                        type: object
                        x-kubernetes-validations:
                        - message: give one of username and usernameFrom
                          rule: has(self.username) != has(self.usernameFrom)
                      caFrom:
                        description: >-
                          PEM certificates of a private certificate authority, trusted beside the usual
                          ones.
                        properties:
                          configMapKeyRef:
                            description: A key of a ConfigMap in this namespace.
                            properties:
                              key:
                                description: The key within it.
                                maxLength: 253
                                minLength: 1
                                pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                type: string
                              name:
                                description: Name of the Secret or ConfigMap.
                                maxLength: 253
                                minLength: 1
                                pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                type: string
                            required:
                            - key
                            - name
                            type: object
                          secretKeyRef:
                            description: A key of a Secret in this namespace.
                            properties:
                              key:
                                description: The key within it.
                                maxLength: 253
                                minLength: 1
                                pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                type: string
                              name:
                                description: Name of the Secret or ConfigMap.
                                maxLength: 253
                                minLength: 1
                                pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                type: string
                            required:
                            - key
                            - name
                            type: object
                        type: object
                        x-kubernetes-validations:
                        - message: give one of secretKeyRef and configMapKeyRef
                          rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                      certificateName:
                        description: >-
                          The name that the target's certificate was made for, if that is not the host of
                          `url`.
                        maxLength: 253
                        pattern: ^(\*\.)?[-_.a-zA-Z0-9]+$
                        type: string
                      cookies:
                        description: Cookies, set for the target's host.
                        items:
                          description: A header or a cookie.
                          properties:
                            name:
                              description: Its name.
                              maxLength: 256
                              pattern: ^[-!#$%&'*+.^_`|~a-zA-Z0-9]+$
                              type: string
                            value:
                              description: Its value, if that is no secret.
                              maxLength: 8192
                              type: string
                            valueFrom:
                              description: Where its value is kept.
                              properties:
                                configMapKeyRef:
                                  description: A key of a ConfigMap in this namespace.
                                  properties:
                                    key:
                                      description: The key within it.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                      type: string
                                    name:
                                      description: Name of the Secret or ConfigMap.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                      type: string
                                  required:
                                  - key
                                  - name
                                  type: object
                                secretKeyRef:
                                  description: A key of a Secret in this namespace.
                                  properties:
                                    key:
                                      description: The key within it.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                      type: string
                                    name:
                                      description: Name of the Secret or ConfigMap.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                      type: string
                                  required:
                                  - key
                                  - name
                                  type: object
                              type: object
                              x-kubernetes-validations:
                              - message: give one of secretKeyRef and configMapKeyRef
                                rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                          required:
                          - name
                          type: object
                          x-kubernetes-validations:
                          - message: give one of value and valueFrom
                            rule: has(self.value) != has(self.valueFrom)
                        maxItems: 32
                        type: array
                      headers:
                        description: HTTP headers, sent to the target's origin and no other.
                        items:
                          description: A header or a cookie.
                          properties:
                            name:
                              description: Its name.
                              maxLength: 256
                              pattern: ^[-!#$%&'*+.^_`|~a-zA-Z0-9]+$
                              type: string
                            value:
                              description: Its value, if that is no secret.
                              maxLength: 8192
                              type: string
                            valueFrom:
                              description: Where its value is kept.
                              properties:
                                configMapKeyRef:
                                  description: A key of a ConfigMap in this namespace.
                                  properties:
                                    key:
                                      description: The key within it.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                      type: string
                                    name:
                                      description: Name of the Secret or ConfigMap.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                      type: string
                                  required:
                                  - key
                                  - name
                                  type: object
                                secretKeyRef:
                                  description: A key of a Secret in this namespace.
                                  properties:
                                    key:
                                      description: The key within it.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                      type: string
                                    name:
                                      description: Name of the Secret or ConfigMap.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                      type: string
                                  required:
                                  - key
                                  - name
                                  type: object
                              type: object
                              x-kubernetes-validations:
                              - message: give one of secretKeyRef and configMapKeyRef
                                rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                          required:
                          - name
                          type: object
                          x-kubernetes-validations:
                          - message: give one of value and valueFrom
                            rule: has(self.value) != has(self.valueFrom)
                        maxItems: 32
                        type: array
                      healthPath:
                        description: >-
                          A path that must answer 2xx within readyTimeout, or nothing is captured. Unset,
                          `url` must answer below 502.
                        maxLength: 2048
                        pattern: ^/([^/\\].*)?$
                        type: string
                      ownHosts:
                        description: >-
                          Hosts that are the application's own, beside the target's site with its
                          subdomains and ports. A script, a style sheet or data that fails to come from one of
                          them blocks.
                        items:
                          maxLength: 260
                          pattern: ^(\*\.)?([-_.a-zA-Z0-9]+|\[[0-9a-fA-F:]+\])(:[0-9]+)?$
                          type: string
                        maxItems: 64
                        type: array
                      readyTimeout:
                        description: >-
                          How long to wait for the application to answer, and for `requires` to hold. The
                          default is `1m`.
                        maxLength: 32
                        minLength: 2
                        pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                        type: string
                      requires:
                        description: >-
                          The data that the pages need, asked for as the first login. Nothing is captured
                          without it.
                        items:
                          description: Something that must be true of the application's data.
                          properties:
                            expression:
                              description: "CEL over the reply, which is `body`: `size(body.items) > 0`."
                              maxLength: 1024
                              minLength: 1
                              type: string
                            path:
                              description: A path that answers with JSON.
                              maxLength: 2048
                              pattern: ^/([^/\\].*)?$
                              type: string
                          required:
                          - expression
                          - path
                          type: object
                        maxItems: 32
                        type: array
                      url:
                        description: The application's address. Every path in the spec is below it.
                        maxLength: 2048
                        type: string
                        x-kubernetes-validations:
                        - message: must start with http:// or https://
                          rule: self.matches('^https?://[^/]')
                    type: object
                  tests:
                    description: >-
                      Your own Playwright tests take the shots, in place of `pages`, `flows` and
                      `discover`. Their projects choose the browser, the window, the colour scheme, the
                      locale and the time zone.
                    properties:
                      command:
                        description: >-
                          The program and its arguments, run with no shell. In a cluster the default is
                          the image's own.
                        items:
                          type: string
                        maxItems: 64
                        type: array
                      env:
                        description: Its environment variables.
                        items:
                          description: An environment variable.
                          properties:
                            name:
                              description: The variable's name.
                              maxLength: 253
                              minLength: 1
                              pattern: ^[^=\s]+$
                              type: string
                            value:
                              description: Its value.
                              maxLength: 16384
                              type: string
                            valueFrom:
                              description: Where its value is kept.
                              properties:
                                configMapKeyRef:
                                  description: A key of a ConfigMap in this namespace.
                                  properties:
                                    key:
                                      description: The key within it.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                      type: string
                                    name:
                                      description: Name of the Secret or ConfigMap.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                      type: string
                                  required:
                                  - key
                                  - name
                                  type: object
                                secretKeyRef:
                                  description: A key of a Secret in this namespace.
                                  properties:
                                    key:
                                      description: The key within it.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                      type: string
                                    name:
                                      description: Name of the Secret or ConfigMap.
                                      maxLength: 253
                                      minLength: 1
                                      pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                      type: string
                                  required:
                                  - key
                                  - name
                                  type: object
                              type: object
                              x-kubernetes-validations:
                              - message: give one of secretKeyRef and configMapKeyRef
                                rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                          required:
                          - name
                          type: object
                          x-kubernetes-validations:
                          - message: give one of value and valueFrom
                            rule: has(self.value) != has(self.valueFrom)
                        maxItems: 100
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      image:
                        description: >-
                          The image. A cluster needs it; `sightline run` runs `command` on its own
                          machine instead.
                        maxLength: 512
                        minLength: 1
                        type: string
                      imagePullPolicy:
                        description: "When the node pulls the image: Always, IfNotPresent or Never. An environment's images are always pulled by default, since their tags may have moved. Give IfNotPresent for one that was loaded into the node."
                        enum:
                        - Always
                        - IfNotPresent
                        - Never
                        type: string
                      removed:
                        description: >-
                          The shots that the tests no longer take, on purpose, by name or by id. A final
                          `*` matches any ending. Any other shot of the baseline that is missing blocks.
                        items:
                          maxLength: 160
                          minLength: 1
                          type: string
                        maxItems: 200
                        type: array
                      resources:
                        description: What its container is given; by default the same as the other Jobs.
                        properties:
                          cpu:
                            description: The CPU request, such as `500m` or `"2"`.
                            maxLength: 16
                            pattern: ^[0-9]+(\.[0-9]+|m)?$
                            type: string
                          memory:
                            description: The memory request and limit, such as `512Mi`.
                            maxLength: 16
                            pattern: ^[0-9]+(\.[0-9]+)?[MG]i?$
                            type: string
                        required:
                        - cpu
                        - memory
                        type: object
                      runAsUser:
                        default: 1000
                        description: The user that its container runs as. Pod Security `restricted` allows no root.
                        format: int64
                        minimum: 1
                        type: integer
                        maximum: 2147483647
                    type: object
                    x-kubernetes-validations:
                    - message: give command, such as [npx, playwright, test]
                      rule: has(self.command) && size(self.command) > 0
                  timeZone:
                    description: The browser's time zone, such as `Europe/Berlin`. The default is `UTC`.
                    maxLength: 64
                    minLength: 1
                    type: string
                  timeout:
                    description: How long the whole capture may take. The default is `10m`.
                    maxLength: 32
                    minLength: 2
                    pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                    type: string
                  viewports:
                    description: >-
                      The window sizes at which each page is captured. The default is
                      `[{"name":"desktop","width":1440,"height":900},{"name":"tablet","width":768,"height":1024},{"name":"mobile","width":375,"height":667}]`.
                    items:
                      description: A window size, or a device.
                      properties:
                        device:
                          description: >-
                            One of Playwright's devices, such as `iPhone 15` or `Pixel 7`. It gives
                            whichever other fields are unset.
                          maxLength: 64
                          minLength: 1
                          type: string
                        height:
                          description: Height in CSS pixels.
                          format: int64
                          maximum: 4320
                          minimum: 100
                          type: integer
                        mobile:
                          description: "Whether the browser acts as a phone's does: it says so to the server, and obeys the page's viewport tag. The default is true up to a width of 480."
                          type: boolean
                        name:
                          description: Names the viewport in file names and reports.
                          maxLength: 32
                          pattern: ^[a-zA-Z0-9]([-_.a-zA-Z0-9]*[a-zA-Z0-9])?$
                          type: string
                        scale:
                          description: "Image pixels to a CSS pixel: 2 is a Retina screen. The default is 1."
                          format: double
                          maximum: 4
                          minimum: 1
                          type: number
                        touch:
                          description: Whether the screen is a touch screen. The default is the value of `mobile`.
                          type: boolean
                        width:
                          description: Width in CSS pixels.
                          format: int64
                          maximum: 7680
                          minimum: 100
                          type: integer
                      required:
                      - name
                      type: object
                      x-kubernetes-validations:
                      - message: give width and height, or a device
                        rule: has(self.device) || (has(self.width) && has(self.height))
                    maxItems: 16
                    minItems: 1
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                type: object
                x-kubernetes-validations:
                - message: a page and a flow must not share a name
                  rule: "!has(self.pages) || !has(self.flows) || self.flows.all(f, self.pages.all(p, p.name != f.name))"
              captureRef:
                description: Judge the latest snapshot of an existing VisualCapture, in place of `capture`.
                properties:
                  name:
                    description: Name of the VisualCapture.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - name
                type: object
              contextFrom:
                description: Other documents or source, as text, for the reviewers to read.
                items:
                  description: Where a value is kept.
                  properties:
                    configMapKeyRef:
                      description: A key of a ConfigMap in this namespace.
                      properties:
                        key:
                          description: The key within it.
                          maxLength: 253
                          minLength: 1
                          pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                          type: string
                        name:
                          description: Name of the Secret or ConfigMap.
                          maxLength: 253
                          minLength: 1
                          pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                          type: string
                      required:
                      - key
                      - name
                      type: object
                    secretKeyRef:
                      description: A key of a Secret in this namespace.
                      properties:
                        key:
                          description: The key within it.
                          maxLength: 253
                          minLength: 1
                          pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                          type: string
                        name:
                          description: Name of the Secret or ConfigMap.
                          maxLength: 253
                          minLength: 1
                          pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                          type: string
                      required:
                      - key
                      - name
                      type: object
                  type: object
                  x-kubernetes-validations:
                  - message: give one of secretKeyRef and configMapKeyRef
                    rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                maxItems: 50
                type: array
              criteria:
                description: >-
                  Statements that must hold on the screens. Each is judged as met, partial or
                  missing; a missing one blocks.
                items:
                  maxLength: 2048
                  minLength: 1
                  type: string
                maxItems: 200
                type: array
              environment:
                description: >-
                  Start the application for this run alone. Its address becomes
                  `capture.target.url`.
                properties:
                  cleanup:
                    description: >-
                      Remove what the run left outside the environment. Nothing else ever deletes
                      data.
                    properties:
                      command:
                        description: >-
                          Runs after the capture, with the environment's image and variables, in a pod of
                          its own. The variable SIGHTLINE_URL has the application's address.
                        items:
                          type: string
                        maxItems: 64
                        minItems: 1
                        type: array
                      confirm:
                        default: false
                        description: >-
                          Confirms that the command may delete data. Without it, the command is not run
                          and the ledger says so.
                        type: boolean
                    required:
                    - command
                    type: object
                  command:
                    description: >-
                      The program and its arguments, run with no shell. In a cluster the default is
                      the image's own.
                    items:
                      type: string
                    maxItems: 64
                    type: array
                  containers:
                    description: >-
                      Supporting containers, such as a database. They start first, in the same pod,
                      so they are at localhost.
                    items:
                      description: >-
                        A program of the user's. Its pod gets no service-account token, and no Secret
                        but those in `env`.
                      properties:
                        command:
                          description: >-
                            The program and its arguments, run with no shell. In a cluster the default is
                            the image's own.
                          items:
                            type: string
                          maxItems: 64
                          type: array
                        env:
                          description: Its environment variables.
                          items:
                            description: An environment variable.
                            properties:
                              name:
                                description: The variable's name.
                                maxLength: 253
                                minLength: 1
                                pattern: ^[^=\s]+$
                                type: string
                              value:
                                description: Its value.
                                maxLength: 16384
                                type: string
                              valueFrom:
                                description: Where its value is kept.
                                properties:
                                  configMapKeyRef:
                                    description: A key of a ConfigMap in this namespace.
                                    properties:
                                      key:
                                        description: The key within it.
                                        maxLength: 253
                                        minLength: 1
                                        pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                        type: string
                                      name:
                                        description: Name of the Secret or ConfigMap.
                                        maxLength: 253
                                        minLength: 1
                                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                        type: string
                                    required:
                                    - key
                                    - name
                                    type: object
                                  secretKeyRef:
                                    description: A key of a Secret in this namespace.
                                    properties:
                                      key:
                                        description: The key within it.
                                        maxLength: 253
                                        minLength: 1
                                        pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                        type: string
                                      name:
                                        description: Name of the Secret or ConfigMap.
                                        maxLength: 253
                                        minLength: 1
                                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                        type: string
                                    required:
                                    - key
                                    - name
                                    type: object
                                type: object
                                x-kubernetes-validations:
                                - message: give one of secretKeyRef and configMapKeyRef
                                  rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                            required:
                            - name
                            type: object
                            x-kubernetes-validations:
                            - message: give one of value and valueFrom
                              rule: has(self.value) != has(self.valueFrom)
                          maxItems: 100
                          type: array
                          x-kubernetes-list-map-keys:
                          - name
                          x-kubernetes-list-type: map
                        image:
                          description: >-
                            The image. A cluster needs it; `sightline run` runs `command` on its own
                            machine instead.
                          maxLength: 512
                          minLength: 1
                          type: string
                        imagePullPolicy:
                          description: "When the node pulls the image: Always, IfNotPresent or Never. An environment's images are always pulled by default, since their tags may have moved. Give IfNotPresent for one that was loaded into the node."
                          enum:
                          - Always
                          - IfNotPresent
                          - Never
                          type: string
                        name:
                          description: The container's name.
                          maxLength: 40
                          minLength: 1
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                        port:
                          description: A port that must accept connections before the next container starts.
                          format: int64
                          maximum: 65535
                          minimum: 1
                          type: integer
                        resources:
                          description: What its container is given; by default the same as the other Jobs.
                          properties:
                            cpu:
                              description: The CPU request, such as `500m` or `"2"`.
                              maxLength: 16
                              pattern: ^[0-9]+(\.[0-9]+|m)?$
                              type: string
                            memory:
                              description: The memory request and limit, such as `512Mi`.
                              maxLength: 16
                              pattern: ^[0-9]+(\.[0-9]+)?[MG]i?$
                              type: string
                          required:
                          - cpu
                          - memory
                          type: object
                        runAsUser:
                          default: 1000
                          description: The user that its container runs as. Pod Security `restricted` allows no root.
                          format: int64
                          minimum: 1
                          type: integer
                          maximum: 2147483647
                      required:
                      - name
                      type: object
                      x-kubernetes-validations:
                      - message: image is required
                        rule: has(self.image)
                    maxItems: 8
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  env:
                    description: Its environment variables.
                    items:
                      description: An environment variable.
                      properties:
                        name:
                          description: The variable's name.
                          maxLength: 253
                          minLength: 1
                          pattern: ^[^=\s]+$
                          type: string
                        value:
                          description: Its value.
                          maxLength: 16384
                          type: string
                        valueFrom:
                          description: Where its value is kept.
                          properties:
                            configMapKeyRef:
                              description: A key of a ConfigMap in this namespace.
                              properties:
                                key:
                                  description: The key within it.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                  type: string
                                name:
                                  description: Name of the Secret or ConfigMap.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                  type: string
                              required:
                              - key
                              - name
                              type: object
                            secretKeyRef:
                              description: A key of a Secret in this namespace.
                              properties:
                                key:
                                  description: The key within it.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                  type: string
                                name:
                                  description: Name of the Secret or ConfigMap.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                  type: string
                              required:
                              - key
                              - name
                              type: object
                          type: object
                          x-kubernetes-validations:
                          - message: give one of secretKeyRef and configMapKeyRef
                            rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                      required:
                      - name
                      type: object
                      x-kubernetes-validations:
                      - message: give one of value and valueFrom
                        rule: has(self.value) != has(self.valueFrom)
                    maxItems: 100
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  image:
                    description: >-
                      The image. A cluster needs it; `sightline run` runs `command` on its own
                      machine instead.
                    maxLength: 512
                    minLength: 1
                    type: string
                  imagePullPolicy:
                    description: "When the node pulls the image: Always, IfNotPresent or Never. An environment's images are always pulled by default, since their tags may have moved. Give IfNotPresent for one that was loaded into the node."
                    enum:
                    - Always
                    - IfNotPresent
                    - Never
                    type: string
                  migrate:
                    description: Migrate the database before the application starts.
                    properties:
                      acknowledgeDestructive:
                        default: false
                        description: Apply the migrations even if they match `destructivePattern`.
                        type: boolean
                      applyCommand:
                        description: Applies the pending migrations.
                        items:
                          type: string
                        maxItems: 64
                        minItems: 1
                        type: array
                      destructivePattern:
                        default: (?i)\b(DROP|TRUNCATE|DELETE\s+FROM)\b
                        description: >-
                          A regular expression. If the output of `statusCommand` matches, nothing is
                          applied.
                        maxLength: 1024
                        minLength: 1
                        type: string
                      statusCommand:
                        description: "Prints the SQL of the pending migrations, and applies none. If it prints only their names, set `destructivePattern` to suit them: the default looks for SQL."
                        items:
                          type: string
                        maxItems: 64
                        minItems: 1
                        type: array
                    required:
                    - applyCommand
                    - statusCommand
                    type: object
                  port:
                    description: The port that the application listens on. It is also in the variable PORT.
                    format: int64
                    maximum: 65535
                    minimum: 1
                    type: integer
                  readyPath:
                    default: /
                    description: A path that answers with a status from 200 to 399 once the application is ready.
                    maxLength: 1024
                    pattern: ^/\S*$
                    type: string
                  readyTimeout:
                    default: 5m
                    description: How long pulling, migrating and starting may take together.
                    maxLength: 32
                    minLength: 2
                    pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                    type: string
                  resources:
                    description: What its container is given; by default the same as the other Jobs.
                    properties:
                      cpu:
                        description: The CPU request, such as `500m` or `"2"`.
                        maxLength: 16
                        pattern: ^[0-9]+(\.[0-9]+|m)?$
                        type: string
                      memory:
                        description: The memory request and limit, such as `512Mi`.
                        maxLength: 16
                        pattern: ^[0-9]+(\.[0-9]+)?[MG]i?$
                        type: string
                    required:
                    - cpu
                    - memory
                    type: object
                  runAsUser:
                    default: 1000
                    description: The user that its container runs as. Pod Security `restricted` allows no root.
                    format: int64
                    minimum: 1
                    type: integer
                    maximum: 2147483647
                  setupCommand:
                    description: >-
                      What `sightline run` does before the migration, such as `[npm, ci]`. It takes
                      the place of building the image, so a cluster does not run it.
                    items:
                      type: string
                    maxItems: 64
                    type: array
                  sharedPaths:
                    default:
                    - /tmp
                    description: >-
                      Folders that start empty and that the migration and the application share, as a
                      SQLite file needs.
                    items:
                      maxLength: 256
                      pattern: ^(/[-_.A-Za-z0-9]+)+$
                      type: string
                    maxItems: 8
                    type: array
                required:
                - port
                type: object
                x-kubernetes-validations:
                - message: give image, command or both
                  rule: has(self.image) || has(self.command)
              fix:
                description: >-
                  Your own fixer. A failing verdict starts it, and the application is then
                  reviewed again.
                properties:
                  command:
                    description: >-
                      The program and its arguments, run with no shell. In a cluster the default is
                      the image's own.
                    items:
                      type: string
                    maxItems: 64
                    type: array
                  env:
                    description: Its environment variables.
                    items:
                      description: An environment variable.
                      properties:
                        name:
                          description: The variable's name.
                          maxLength: 253
                          minLength: 1
                          pattern: ^[^=\s]+$
                          type: string
                        value:
                          description: Its value.
                          maxLength: 16384
                          type: string
                        valueFrom:
                          description: Where its value is kept.
                          properties:
                            configMapKeyRef:
                              description: A key of a ConfigMap in this namespace.
                              properties:
                                key:
                                  description: The key within it.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                  type: string
                                name:
                                  description: Name of the Secret or ConfigMap.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                  type: string
                              required:
                              - key
                              - name
                              type: object
                            secretKeyRef:
                              description: A key of a Secret in this namespace.
                              properties:
                                key:
                                  description: The key within it.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                  type: string
                                name:
                                  description: Name of the Secret or ConfigMap.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                  type: string
                              required:
                              - key
                              - name
                              type: object
                          type: object
                          x-kubernetes-validations:
                          - message: give one of secretKeyRef and configMapKeyRef
                            rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                      required:
                      - name
                      type: object
                      x-kubernetes-validations:
                      - message: give one of value and valueFrom
                        rule: has(self.value) != has(self.valueFrom)
                    maxItems: 100
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  image:
                    description: >-
                      The image. A cluster needs it; `sightline run` runs `command` on its own
                      machine instead.
                    maxLength: 512
                    minLength: 1
                    type: string
                  imagePullPolicy:
                    description: "When the node pulls the image: Always, IfNotPresent or Never. An environment's images are always pulled by default, since their tags may have moved. Give IfNotPresent for one that was loaded into the node."
                    enum:
                    - Always
                    - IfNotPresent
                    - Never
                    type: string
                  maxIterations:
                    default: 3
                    description: How many reviews the loop may take, the first included.
                    format: int64
                    maximum: 10
                    minimum: 1
                    type: integer
                  resources:
                    description: What its container is given; by default the same as the other Jobs.
                    properties:
                      cpu:
                        description: The CPU request, such as `500m` or `"2"`.
                        maxLength: 16
                        pattern: ^[0-9]+(\.[0-9]+|m)?$
                        type: string
                      memory:
                        description: The memory request and limit, such as `512Mi`.
                        maxLength: 16
                        pattern: ^[0-9]+(\.[0-9]+)?[MG]i?$
                        type: string
                    required:
                    - cpu
                    - memory
                    type: object
                  runAsUser:
                    default: 1000
                    description: The user that its container runs as. Pod Security `restricted` allows no root.
                    format: int64
                    minimum: 1
                    type: integer
                    maximum: 2147483647
                  timeout:
                    default: 30m
                    description: How long the fixer may take.
                    maxLength: 32
                    minLength: 2
                    pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                    type: string
                type: object
              gate:
                description: What makes a run fail.
                properties:
                  enforce:
                    description: >-
                      A failed run makes the resource unhealthy (Ready is False). With false it is
                      only reported. The default is `true`.
                    type: boolean
                  failOn:
                    description: "Findings of this severity and above block: critical, high, medium or low. The default is `high`."
                    enum:
                    - low
                    - medium
                    - high
                    - critical
                    type: string
                  failOnChange:
                    description: >-
                      A visual change blocks until it is approved. Otherwise it warns. The default is
                      `false`.
                    type: boolean
                  minScore:
                    description: >-
                      The score, from 0 to 100, that each model reviewer must give. The default is
                      `70`.
                    format: int64
                    maximum: 100
                    minimum: 0
                    type: integer
                  newOnly:
                    description: >-
                      Findings that were accepted when a run was approved do not block. The default
                      is `false`.
                    type: boolean
                type: object
              historyKey:
                description: >-
                  Keeps run numbers, history and baselines under this key and not the review's
                  name, and for ever. Two reviews in a namespace cannot have the same key.
                maxLength: 253
                minLength: 1
                pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                type: string
              keepRuns:
                description: >-
                  How many runs keep their screenshots and reports. The baseline and the scores
                  are always kept. The default is `30`.
                format: int64
                maximum: 10000
                minimum: 1
                type: integer
              mockupsFrom:
                description: Pictures (PNG or JPEG) of how pages should look.
                items:
                  description: A picture of how a page should look.
                  properties:
                    configMapKeyRef:
                      description: A key of a ConfigMap in this namespace.
                      properties:
                        key:
                          description: The key within it.
                          maxLength: 253
                          minLength: 1
                          pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                          type: string
                        name:
                          description: Name of the Secret or ConfigMap.
                          maxLength: 253
                          minLength: 1
                          pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                          type: string
                      required:
                      - key
                      - name
                      type: object
                    page:
                      description: The page or flow that it shows.
                      maxLength: 253
                      minLength: 1
                      type: string
                    secretKeyRef:
                      description: A key of a Secret in this namespace.
                      properties:
                        key:
                          description: The key within it.
                          maxLength: 253
                          minLength: 1
                          pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                          type: string
                        name:
                          description: Name of the Secret or ConfigMap.
                          maxLength: 253
                          minLength: 1
                          pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                          type: string
                      required:
                      - key
                      - name
                      type: object
                  required:
                  - page
                  type: object
                  x-kubernetes-validations:
                  - message: give one of secretKeyRef and configMapKeyRef
                    rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                maxItems: 50
                type: array
              model:
                description: The vision model that plays the reviewers and judges the criteria.
                properties:
                  apiKeyFrom:
                    description: The API key. Only the review pod gets it, never the one that runs the browser.
                    properties:
                      configMapKeyRef:
                        description: A key of a ConfigMap in this namespace.
                        properties:
                          key:
                            description: The key within it.
                            maxLength: 253
                            minLength: 1
                            pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                            type: string
                          name:
                            description: Name of the Secret or ConfigMap.
                            maxLength: 253
                            minLength: 1
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      secretKeyRef:
                        description: A key of a Secret in this namespace.
                        properties:
                          key:
                            description: The key within it.
                            maxLength: 253
                            minLength: 1
                            pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                            type: string
                          name:
                            description: Name of the Secret or ConfigMap.
                            maxLength: 253
                            minLength: 1
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                        required:
                        - key
                        - name
                        type: object
                    type: object
                    x-kubernetes-validations:
                    - message: give one of secretKeyRef and configMapKeyRef
                      rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                  command:
                    description: "For Command: the program and its arguments. It reads a request on stdin and writes the reply on stdout."
                    items:
                      maxLength: 16384
                      type: string
                    maxItems: 64
                    minItems: 1
                    type: array
                  concurrency:
                    default: 4
                    description: How many requests may be under way at once.
                    format: int64
                    maximum: 32
                    minimum: 1
                    type: integer
                  env:
                    description: "For Command: the program's environment variables."
                    items:
                      description: An environment variable.
                      properties:
                        name:
                          description: The variable's name.
                          maxLength: 253
                          minLength: 1
                          pattern: ^[^=\s]+$
                          type: string
                        value:
                          description: Its value.
                          maxLength: 16384
                          type: string
                        valueFrom:
                          description: Where its value is kept.
                          properties:
                            configMapKeyRef:
                              description: A key of a ConfigMap in this namespace.
                              properties:
                                key:
                                  description: The key within it.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                  type: string
                                name:
                                  description: Name of the Secret or ConfigMap.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                  type: string
                              required:
                              - key
                              - name
                              type: object
                            secretKeyRef:
                              description: A key of a Secret in this namespace.
                              properties:
                                key:
                                  description: The key within it.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                  type: string
                                name:
                                  description: Name of the Secret or ConfigMap.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                  type: string
                              required:
                              - key
                              - name
                              type: object
                          type: object
                          x-kubernetes-validations:
                          - message: give one of secretKeyRef and configMapKeyRef
                            rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                      required:
                      - name
                      type: object
                      x-kubernetes-validations:
                      - message: give one of value and valueFrom
                        rule: has(self.value) != has(self.valueFrom)
                    maxItems: 64
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  image:
                    description: "For Command in a cluster: the image that holds the program. The review Job runs in it."
                    maxLength: 512
                    minLength: 1
                    type: string
                  maxTokensPerReply:
                    description: >-
                      The most tokens in one reply, thinking included. Unset, it is 16000 for
                      Anthropic and 8000 otherwise.
                    format: int64
                    maximum: 128000
                    minimum: 100
                    type: integer
                  maxTokensPerRequest:
                    description: >-
                      The most tokens in one request; a larger snapshot is reviewed in parts. Unset,
                      it is 100000 for Anthropic and 24000 otherwise. With `maxTokensPerReply` it must
                      fit the model's context window.
                    format: int64
                    maximum: 2000000
                    minimum: 2000
                    type: integer
                  maxTokensPerRun:
                    description: >-
                      A run that would need more tokens than this ends in an error before it spends
                      them. Unset, there is no limit.
                    format: int64
                    minimum: 1
                    type: integer
                    maximum: 9007199254740992
                  maxToolCalls:
                    description: >-
                      How many tools a reviewer may call for each request. Unset, it is 12; with 0,
                      reviewers have no tools.
                    format: int64
                    maximum: 50
                    minimum: 0
                    type: integer
                  name:
                    description: The model's name, as the provider knows it.
                    maxLength: 256
                    minLength: 1
                    type: string
                  provider:
                    description: >-
                      Anthropic (the Messages API), OpenAI (any server with /chat/completions) or
                      Command (a program of yours).
                    enum:
                    - Anthropic
                    - OpenAI
                    - Command
                    type: string
                  shareScreens:
                    description: >-
                      With true, all reviewers get the same evidence and each persona follows it,
                      outside the system prompt, so that the provider's prompt cache serves the screens to
                      all but the first reviewer.
                    type: boolean
                  timeout:
                    default: 5m
                    description: How long one request may take.
                    maxLength: 32
                    minLength: 2
                    pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                    type: string
                  url:
                    description: >-
                      The server's address, such as `http://llm.ai.svc/v1`. Unset, it is the
                      provider's own.
                    maxLength: 2048
                    pattern: ^https?://[^/]
                    type: string
                required:
                - provider
                type: object
                x-kubernetes-validations:
                - message: name is required
                  rule: self.provider == 'Command' || has(self.name)
                - message: give command if and only if the provider is Command
                  rule: (self.provider == 'Command') == has(self.command)
                - message: image and env are for the Command provider
                  rule: self.provider == 'Command' || !(has(self.image) || has(self.env))
                - message: the Command provider takes no url or apiKeyFrom; pass them in env
                  rule: self.provider != 'Command' || !(has(self.url) || has(self.apiKeyFrom))
                - message: give apiKeyFrom, or the url of your own server
                  rule: self.provider == 'Command' || has(self.url) || has(self.apiKeyFrom)
              notify:
                description: >-
                  Whom to tell when a run ends. A Job in this namespace sends them; `sightline
                  run` sends none.
                items:
                  properties:
                    webhook:
                      description: Where to post.
                      properties:
                        authorizationFrom:
                          description: Where the value of the Authorization header is kept, such as `Bearer abc`.
                          properties:
                            configMapKeyRef:
                              description: A key of a ConfigMap in this namespace.
                              properties:
                                key:
                                  description: The key within it.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                  type: string
                                name:
                                  description: Name of the Secret or ConfigMap.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                  type: string
                              required:
                              - key
                              - name
                              type: object
                            secretKeyRef:
                              description: A key of a Secret in this namespace.
                              properties:
                                key:
                                  description: The key within it.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                  type: string
                                name:
                                  description: Name of the Secret or ConfigMap.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                  type: string
                              required:
                              - key
                              - name
                              type: object
                          type: object
                          x-kubernetes-validations:
                          - message: give one of secretKeyRef and configMapKeyRef
                            rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                        format:
                          default: Generic
                          description: >-
                            Generic (JSON that describes the run) or Slack (a message for an incoming
                            webhook).
                          enum:
                          - Generic
                          - Slack
                          type: string
                        url:
                          description: >-
                            An http or https address. Use `urlFrom` for one that is itself a credential, as
                            Slack's are.
                          maxLength: 2048
                          type: string
                          x-kubernetes-validations:
                          - message: must start with http:// or https://
                            rule: self.matches('^https?://[^/]')
                        urlFrom:
                          description: Where the address is kept.
                          properties:
                            configMapKeyRef:
                              description: A key of a ConfigMap in this namespace.
                              properties:
                                key:
                                  description: The key within it.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                  type: string
                                name:
                                  description: Name of the Secret or ConfigMap.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                  type: string
                              required:
                              - key
                              - name
                              type: object
                            secretKeyRef:
                              description: A key of a Secret in this namespace.
                              properties:
                                key:
                                  description: The key within it.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                  type: string
                                name:
                                  description: Name of the Secret or ConfigMap.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                  type: string
                              required:
                              - key
                              - name
                              type: object
                          type: object
                          x-kubernetes-validations:
                          - message: give one of secretKeyRef and configMapKeyRef
                            rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                      type: object
                      x-kubernetes-validations:
                      - message: give one of url and urlFrom
                        rule: has(self.url) != has(self.urlFrom)
                    when:
                      default:
                      - VerdictChanged
                      - Escalated
                      description: "What to be told of: Finished (every run), Failed (the verdict is fail), Errored (there is no verdict), VerdictChanged, NewFindings, Escalated (a person is needed) or Approved. A run sends one message at most."
                      items:
                        enum:
                        - Finished
                        - Failed
                        - Errored
                        - VerdictChanged
                        - NewFindings
                        - Escalated
                        - Approved
                        type: string
                      maxItems: 7
                      minItems: 1
                      type: array
                  required:
                  - webhook
                  type: object
                maxItems: 16
                type: array
              profiles:
                description: >-
                  Shared settings. Each comes from the last profile that gives it, unless the
                  review does. Lists add up, except viewports, colorSchemes and evidence. `sightline
                  settings` prints the result.
                items:
                  properties:
                    kind:
                      default: ReviewProfile
                      description: ReviewProfile, in the review's namespace, or ClusterReviewProfile.
                      enum:
                      - ReviewProfile
                      - ClusterReviewProfile
                      type: string
                    name:
                      description: The profile's name.
                      maxLength: 253
                      minLength: 1
                      pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                      type: string
                  required:
                  - name
                  type: object
                maxItems: 8
                type: array
              pullRequest:
                description: >-
                  The pull request under review, on GitHub, Gitea or Forgejo. It chooses the
                  flows to run, and gets a review with the findings.
                properties:
                  apiUrl:
                    default: https://api.github.com
                    description: >-
                      The API's address. For GitHub Enterprise Server it is `https://HOST/api/v3`.
                      One that ends with `/api/v1` is taken for Gitea or Forgejo.
                    maxLength: 2048
                    pattern: ^https?://[^/\s]+(/\S*)?$
                    type: string
                  app:
                    description: >-
                      A GitHub App to act as, in place of a token. It must be installed in the
                      repository.
                    properties:
                      clientId:
                        description: The app's client ID, from its settings page.
                        maxLength: 64
                        minLength: 1
                        type: string
                      privateKeyFrom:
                        description: One of the app's private keys, as GitHub gives it.
                        properties:
                          configMapKeyRef:
                            description: A key of a ConfigMap in this namespace.
                            properties:
                              key:
                                description: The key within it.
                                maxLength: 253
                                minLength: 1
                                pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                type: string
                              name:
                                description: Name of the Secret or ConfigMap.
                                maxLength: 253
                                minLength: 1
                                pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                type: string
                            required:
                            - key
                            - name
                            type: object
                          secretKeyRef:
                            description: A key of a Secret in this namespace.
                            properties:
                              key:
                                description: The key within it.
                                maxLength: 253
                                minLength: 1
                                pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                type: string
                              name:
                                description: Name of the Secret or ConfigMap.
                                maxLength: 253
                                minLength: 1
                                pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                type: string
                            required:
                            - key
                            - name
                            type: object
                        type: object
                        x-kubernetes-validations:
                        - message: give one of secretKeyRef and configMapKeyRef
                          rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                    required:
                    - clientId
                    - privateKeyFrom
                    type: object
                  commitStatus:
                    description: Also set a status on the commit. `{}` is enough.
                    properties:
                      context:
                        description: >-
                          The status's name, as branch protection refers to it. No two reviews of a
                          commit may share one. The default is `sightline/NAMESPACE/NAME`, and `sightline/NAME`
                          for `sightline run`.
                        maxLength: 255
                        minLength: 1
                        type: string
                    type: object
                  head:
                    description: >-
                      The whole id of the commit that is reviewed. If the pull request has moved on
                      from it, nothing is posted.
                    maxLength: 64
                    pattern: ^[0-9a-f]{40}([0-9a-f]{24})?$
                    type: string
                  linkReport:
                    default: false
                    description: >-
                      Put the report's signed link into the review and the status. Whoever reads
                      those can then open the report.
                    type: boolean
                  maxComments:
                    default: 30
                    description: The most inline comments. Findings past it go into the review's body.
                    format: int64
                    maximum: 30
                    minimum: 0
                    type: integer
                  maxFlows:
                    default: 50
                    description: The most flows to run. Those past it are reported as skipped.
                    format: int64
                    maximum: 50
                    minimum: 1
                    type: integer
                  number:
                    description: The pull request's number.
                    format: int64
                    minimum: 1
                    type: integer
                    maximum: 2147483647
                  repository:
                    description: The repository, as `owner/name`.
                    maxLength: 140
                    pattern: ^[-_A-Za-z0-9][-_.A-Za-z0-9]*/[-_.A-Za-z0-9]*[-_A-Za-z0-9]$
                    type: string
                  submit:
                    default: false
                    description: >-
                      Submit the review, and let it request changes. Otherwise it stays pending, for
                      the token's owner to read and submit. An app, Gitea and Forgejo post it as a
                      comment instead.
                    type: boolean
                  tokenFrom:
                    description: >-
                      A token that may read the pull request and write reviews, and statuses for
                      `commitStatus`.
                    properties:
                      configMapKeyRef:
                        description: A key of a ConfigMap in this namespace.
                        properties:
                          key:
                            description: The key within it.
                            maxLength: 253
                            minLength: 1
                            pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                            type: string
                          name:
                            description: Name of the Secret or ConfigMap.
                            maxLength: 253
                            minLength: 1
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      secretKeyRef:
                        description: A key of a Secret in this namespace.
                        properties:
                          key:
                            description: The key within it.
                            maxLength: 253
                            minLength: 1
                            pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                            type: string
                          name:
                            description: Name of the Secret or ConfigMap.
                            maxLength: 253
                            minLength: 1
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                        required:
                        - key
                        - name
                        type: object
                    type: object
                    x-kubernetes-validations:
                    - message: give one of secretKeyRef and configMapKeyRef
                      rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                required:
                - head
                - number
                - repository
                type: object
                x-kubernetes-validations:
                - message: give one of tokenFrom and app
                  rule: has(self.tokenFrom) != has(self.app)
                - message: only GitHub has apps, so give Gitea and Forgejo tokenFrom
                  rule: "!has(self.app) || !has(self.apiUrl) || !self.apiUrl.matches('/api/v1/*$')"
              reviewers:
                description: >-
                  The personas that review the screens. The inspector always runs; these need a
                  model.
                items:
                  properties:
                    name:
                      description: >-
                        ceo-reviewer, ciso-executive, enterprise-executive, product-qa, secops-analyst,
                        security-auditor or ux-critic; with `personaFrom`, any name.
                      maxLength: 63
                      minLength: 1
                      pattern: ^[a-z0-9]([-_a-z0-9]*[a-z0-9])?$
                      type: string
                    optional:
                      description: >-
                        With true, a run can pass although this reviewer gave no usable answer. An
                        answer that it gives still counts.
                      type: boolean
                    pages:
                      description: >-
                        Only these pages and flows, in place of those that the persona asks for. `*`
                        matches any text.
                      items:
                        maxLength: 253
                        minLength: 1
                        type: string
                      maxItems: 200
                      type: array
                    personaFrom:
                      description: "The persona: Markdown whose body is the prompt. It is read at each run."
                      properties:
                        configMapKeyRef:
                          description: A key of a ConfigMap in this namespace.
                          properties:
                            key:
                              description: The key within it.
                              maxLength: 253
                              minLength: 1
                              pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                              type: string
                            name:
                              description: Name of the Secret or ConfigMap.
                              maxLength: 253
                              minLength: 1
                              pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                              type: string
                          required:
                          - key
                          - name
                          type: object
                        secretKeyRef:
                          description: A key of a Secret in this namespace.
                          properties:
                            key:
                              description: The key within it.
                              maxLength: 253
                              minLength: 1
                              pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                              type: string
                            name:
                              description: Name of the Secret or ConfigMap.
                              maxLength: 253
                              minLength: 1
                              pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                              type: string
                          required:
                          - key
                          - name
                          type: object
                      type: object
                      x-kubernetes-validations:
                      - message: give one of secretKeyRef and configMapKeyRef
                        rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                    samples:
                      description: How often this reviewer is asked, in place of the spec's `samples`.
                      format: int64
                      maximum: 9
                      minimum: 1
                      type: integer
                  required:
                  - name
                  type: object
                  x-kubernetes-validations:
                  - message: the names all, criteria and inspector are reserved
                    rule: "!(self.name in ['all', 'criteria', 'inspector'])"
                maxItems: 32
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              revision:
                description: >-
                  What is being reviewed, such as a version or a commit. A new value starts a run
                  and is echoed in status.
                maxLength: 256
                minLength: 1
                type: string
              rules:
                description: Rules to switch off or to give another severity.
                items:
                  properties:
                    enabled:
                      default: true
                      description: With false, the rule's findings are dropped.
                      type: boolean
                    name:
                      description: >-
                        A rule such as `wrapping` or `axe/label`. A final `*` matches any ending; the
                        longest match wins.
                      maxLength: 128
                      minLength: 1
                      type: string
                    severity:
                      description: "The severity of the rule's findings, in place of the measured one: critical, high, medium or low."
                      enum:
                      - low
                      - medium
                      - high
                      - critical
                      type: string
                  required:
                  - name
                  type: object
                maxItems: 200
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              samples:
                description: >-
                  How often each question is asked; the median counts, and the spread is
                  reported. Unset, it is 1.
                format: int64
                maximum: 9
                minimum: 1
                type: integer
              schedule:
                description: Start a run at set times.
                properties:
                  cron:
                    description: "As in a CronJob: five fields such as `0 6 * * 1-5`, a name such as `@daily`, or `@every 4h`."
                    maxLength: 256
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: >-
                        must be five fields such as '0 6 * * 1-5', a name such as @daily, or '@every
                        4h'; give the zone in timeZone
                      rule: >-
                        self.matches('^ *(@(yearly|annually|monthly|weekly|daily|midnight|hourly|every
                        +[0-9hms]+)|[-0-9A-Za-z*?,/]+( +[-0-9A-Za-z*?,/]+){4}) *$')
                  timeZone:
                    default: UTC
                    description: The time zone's IANA name, such as Europe/Berlin.
                    maxLength: 64
                    minLength: 1
                    pattern: ^[-+_/A-Za-z0-9]+$
                    type: string
                required:
                - cron
                type: object
              serverLogs:
                description: >-
                  Search the server's log, so that an exception behind a success message is
                  caught. An environment's log is searched without this.
                properties:
                  enabled:
                    description: With false, no log is read, not even the environment's.
                    type: boolean
                  exceptionPattern:
                    description: >-
                      A regular expression for a log line that belongs to an exception. The default
                      knows the stack traces of JavaScript, Python, Ruby, Go, Java, PHP and .NET, and
                      lines that start with the name of an exception.
                    maxLength: 1024
                    minLength: 1
                    type: string
                  selector:
                    additionalProperties:
                      type: string
                    description: "Labels of the pods to read, in this namespace. Each must also have the label `sightline.dev/logs: allowed`. For `sightline run`, give the log with `--server-log`."
                    maxProperties: 16
                    minProperties: 1
                    type: object
                type: object
              source:
                description: >-
                  The application's source. Reviewers may then search and read it, and read the
                  pull request's diff.
                properties:
                  exclude:
                    description: Patterns of further files that may not be read, written as in `.gitignore`.
                    items:
                      maxLength: 1024
                      minLength: 1
                      type: string
                    maxItems: 64
                    type: array
                  folder:
                    description: "For `sightline run`: a folder on that machine, which then takes the place of `git`. A cluster never reads it."
                    maxLength: 1024
                    minLength: 1
                    type: string
                  git:
                    description: A repository to fetch it from.
                    properties:
                      revision:
                        description: >-
                          A branch, a tag or the whole id of a commit. The default is `pullRequest.head`,
                          or else the review's `revision`.
                        maxLength: 256
                        minLength: 1
                        type: string
                      tokenFrom:
                        description: >-
                          A token that may read the repository, or `USER:PASSWORD`. Only the review pod
                          gets it. With `pullRequest.app`, the pull request's own repository needs none.
                        properties:
                          configMapKeyRef:
                            description: A key of a ConfigMap in this namespace.
                            properties:
                              key:
                                description: The key within it.
                                maxLength: 253
                                minLength: 1
                                pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                type: string
                              name:
                                description: Name of the Secret or ConfigMap.
                                maxLength: 253
                                minLength: 1
                                pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                type: string
                            required:
                            - key
                            - name
                            type: object
                          secretKeyRef:
                            description: A key of a Secret in this namespace.
                            properties:
                              key:
                                description: The key within it.
                                maxLength: 253
                                minLength: 1
                                pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                                type: string
                              name:
                                description: Name of the Secret or ConfigMap.
                                maxLength: 253
                                minLength: 1
                                pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                type: string
                            required:
                            - key
                            - name
                            type: object
                        type: object
                        x-kubernetes-validations:
                        - message: give one of secretKeyRef and configMapKeyRef
                          rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
                      url:
                        description: The repository's http or https address, with no password in it.
                        maxLength: 2048
                        pattern: ^https?://[^/@\s]+/\S*$
                        type: string
                    required:
                    - url
                    type: object
                type: object
                x-kubernetes-validations:
                - message: give git, folder or both
                  rule: has(self.git) || has(self.folder)
              specFrom:
                description: >-
                  A Markdown or text document. Each of its list items, or each paragraph if it
                  has no list, is a criterion.
                properties:
                  configMapKeyRef:
                    description: A key of a ConfigMap in this namespace.
                    properties:
                      key:
                        description: The key within it.
                        maxLength: 253
                        minLength: 1
                        pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                        type: string
                      name:
                        description: Name of the Secret or ConfigMap.
                        maxLength: 253
                        minLength: 1
                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                        type: string
                    required:
                    - key
                    - name
                    type: object
                  secretKeyRef:
                    description: A key of a Secret in this namespace.
                    properties:
                      key:
                        description: The key within it.
                        maxLength: 253
                        minLength: 1
                        pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                        type: string
                      name:
                        description: Name of the Secret or ConfigMap.
                        maxLength: 253
                        minLength: 1
                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                        type: string
                    required:
                    - key
                    - name
                    type: object
                type: object
                x-kubernetes-validations:
                - message: give one of secretKeyRef and configMapKeyRef
                  rule: has(self.secretKeyRef) != has(self.configMapKeyRef)
              suspend:
                default: false
                description: >-
                  Start no run, and keep the last result. Edits, requests and rollouts are run
                  once this is false again; scheduled times are skipped.
                type: boolean
              triggers:
                description: >-
                  Other workloads whose rollouts start a run. Those behind a target Service in
                  this namespace need no trigger.
                items:
                  properties:
                    rollout:
                      description: >-
                        Run after this workload has rolled out a new pod template. Scaling starts no
                        run.
                      properties:
                        kind:
                          default: Deployment
                          description: Deployment, StatefulSet or DaemonSet.
                          enum:
                          - Deployment
                          - StatefulSet
                          - DaemonSet
                          type: string
                        name:
                          description: The workload's name, in this namespace.
                          maxLength: 253
                          minLength: 1
                          type: string
                        timeout:
                          default: 30m
                          description: How long to wait for the rollout before the run fails with RolloutFailed.
                          maxLength: 32
                          minLength: 2
                          pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                          type: string
                      required:
                      - name
                      type: object
                  required:
                  - rollout
                  type: object
                maxItems: 16
                type: array
              waivers:
                description: Known findings that do not count for now. They stay visible in reports.
                items:
                  description: Waives the occurrences that match every field that is given.
                  properties:
                    fingerprint:
                      description: The fingerprint of one issue, as the report gives it.
                      maxLength: 64
                      minLength: 1
                      type: string
                    page:
                      description: The name of a page or flow. A final `*` matches any ending.
                      maxLength: 253
                      minLength: 1
                      type: string
                    reason:
                      description: Why this is acceptable. Reports show it.
                      maxLength: 1024
                      minLength: 1
                      type: string
                    rule:
                      description: >-
                        A rule such as `contrast` or `axe/image-alt`. A final `*` matches any ending,
                        as in `axe/*`.
                      maxLength: 128
                      minLength: 1
                      type: string
                    selector:
                      description: >-
                        A selector as the report gives it, or a part of one such as `.price` or
                        `#footer`.
                      maxLength: 1024
                      minLength: 1
                      type: string
                    until:
                      description: >-
                        The last day (UTC) on which the waiver holds, as 2027-03-01. Unset, it does not
                        expire.
                      format: date
                      type: string
                  required:
                  - reason
                  type: object
                  x-kubernetes-validations:
                  - message: give at least one of rule, page, selector and fingerprint
                    rule: has(self.rule) || has(self.page) || has(self.selector) || has(self.fingerprint)
                maxItems: 500
                type: array
            type: object
            x-kubernetes-validations:
            - message: give one of capture and captureRef
              rule: has(self.capture) != has(self.captureRef)
            - message: give one of capture.target.url and environment
              rule: "!has(self.capture) || has(self.environment) != (has(self.capture.target) && has(self.capture.target.url))"
            - message: environment and serverLogs need capture, not captureRef
              rule: "!has(self.captureRef) || !(has(self.environment) || has(self.serverLogs))"
            - message: serverLogs needs a selector when there is no environment
              rule: "!has(self.serverLogs) || has(self.environment) || has(self.serverLogs.selector)"
            - message: reviewers, criteria, specFrom, mockupsFrom and contextFrom need a model
              rule: >-
                has(self.model) || (has(self.profiles) && size(self.profiles) > 0) ||
                !((has(self.reviewers) && size(self.reviewers) > 0) || (has(self.criteria) &&
                size(self.criteria) > 0) || has(self.specFrom) || (has(self.mockupsFrom) &&
                size(self.mockupsFrom) > 0) || (has(self.contextFrom) && size(self.contextFrom) > 0))
            - rule: "!has(self.profiles) || has(oldSelf.profiles) || !(has(self.capture) && has(self.capture.target) && has(self.capture.target.readyTimeout) && self.capture.target.readyTimeout == \"1m\" && has(oldSelf.capture) && has(oldSelf.capture.target) && has(oldSelf.capture.target.readyTimeout) && oldSelf.capture.target.readyTimeout == \"1m\")"
              message: >-
                capture.target.readyTimeout is stored with its default, which would override a
                profile. Take it out, as `kubectl replace` does if your file lacks it. If you
                mean it, set it again afterwards
            - rule: "!has(self.profiles) || has(oldSelf.profiles) || !(has(self.capture) && has(self.capture.browser) && self.capture.browser == \"chromium\" && has(oldSelf.capture) && has(oldSelf.capture.browser) && oldSelf.capture.browser == \"chromium\")"
              message: >-
                capture.browser is stored with its default, which would override a profile.
                Take it out, as `kubectl replace` does if your file lacks it. If you mean it, set it
                again afterwards
            - rule: "!has(self.profiles) || has(oldSelf.profiles) || !(has(self.capture) && has(self.capture.viewports) && size(self.capture.viewports) == 3 && has(self.capture.viewports[0].name) && self.capture.viewports[0].name == \"desktop\" && has(self.capture.viewports[0].width) && self.capture.viewports[0].width == 1440 && has(self.capture.viewports[0].height) && self.capture.viewports[0].height == 900 && has(self.capture.viewports[1].name) && self.capture.viewports[1].name == \"tablet\" && has(self.capture.viewports[1].width) && self.capture.viewports[1].width == 768 && has(self.capture.viewports[1].height) && self.capture.viewports[1].height == 1024 && has(self.capture.viewports[2].name) && self.capture.viewports[2].name == \"mobile\" && has(self.capture.viewports[2].width) && self.capture.viewports[2].width == 375 && has(self.capture.viewports[2].height) && self.capture.viewports[2].height == 667 && has(oldSelf.capture) && has(oldSelf.capture.viewports) && size(oldSelf.capture.viewports) == 3 && has(oldSelf.capture.viewports[0].name) && oldSelf.capture.viewports[0].name == \"desktop\" && has(oldSelf.capture.viewports[0].width) && oldSelf.capture.viewports[0].width == 1440 && has(oldSelf.capture.viewports[0].height) && oldSelf.capture.viewports[0].height == 900 && has(oldSelf.capture.viewports[1].name) && oldSelf.capture.viewports[1].name == \"tablet\" && has(oldSelf.capture.viewports[1].width) && oldSelf.capture.viewports[1].width == 768 && has(oldSelf.capture.viewports[1].height) && oldSelf.capture.viewports[1].height == 1024 && has(oldSelf.capture.viewports[2].name) && oldSelf.capture.viewports[2].name == \"mobile\" && has(oldSelf.capture.viewports[2].width) && oldSelf.capture.viewports[2].width == 375 && has(oldSelf.capture.viewports[2].height) && oldSelf.capture.viewports[2].height == 667)"
              message: >-
                capture.viewports is stored with its default, which would override a profile.
                Take it out, as `kubectl replace` does if your file lacks it. If you mean it, set
                it again afterwards
            - rule: "!has(self.profiles) || has(oldSelf.profiles) || !(has(self.capture) && has(self.capture.colorSchemes) && size(self.capture.colorSchemes) == 1 && self.capture.colorSchemes[0] == \"light\" && has(oldSelf.capture) && has(oldSelf.capture.colorSchemes) && size(oldSelf.capture.colorSchemes) == 1 && oldSelf.capture.colorSchemes[0] == \"light\")"
              message: >-
                capture.colorSchemes is stored with its default, which would override a
                profile. Take it out, as `kubectl replace` does if your file lacks it. If you mean it,
                set it again afterwards
            - rule: "!has(self.profiles) || has(oldSelf.profiles) || !(has(self.capture) && has(self.capture.locale) && self.capture.locale == \"en-US\" && has(oldSelf.capture) && has(oldSelf.capture.locale) && oldSelf.capture.locale == \"en-US\")"
              message: >-
                capture.locale is stored with its default, which would override a profile. Take
                it out, as `kubectl replace` does if your file lacks it. If you mean it, set it
                again afterwards
            - rule: "!has(self.profiles) || has(oldSelf.profiles) || !(has(self.capture) && has(self.capture.timeZone) && self.capture.timeZone == \"UTC\" && has(oldSelf.capture) && has(oldSelf.capture.timeZone) && oldSelf.capture.timeZone == \"UTC\")"
              message: >-
                capture.timeZone is stored with its default, which would override a profile.
                Take it out, as `kubectl replace` does if your file lacks it. If you mean it, set
                it again afterwards
            - rule: "!has(self.profiles) || has(oldSelf.profiles) || !(has(self.capture) && has(self.capture.evidence) && size(self.capture.evidence) == 2 && self.capture.evidence[0] == \"layout\" && self.capture.evidence[1] == \"accessibility\" && has(oldSelf.capture) && has(oldSelf.capture.evidence) && size(oldSelf.capture.evidence) == 2 && oldSelf.capture.evidence[0] == \"layout\" && oldSelf.capture.evidence[1] == \"accessibility\")"
              message: >-
                capture.evidence is stored with its default, which would override a profile.
                Take it out, as `kubectl replace` does if your file lacks it. If you mean it, set
                it again afterwards
            - rule: "!has(self.profiles) || has(oldSelf.profiles) || !(has(self.capture) && has(self.capture.timeout) && self.capture.timeout == \"10m\" && has(oldSelf.capture) && has(oldSelf.capture.timeout) && oldSelf.capture.timeout == \"10m\")"
              message: >-
                capture.timeout is stored with its default, which would override a profile.
                Take it out, as `kubectl replace` does if your file lacks it. If you mean it, set it
                again afterwards
            - rule: "!has(self.profiles) || has(oldSelf.profiles) || !(has(self.gate) && has(self.gate.failOn) && self.gate.failOn == \"high\" && has(oldSelf.gate) && has(oldSelf.gate.failOn) && oldSelf.gate.failOn == \"high\")"
              message: >-
                gate.failOn is stored with its default, which would override a profile. Take it
                out, as `kubectl replace` does if your file lacks it. If you mean it, set it
                again afterwards
            - rule: "!has(self.profiles) || has(oldSelf.profiles) || !(has(self.gate) && has(self.gate.minScore) && self.gate.minScore == 70 && has(oldSelf.gate) && has(oldSelf.gate.minScore) && oldSelf.gate.minScore == 70)"
              message: >-
                gate.minScore is stored with its default, which would override a profile. Take
                it out, as `kubectl replace` does if your file lacks it. If you mean it, set it
                again afterwards
            - rule: "!has(self.profiles) || has(oldSelf.profiles) || !(has(self.gate) && has(self.gate.newOnly) && self.gate.newOnly == false && has(oldSelf.gate) && has(oldSelf.gate.newOnly) && oldSelf.gate.newOnly == false)"
              message: >-
                gate.newOnly is stored with its default, which would override a profile. Take
                it out, as `kubectl replace` does if your file lacks it. If you mean it, set it
                again afterwards
            - rule: "!has(self.profiles) || has(oldSelf.profiles) || !(has(self.gate) && has(self.gate.failOnChange) && self.gate.failOnChange == false && has(oldSelf.gate) && has(oldSelf.gate.failOnChange) && oldSelf.gate.failOnChange == false)"
              message: >-
                gate.failOnChange is stored with its default, which would override a profile.
                Take it out, as `kubectl replace` does if your file lacks it. If you mean it, set
                it again afterwards
            - rule: "!has(self.profiles) || has(oldSelf.profiles) || !(has(self.gate) && has(self.gate.enforce) && self.gate.enforce == true && has(oldSelf.gate) && has(oldSelf.gate.enforce) && oldSelf.gate.enforce == true)"
              message: >-
                gate.enforce is stored with its default, which would override a profile. Take
                it out, as `kubectl replace` does if your file lacks it. If you mean it, set it
                again afterwards
            - rule: "!has(self.profiles) || has(oldSelf.profiles) || !(has(self.keepRuns) && self.keepRuns == 30 && has(oldSelf.keepRuns) && oldSelf.keepRuns == 30)"
              message: >-
                keepRuns is stored with its default, which would override a profile. Take it
                out, as `kubectl replace` does if your file lacks it. If you mean it, set it again
                afterwards
          status:
            description: >-
              How the latest run went. The verdict and its details are absent while a run is
              due or in progress.
            properties:
              answer:
                description: >-
                  The reason and message of the condition Ready. `kubectl describe` sorts by
                  name, and so shows this first.
                type: string
              approval:
                description: What became of the latest value of the annotation `sightline.dev/approve`.
                properties:
                  at:
                    description: When the operator saw it.
                    format: date-time
                    type: string
                  by:
                    description: >-
                      Who approved. Known only through the HTTP API or the dashboard, since an
                      annotation cannot prove its writer.
                    type: string
                  error:
                    description: Why it was refused.
                    properties:
                      message:
                        description: What happened, to what, and what to do about it.
                        type: string
                      reason:
                        description: One UpperCamelCase word, such as `TargetUnreachable`.
                        type: string
                    required:
                    - message
                    - reason
                    type: object
                  lender:
                    description: What it means for the review in `baseline.review`.
                    type: string
                  phase:
                    description: Pending, Applied or Refused.
                    enum:
                    - Pending
                    - Applied
                    - Refused
                    type: string
                  request:
                    description: The annotation's value.
                    type: string
                  run:
                    description: The run that it names.
                    format: int64
                    minimum: 0
                    type: integer
                    maximum: 2147483647
                  verdict:
                    description: The run's verdict after the approval.
                    enum:
                    - pass
                    - warn
                    - fail
                    type: string
                required:
                - at
                - phase
                - request
                type: object
              artifacts:
                description: >-
                  Files of the finished run. Each link is signed, and works for as long as the
                  run is kept.
                items:
                  description: A file and a link to it.
                  properties:
                    digest:
                      description: "`sha256:` and the digest of the content."
                      type: string
                    name:
                      description: "`report`, `run`, `brief`, `manifest`, `ledger`, or a screenshot's file name."
                      type: string
                    size:
                      description: The size in bytes.
                      format: int64
                      minimum: 0
                      type: integer
                      maximum: 9007199254740992
                    url:
                      description: >-
                        A signed link. Other files of the run lie beside it, under the names that the
                        manifest gives.
                      type: string
                  required:
                  - digest
                  - name
                  - size
                  - url
                  type: object
                type: array
              cause:
                description: Why a run is due.
                enum:
                - Created
                - SpecChanged
                - Requested
                - Schedule
                - Rollout
                - NewSnapshot
                - Fix
                - Review
                type: string
              conditions:
                description: >-
                  Reconciling, Complete, Passed, Ready and Stalled; Notified once a notification
                  has been tried; Scheduled and Posted when those fail; Escalated while a loop of
                  fixes is stopped.
                items:
                  description: One aspect of a resource's state.
                  properties:
                    lastTransitionTime:
                      description: When `status` last changed.
                      format: date-time
                      type: string
                    message:
                      description: The cause, for people.
                      type: string
                    observedGeneration:
                      description: The `metadata.generation` that this condition describes.
                      format: int64
                      type: integer
                    reason:
                      description: The cause, in one word.
                      type: string
                    status:
                      description: True, False or Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: The aspect.
                      enum:
                      - Reconciling
                      - Complete
                      - Passed
                      - Ready
                      - Stalled
                      - Notified
                      - Scheduled
                      - Posted
                      - Escalated
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - observedGeneration
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              coverage:
                description: >-
                  With discovery, how many of the pages that were found were reviewed, as `50 of
                  212 pages`.
                type: string
              deliveries:
                description: Notifications that are being sent.
                items:
                  properties:
                    order:
                      description: Identifies the delivery.
                      type: string
                    run:
                      description: The run that it tells of.
                      format: int64
                      minimum: 0
                      type: integer
                      maximum: 2147483647
                    since:
                      description: When it became due.
                      format: date-time
                      type: string
                  required:
                  - order
                  - run
                  - since
                  type: object
                type: array
              dueStatuses:
                description: Commit statuses that have yet to be set, the oldest first.
                items:
                  properties:
                    order:
                      description: The commit and its status, as JSON.
                      type: string
                    since:
                      description: When its turn came.
                      format: date-time
                      type: string
                  required:
                  - order
                  type: object
                type: array
              error:
                description: Why the run ended without a result, and what to do about it.
                properties:
                  message:
                    description: What happened, to what, and what to do about it.
                    type: string
                  reason:
                    description: One UpperCamelCase word, such as `TargetUnreachable`.
                    type: string
                required:
                - message
                - reason
                type: object
              findings:
                description: How many issues were found.
                properties:
                  blocking:
                    description: Those that fail the gate.
                    format: int64
                    minimum: 0
                    type: integer
                    maximum: 2147483647
                  critical:
                    description: Those of critical severity.
                    format: int64
                    minimum: 0
                    type: integer
                    maximum: 2147483647
                  fixed:
                    description: Earlier issues that were looked for and are gone.
                    format: int64
                    minimum: 0
                    type: integer
                    maximum: 2147483647
                  high:
                    description: Those of high severity.
                    format: int64
                    minimum: 0
                    type: integer
                    maximum: 2147483647
                  low:
                    description: Those of low severity.
                    format: int64
                    minimum: 0
                    type: integer
                    maximum: 2147483647
                  medium:
                    description: Those of medium severity.
                    format: int64
                    minimum: 0
                    type: integer
                    maximum: 2147483647
                  new:
                    description: >-
                      Those that are seen for the first time, or for the first time since they were
                      fixed.
                    format: int64
                    minimum: 0
                    type: integer
                    maximum: 2147483647
                  total:
                    description: Issues that are not waived.
                    format: int64
                    minimum: 0
                    type: integer
                    maximum: 2147483647
                  unchecked:
                    default: 0
                    description: Earlier issues that were not looked for, and may still be there.
                    format: int64
                    minimum: 0
                    type: integer
                    maximum: 2147483647
                  waived:
                    description: Issues that a waiver covers.
                    format: int64
                    minimum: 0
                    type: integer
                    maximum: 2147483647
                required:
                - blocking
                - critical
                - fixed
                - high
                - low
                - medium
                - new
                - total
                - waived
                type: object
              fix:
                description: >-
                  What the latest fixer said. The run that follows it uses its image and head;
                  any other uses the spec's.
                properties:
                  cause:
                    description: >-
                      The root cause. One that starts with `backend` or `architectur` ends the loop
                      with an escalation.
                    type: string
                  error:
                    description: Why the fixer did not finish, which also ends the loop.
                    type: string
                  head:
                    description: The commit that has the fix. The next review is pinned to it.
                    type: string
                  image:
                    description: The image that has the fix. The next environment runs it.
                    type: string
                type: object
              fixing:
                description: The fixer that the latest run's verdict called for, until the next run starts.
                properties:
                  ended:
                    description: Whether it has ended, so that its work is due to be reviewed.
                    type: boolean
                  job:
                    description: The fixer's Job, once it has been seen.
                    type: string
                type: object
              history:
                description: The last ten finished runs, the latest first.
                items:
                  properties:
                    finishedAt:
                      description: When it was last judged.
                      format: date-time
                      type: string
                    images:
                      description: The images of the workloads behind the target and in `triggers`.
                      items:
                        type: string
                      type: array
                    partial:
                      description: Whether a request left some pages or reviewers out of it.
                      type: boolean
                    reason:
                      description: Why it reached no verdict.
                      type: string
                    report:
                      description: A signed link to its report, while the run is within `keepRuns`.
                      type: string
                    revision:
                      description: The revision that it reviewed.
                      type: string
                    run:
                      description: The run's number.
                      format: int64
                      minimum: 0
                      type: integer
                      maximum: 2147483647
                    score:
                      description: The lowest score of any reviewer, the inspector included.
                      format: int64
                      maximum: 255
                      minimum: 0
                      type: integer
                    startedAt:
                      description: When it started.
                      format: date-time
                      type: string
                    unappliedFix:
                      description: Whether it reviewed a fixer's image or commit in place of the spec's.
                      type: boolean
                    verdict:
                      description: Its verdict, if it reached one.
                      enum:
                      - pass
                      - warn
                      - fail
                      type: string
                  required:
                  - finishedAt
                  - run
                  - startedAt
                  type: object
                type: array
              home:
                description: Where the review's history and baseline are kept.
                properties:
                  baselineVersion:
                    default: 0
                    description: >-
                      How often the baseline has been written. If the store has fewer versions, it
                      has lost the baseline.
                    format: int64
                    minimum: 0
                    type: integer
                    maximum: 2147483647
                  folder:
                    description: The folder, within the namespace's part of the artifact store.
                    type: string
                  historyKey:
                    description: The `spec.historyKey` that it was found for.
                    type: string
                  withheld:
                    description: >-
                      Whether an earlier namespace of the same name left a history, which an
                      administrator can hand over.
                    type: boolean
                required:
                - folder
                type: object
              inputs:
                description: >-
                  What the latest run was started with, by which the operator tells which edits
                  need another.
                properties:
                  afterFix:
                    description: Whether the run reviews a fixer's work.
                    type: boolean
                  capture:
                    description: A digest of the fields whose change needs a new snapshot.
                    type: string
                  folder:
                    default: ""
                    description: >-
                      The folder that holds the run, within the namespace's part of the artifact
                      store.
                    type: string
                  freshSince:
                    description: The snapshot is no older than this.
                    format: date-time
                    type: string
                  generation:
                    description: The latest generation that is known to have these inputs.
                    format: int64
                    type: integer
                  judgement:
                    description: A digest of the fields whose change needs the snapshot judged again.
                    type: string
                  label:
                    description: The label that a request gave the snapshot.
                    type: string
                  pages:
                    description: The pages and flows that a request limited the run to.
                    items:
                      type: string
                    type: array
                  pastRequest:
                    description: >-
                      Whether `lastHandledRequest` was for an earlier run, which may have seen
                      another application.
                    type: boolean
                  profiles:
                    description: A digest of the latest profiles that are known to give these inputs.
                    type: string
                  requested:
                    description: Whether someone asked for the run, which starts the count of fixes again.
                    type: boolean
                  reviewers:
                    description: The reviewers that a request chose.
                    items:
                      type: string
                    type: array
                required:
                - capture
                - generation
                type: object
              iteration:
                description: With `fix`, which review of the loop the latest finished run was, from 1.
                format: int64
                minimum: 0
                type: integer
                maximum: 2147483647
              lastHandledRequest:
                description: The value of the annotation `sightline.dev/run` when that run started.
                type: string
              missedChange:
                description: >-
                  Whether a change is known and its run cannot start, because the review is
                  suspended or the target has no pods.
                type: boolean
              needsApproval:
                description: Whether the run fails only because its visual changes have not been approved.
                type: boolean
              nextRunTime:
                description: When the schedule next starts a run.
                format: date-time
                type: string
              observedGeneration:
                default: -1
                description: >-
                  The `metadata.generation` that this status describes; -1 until the operator has
                  seen the resource.
                format: int64
                type: integer
              partial:
                description: Whether a request left some pages or reviewers out of the run.
                type: boolean
              phase:
                description: Where a resource is in the life of a run.
                enum:
                - Waiting
                - Queued
                - Capturing
                - Reviewing
                - Completed
                - Failed
                - Suspended
                type: string
              phaseSince:
                description: When the present phase or step began, which its deadline is counted from.
                format: date-time
                type: string
              queuedAt:
                description: When the run in hand became due. Runs start in this order.
                format: date-time
                type: string
              revision:
                description: The `spec.revision` of the latest run that has started.
                type: string
              rollouts:
                description: The workloads in `triggers`.
                items:
                  properties:
                    images:
                      description: >-
                        The images that the latest whole capture saw; absent if none has been made
                        while this was followed.
                      items:
                        type: string
                      type: array
                    kind:
                      description: Deployment, StatefulSet or DaemonSet.
                      enum:
                      - Deployment
                      - StatefulSet
                      - DaemonSet
                      type: string
                    name:
                      description: The workload's name.
                      type: string
                    pending_since:
                      description: When that digest was first seen. Absent once a run has started for it.
                      format: date-time
                      type: string
                    template:
                      description: A digest that changes with each rollout; absent if there was no such workload.
                      type: string
                    unfinished:
                      description: >-
                        Whether the rollout had not finished when the latest run started, or when it
                        was first followed. If it ever does, it is reviewed.
                      type: boolean
                  required:
                  - kind
                  - name
                  type: object
                type: array
              run:
                description: The number of the latest run that has started, from 1.
                format: int64
                minimum: 0
                type: integer
                maximum: 2147483647
              schedule:
                description: The schedule that `nextRunTime` was worked out from.
                type: string
              score:
                description: The lowest of `scores`, from 0 to 100.
                format: int64
                maximum: 255
                minimum: 0
                type: integer
              scores:
                description: Each reviewer's score. The first is the inspector's.
                items:
                  properties:
                    delta:
                      description: The change since the latest earlier run that had all pages and reviewers.
                      format: int64
                      maximum: 32767
                      minimum: -32768
                      type: integer
                    reviewer:
                      description: "`inspector`, or the name of a model reviewer."
                      type: string
                    score:
                      description: From 0 to 100.
                      format: int64
                      maximum: 255
                      minimum: 0
                      type: integer
                  required:
                  - reviewer
                  - score
                  type: object
                type: array
              service:
                description: >-
                  The address of the operator's Service, which serves the artifacts inside the
                  cluster.
                type: string
              snapshot:
                description: The snapshot that the latest run judged.
                properties:
                  capture:
                    description: The name of the VisualCapture that took it.
                    type: string
                  capturedAt:
                    description: When it was taken.
                    format: date-time
                    type: string
                  folder:
                    description: The folder that holds it, within the namespace's part of the artifact store.
                    type: string
                  name:
                    description: Its date and label.
                    type: string
                  run:
                    description: The number of that VisualCapture's run.
                    format: int64
                    minimum: 0
                    type: integer
                    maximum: 2147483647
                required:
                - capture
                - capturedAt
                - folder
                - name
                - run
                type: object
              standing:
                description: >-
                  The verdict as `kubectl get` shows it. A fail is `unapproved` if it only needs
                  an approval. One that does not stand is `outdated` if it may be of an earlier
                  release or spec, `partial` if only some pages passed after a failure, and
                  `unapplied` if only a fixer's work passed.
                enum:
                - pass
                - warn
                - fail
                - unapproved
                - outdated
                - partial
                - unapplied
                type: string
              startedAt:
                description: When the latest run started.
                format: date-time
                type: string
              steps:
                description: How far the run in progress is with the steps before it is judged.
                properties:
                  cleanedUp:
                    description: Whether the cleanup succeeded.
                    type: boolean
                  cleanupError:
                    description: Why the cleanup failed.
                    type: string
                  cleanupJob:
                    description: The Job that runs the cleanup, once it has been seen.
                    type: string
                  commitStatus:
                    description: The commit whose status the run sets, as JSON.
                    type: string
                  crash:
                    description: How the application ended, if it did so by itself after it was ready.
                    properties:
                      message:
                        description: What happened, to what, and what to do about it.
                        type: string
                      reason:
                        description: One UpperCamelCase word, such as `TargetUnreachable`.
                        type: string
                    required:
                    - message
                    - reason
                    type: object
                  current:
                    description: >-
                      ChoosingFlows, CheckingReviewers, FollowingLogs, Provisioning, Capturing,
                      Collecting, CleaningUp or TearingDown.
                    enum:
                    - ChoosingFlows
                    - CheckingReviewers
                    - FollowingLogs
                    - Provisioning
                    - Capturing
                    - Collecting
                    - CleaningUp
                    - TearingDown
                    type: string
                  environmentJob:
                    description: The Job that runs the environment, once it has been seen.
                    type: string
                  images:
                    description: The images that the environment's containers were started from.
                    items:
                      properties:
                        container:
                          description: "The container's name: `main` for the application."
                          type: string
                        digest:
                          description: What that name stood for on the node, as `sha256:…`.
                          type: string
                        image:
                          description: The image as the spec names it.
                          type: string
                      required:
                      - container
                      - digest
                      - image
                      type: object
                    type: array
                  leftBehind:
                    description: Whether the environment's Job could not be seen to go.
                    type: boolean
                  logsEnding:
                    description: Whether the Job that follows the logs has been told that the capture is over.
                    type: boolean
                  migrations:
                    description: What the migration reported, as JSON.
                    type: string
                  skippedFlows:
                    description: The flows that the pull request does not touch.
                    items:
                      type: string
                    type: array
                  wasReady:
                    description: Whether the application became ready.
                    type: boolean
                required:
                - current
                type: object
              target:
                description: The Service in this namespace that the target's address names.
                properties:
                  images:
                    description: >-
                      The images that the latest whole capture saw; absent if none has been made
                      while this was followed.
                    items:
                      type: string
                    type: array
                  pending_since:
                    description: When that digest was first seen. Absent once a run has started for it.
                    format: date-time
                    type: string
                  service:
                    description: The name of the Service, which need not exist.
                    type: string
                  template:
                    description: A digest that changes with each rollout; absent if there was no such workload.
                    type: string
                  unfinished:
                    description: >-
                      Whether the rollout had not finished when the latest run started, or when it
                      was first followed. If it ever does, it is reviewed.
                    type: boolean
                  workloads:
                    description: The workloads that serve it.
                    items:
                      properties:
                        kind:
                          description: Deployment, StatefulSet or DaemonSet.
                          enum:
                          - Deployment
                          - StatefulSet
                          - DaemonSet
                          type: string
                        name:
                          description: The workload's name.
                          type: string
                      required:
                      - kind
                      - name
                      type: object
                    type: array
                required:
                - service
                type: object
              tokens:
                description: The tokens that model reviewers used.
                format: int64
                minimum: 0
                type: integer
                maximum: 9007199254740992
              topFindings:
                description: The ten most important issues. The artifacts `run` and `report` have them all.
                items:
                  description: An issue in brief.
                  properties:
                    blocking:
                      description: Whether it fails the gate.
                      type: boolean
                    description:
                      description: What is wrong.
                      type: string
                    elsewhere:
                      description: Up to twenty other pages on which it shows.
                      items:
                        type: string
                      type: array
                    id:
                      description: The issue's id, such as VIS-001.
                      type: string
                    morePages:
                      description: How many pages it shows on beyond those.
                      format: int64
                      minimum: 0
                      type: integer
                      maximum: 2147483647
                    page:
                      description: The first page on which it shows.
                      type: string
                    rule:
                      description: The rule that found it.
                      type: string
                    severity:
                      description: Critical, high, medium or low.
                      enum:
                      - low
                      - medium
                      - high
                      - critical
                      type: string
                    state:
                      description: New, open or accepted.
                      enum:
                      - new
                      - open
                      - waived
                      - accepted
                      - unchecked
                      - fixed
                      type: string
                  required:
                  - blocking
                  - description
                  - id
                  - page
                  - rule
                  - severity
                  type: object
                type: array
              verdict:
                description: >-
                  Pass (no finding), warn (none that blocks) or fail. Absent if the application
                  could not be reviewed in full.
                enum:
                - pass
                - warn
                - fail
                type: string
            type: object
            default: {}
        required:
        - spec
        title: AcceptanceReview
        type: object
    served: true
    storage: true
    subresources:
      status: {}
