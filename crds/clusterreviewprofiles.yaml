# Generated from src/api by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusterreviewprofiles.sightline.dev
spec:
  group: sightline.dev
  names:
    kind: ClusterReviewProfile
    plural: clusterreviewprofiles
    shortNames:
    - crprof
    singular: clusterreviewprofile
  scope: Cluster
  versions:
  - name: v1alpha1
    schema:
      openAPIV3Schema:
        description: >-
          Settings that the reviews of every namespace can share, by naming it in
          `spec.profiles`.
        type: object
        properties:
          spec:
            description: Fields of an AcceptanceReview's spec.
            type: object
            properties:
              capture:
                description: How to capture. It is not used by a review with `captureRef`.
                type: object
                properties:
                  target:
                    description: The application to capture.
                    type: object
                    properties:
                      readyTimeout:
                        description: >-
                          How long to wait for the application to answer, and for `requires` to hold. The
                          default is `1m`.
                        maxLength: 32
                        minLength: 2
                        pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                        type: string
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
                  browser:
                    description: >-
                      chromium, or firefox or webkit where the image has them. The default is
                      `chromium`.
                    enum:
                    - chromium
                    - firefox
                    - webkit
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
                  locale:
                    description: The browser's language and region, such as `de-DE`. The default is `en-US`.
                    maxLength: 35
                    pattern: ^[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*$
                    type: string
                  timeZone:
                    description: The browser's time zone, such as `Europe/Berlin`. The default is `UTC`.
                    maxLength: 64
                    minLength: 1
                    type: string
                  fixedTime:
                    description: >-
                      The time that pages are told it is, such as `2026-01-15T12:00:00Z`. Timers
                      still run. Logins use the real time.
                    format: date-time
                    type: string
                  dismiss:
                    description: Selectors that are clicked whenever they show, such as a cookie banner's button.
                    items:
                      maxLength: 1024
                      minLength: 1
                      type: string
                    maxItems: 32
                    type: array
                  mask:
                    description: Selectors that are painted over in every shot, such as advertisements.
                    items:
                      maxLength: 1024
                      minLength: 1
                      type: string
                    maxItems: 64
                    type: array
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
                  evidence:
                    description: "What is recorded beside each shot: layout and accessibility. An empty list takes screenshots alone. The default is `[\"layout\",\"accessibility\"]`."
                    items:
                      enum:
                      - layout
                      - accessibility
                      type: string
                    maxItems: 2
                    type: array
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
                  pageDefaults:
                    description: Settings for every page that does not give its own, discovered pages too.
                    type: object
                    properties:
                      waitFor:
                        description: A selector that must be visible before the shot, or the page fails.
                        maxLength: 1024
                        minLength: 1
                        type: string
                      timeout:
                        description: >-
                          How long the page may take to load, to show `waitFor`, and to get content that
                          is late, or it fails. The default is 30s for each.
                        maxLength: 32
                        minLength: 2
                        pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                        type: string
                      settleTimeout:
                        description: >-
                          How long to wait for requests, spinners and changes to end. Then the shot is
                          taken if the page has its content, with a record of what was pending. The default
                          is 10s.
                        maxLength: 32
                        minLength: 2
                        pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                        type: string
                      fullPage:
                        description: >-
                          Take a shot of the page's whole length. The default is true; with false, the
                          shot is of the window.
                        type: boolean
                      video:
                        description: Record a video of the page as it loads and scrolls. The default is false.
                        type: boolean
                      explore:
                        description: >-
                          Also take a shot with one of each kind of menu, tab, disclosure and dialog
                          open, and walk the page with the Tab key. Requests that could change data are blocked
                          meanwhile. The default is false.
                        type: boolean
                  ignoreRequests:
                    description: Addresses whose failures are no findings, as patterns such as `**/analytics/**`.
                    items:
                      maxLength: 1024
                      minLength: 1
                      type: string
                    maxItems: 64
                    type: array
                  timeout:
                    description: How long the whole capture may take. The default is `10m`.
                    maxLength: 32
                    minLength: 2
                    pattern: ^([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?([0-9]{1,8}ms)?$
                    type: string
              baseline:
                description: What counts as a change, and who may borrow the baseline.
                type: object
                properties:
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
                  threshold:
                    description: >-
                      How far red, green or blue may differ, from 0 to 254, in a pixel that counts as
                      the same. The default is 3.
                    format: int64
                    maximum: 254
                    minimum: 0
                    type: integer
                  maxChangedPixels:
                    description: How many pixels may change in a shot that counts as the same. The default is 0.
                    format: int64
                    maximum: 100000000
                    minimum: 0
                    type: integer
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
              samples:
                description: >-
                  How often each question is asked; the median counts, and the spread is
                  reported. Unset, it is 1.
                format: int64
                maximum: 9
                minimum: 1
                type: integer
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
              gate:
                description: What makes a run fail.
                type: object
                properties:
                  failOn:
                    description: "Findings of this severity and above block: critical, high, medium or low. The default is `high`."
                    enum:
                    - low
                    - medium
                    - high
                    - critical
                    type: string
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
                  failOnChange:
                    description: >-
                      A visual change blocks until it is approved. Otherwise it warns. The default is
                      `false`.
                    type: boolean
                  enforce:
                    description: >-
                      A failed run makes the resource unhealthy (Ready is False). With false it is
                      only reported. The default is `true`.
                    type: boolean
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
              keepRuns:
                description: >-
                  How many runs keep their screenshots and reports. The baseline and the scores
                  are always kept. The default is `30`.
                format: int64
                maximum: 10000
                minimum: 1
                type: integer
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
        required:
        - spec
    served: true
    storage: true
