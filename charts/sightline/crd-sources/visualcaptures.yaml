# Generated from src/api by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: visualcaptures.sightline.dev
spec:
  group: sightline.dev
  names:
    categories:
    - sightline
    kind: VisualCapture
    plural: visualcaptures
    shortNames:
    - vcap
    singular: visualcapture
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.shots
      name: Shots
      type: integer
    - jsonPath: .status.snapshot
      name: Snapshot
      type: string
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
          Screenshots of a running web application, with the evidence needed to judge
          them.
        properties:
          spec:
            description: >-
              Screenshots of a running web application, with the evidence needed to judge
              them.
            properties:
              browser:
                default: chromium
                description: chromium, or firefox or webkit where the image has them.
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
                default:
                - light
                description: "The values of `prefers-color-scheme` at which each page is captured: light, dark or both."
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
                default:
                - layout
                - accessibility
                description: "What is recorded beside each shot: layout and accessibility. An empty list takes screenshots alone."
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
                default: en-US
                description: The browser's language and region, such as `de-DE`.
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
                default: {}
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
                default:
                  readyTimeout: 1m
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
                    default: 1m
                    description: How long to wait for the application to answer, and for `requires` to hold.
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
                default: UTC
                description: The browser's time zone, such as `Europe/Berlin`.
                maxLength: 64
                minLength: 1
                type: string
              timeout:
                default: 10m
                description: How long the whole capture may take.
                maxLength: 32
                minLength: 2
                pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                type: string
              viewports:
                default:
                - name: desktop
                  width: 1440
                  height: 900
                - name: tablet
                  width: 768
                  height: 1024
                - name: mobile
                  width: 375
                  height: 667
                description: The window sizes at which each page is captured.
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
          status:
            description: How the latest capture went.
            properties:
              answer:
                description: >-
                  The reason and message of the condition Ready. `kubectl describe` sorts by
                  name, and so shows this first.
                type: string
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
              capturedAt:
                description: When the snapshot was taken.
                format: date-time
                type: string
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
              lastHandledRequest:
                description: The value of the annotation `sightline.dev/run` when that run started.
                type: string
              observedGeneration:
                default: -1
                description: >-
                  The `metadata.generation` that this status describes; -1 until the operator has
                  seen the resource.
                format: int64
                type: integer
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
              run:
                description: The number of the latest run that has started, from 1.
                format: int64
                minimum: 0
                type: integer
                maximum: 2147483647
              service:
                description: >-
                  The address of the operator's Service, which serves the artifacts inside the
                  cluster.
                type: string
              shots:
                description: The number of screenshots.
                format: int64
                minimum: 0
                type: integer
                maximum: 2147483647
              snapshot:
                description: "The snapshot's name: its date and its label."
                type: string
              startedAt:
                description: When the latest run started.
                format: date-time
                type: string
            type: object
            default: {}
        required:
        - spec
        title: VisualCapture
        type: object
        x-kubernetes-validations:
        - message: spec.target.url is required
          rule: has(self.spec.target) && has(self.spec.target.url)
    served: true
    storage: true
    subresources:
      status: {}
