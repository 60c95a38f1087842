openapi: 3.1.0
info:
  title: Sightline
  description: >-
    Start, read and follow runs. Callers bring a Kubernetes token, and their RBAC on the resources decides:
    list to list, get to read, patch to start, approve or import, create to check a page.
    To approve, create on acceptancereviews/approval is enough.
  license: {name: Apache-2.0, identifier: Apache-2.0}
security: [{kubernetes: []}]
paths:
  /api/v1/reviews:
    get:
      operationId: listAllReviews
      summary: List the reviews of every namespace in which the caller may list
      parameters: [{$ref: "#/components/parameters/limit"}, {$ref: "#/components/parameters/after"}]
      responses:
        "200":
          description: A page, in order of namespace and name.
          content: {application/json: {schema: {$ref: "#/components/schemas/PageOfResourceWithReviewStatus"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v1/namespaces/{namespace}/reviews:
    parameters:
      - $ref: "#/components/parameters/namespace"
    get:
      operationId: listReviews
      summary: List the reviews of a namespace
      parameters: [{$ref: "#/components/parameters/limit"}, {$ref: "#/components/parameters/after"}]
      responses:
        "200":
          description: A page, in order of name.
          content: {application/json: {schema: {$ref: "#/components/schemas/PageOfResourceWithReviewStatus"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v1/namespaces/{namespace}/checks:
    parameters:
      - $ref: "#/components/parameters/namespace"
    post:
      operationId: createCheck
      summary: Review one page, as a review that expires
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/CheckRequest"}}}
      responses:
        "201":
          description: The review exists, and its run is due.
          content: {application/json: {schema: {$ref: "#/components/schemas/Created"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v1/namespaces/{namespace}/reviews/{name}:
    parameters:
      - $ref: "#/components/parameters/namespace"
      - $ref: "#/components/parameters/name"
    get:
      operationId: getReview
      summary: Get a review
      responses:
        "200":
          description: Its status.
          content: {application/json: {schema: {$ref: "#/components/schemas/ResourceWithReviewStatus"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v1/namespaces/{namespace}/reviews/{name}/runs:
    parameters:
      - $ref: "#/components/parameters/namespace"
      - $ref: "#/components/parameters/name"
    get:
      operationId: listReviewRuns
      summary: List the kept runs of a review
      parameters: [{$ref: "#/components/parameters/limit"}, {$ref: "#/components/parameters/after"}]
      responses:
        "200":
          description: A page, the latest first.
          content: {application/json: {schema: {$ref: "#/components/schemas/PageOfStoredRun"}}}
        default: {$ref: "#/components/responses/Refusal"}
    post:
      operationId: startReview
      summary: Start a run of a review
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/RunRequest"}}}
      responses:
        "202":
          description: The run is requested. Requests that wait together become one run, for the last of them.
          content: {application/json: {schema: {$ref: "#/components/schemas/Accepted"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v1/namespaces/{namespace}/reviews/{name}/runs/{run}:
    parameters:
      - $ref: "#/components/parameters/namespace"
      - $ref: "#/components/parameters/name"
      - $ref: "#/components/parameters/run"
    get:
      operationId: getReviewRun
      summary: Get a finished run of a review
      responses:
        "200":
          description: The run.
          content: {application/json: {schema: {$ref: "#/components/schemas/StoredRun"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v1/namespaces/{namespace}/reviews/{name}/events:
    parameters:
      - $ref: "#/components/parameters/namespace"
      - $ref: "#/components/parameters/name"
    get:
      operationId: followReview
      summary: Follow a review
      description: >-
        The current state at once, then each change. The data of an event is a RunEvent, but for that of
        `progress`, which is {stage, detail, done, total}.
      responses:
        "200":
          description: Server-sent events.
          content: {text/event-stream: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v1/namespaces/{namespace}/reviews/{name}/approvals:
    parameters:
      - $ref: "#/components/parameters/namespace"
      - $ref: "#/components/parameters/name"
    post:
      operationId: approveRun
      summary: Approve a run in the caller's name
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/ApprovalRequest"}}}
      responses:
        "202":
          description: The approval is requested. Its outcome appears in status.approval.
          content: {application/json: {schema: {$ref: "#/components/schemas/Accepted"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v1/namespaces/{namespace}/reviews/{name}/history:
    parameters:
      - $ref: "#/components/parameters/namespace"
      - $ref: "#/components/parameters/name"
    get:
      operationId: getHistory
      summary: Get every score row of a review
      responses:
        "200":
          description: The rows, the oldest first.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/ScoreRow"}}}}
        default: {$ref: "#/components/responses/Refusal"}
    post:
      operationId: importHistory
      summary: Add earlier scores to the history of a review
      description: >-
        With no token, the review must first be annotated with sightline.dev/import=sha256:DIGEST, where DIGEST
        is that of this body.
      security: [{kubernetes: []}, {}]
      requestBody:
        required: true
        content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/ScoreRow"}}}}
      responses:
        "204":
          description: The rows are stored.
        default: {$ref: "#/components/responses/Refusal"}
  /api/v1/captures:
    get:
      operationId: listAllCaptures
      summary: List the captures of every namespace in which the caller may list
      parameters: [{$ref: "#/components/parameters/limit"}, {$ref: "#/components/parameters/after"}]
      responses:
        "200":
          description: A page, in order of namespace and name.
          content: {application/json: {schema: {$ref: "#/components/schemas/PageOfResourceWithCaptureStatus"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v1/namespaces/{namespace}/captures:
    parameters:
      - $ref: "#/components/parameters/namespace"
    get:
      operationId: listCaptures
      summary: List the captures of a namespace
      parameters: [{$ref: "#/components/parameters/limit"}, {$ref: "#/components/parameters/after"}]
      responses:
        "200":
          description: A page, in order of name.
          content: {application/json: {schema: {$ref: "#/components/schemas/PageOfResourceWithCaptureStatus"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v1/namespaces/{namespace}/captures/{name}:
    parameters:
      - $ref: "#/components/parameters/namespace"
      - $ref: "#/components/parameters/name"
    get:
      operationId: getCapture
      summary: Get a capture
      responses:
        "200":
          description: Its status.
          content: {application/json: {schema: {$ref: "#/components/schemas/ResourceWithCaptureStatus"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v1/namespaces/{namespace}/captures/{name}/runs:
    parameters:
      - $ref: "#/components/parameters/namespace"
      - $ref: "#/components/parameters/name"
    get:
      operationId: listCaptureRuns
      summary: List the kept runs of a capture
      parameters: [{$ref: "#/components/parameters/limit"}, {$ref: "#/components/parameters/after"}]
      responses:
        "200":
          description: A page, the latest first.
          content: {application/json: {schema: {$ref: "#/components/schemas/PageOfStoredRun"}}}
        default: {$ref: "#/components/responses/Refusal"}
    post:
      operationId: startCapture
      summary: Start a run of a capture
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/RunRequest"}}}
      responses:
        "202":
          description: The run is requested. Requests that wait together become one run, for the last of them.
          content: {application/json: {schema: {$ref: "#/components/schemas/Accepted"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v1/namespaces/{namespace}/captures/{name}/runs/{run}:
    parameters:
      - $ref: "#/components/parameters/namespace"
      - $ref: "#/components/parameters/name"
      - $ref: "#/components/parameters/run"
    get:
      operationId: getCaptureRun
      summary: Get a finished run of a capture
      responses:
        "200":
          description: The run.
          content: {application/json: {schema: {$ref: "#/components/schemas/StoredRun"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v1/namespaces/{namespace}/captures/{name}/events:
    parameters:
      - $ref: "#/components/parameters/namespace"
      - $ref: "#/components/parameters/name"
    get:
      operationId: followCapture
      summary: Follow a capture
      description: >-
        The current state at once, then each change. The data of an event is a RunEvent, but for that of
        `progress`, which is {stage, detail, done, total}.
      responses:
        "200":
          description: Server-sent events.
          content: {text/event-stream: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Refusal"}
  /hooks/flagger/{namespace}/{name}:
    parameters:
      - $ref: "#/components/parameters/namespace"
      - $ref: "#/components/parameters/name"
    post:
      operationId: flaggerGate
      summary: Whether a canary has passed its review
      description: >-
        The first call for a checksum starts a run. The answer is 409 until it ends, and 412 if it did not pass.
      security: []
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/FlaggerCall"}}}
      responses:
        "200":
          description: The run for this checksum passed.
          content: {text/plain: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Refusal"}
  /hooks/flagger/{namespace}/{name}/rollback:
    parameters:
      - $ref: "#/components/parameters/namespace"
      - $ref: "#/components/parameters/name"
    post:
      operationId: flaggerRollback
      summary: Whether a canary has failed its review
      security: []
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/FlaggerCall"}}}
      responses:
        "200":
          description: The run for this checksum ended and did not pass.
          content: {text/plain: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Refusal"}
components:
  securitySchemes:
    kubernetes: {type: http, scheme: bearer, description: A token that the Kubernetes API server accepts.}
  parameters:
    namespace: {name: namespace, in: path, required: true, schema: {type: string}}
    name: {name: name, in: path, required: true, schema: {type: string}}
    run: {name: run, in: path, required: true, schema: {type: integer, minimum: 1}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 500, default: 50}}
    after: {name: after, in: query, description: The `next` of the page before., schema: {type: string}}
  responses:
    Refusal:
      description: >-
        400 bad input, 401 no valid token, 403 no right, 404 not found, 409 not now, 413 too large,
        429 too many requests, 503 the store or Kubernetes is unavailable.
      content: {application/json: {schema: {$ref: "#/components/schemas/Failure"}}}
  schemas:
    RunRequest:
      type: object
      additionalProperties: false
      properties:
        id: {type: string, description: Give one to make the call safe to repeat. Unset means a new one.}
        label: {type: string, description: Names the snapshot in place of the spec's label.}
        pages: {type: array, items: {type: string}, description: Only these pages and flows.}
        reviewers: {type: array, items: {type: string}, description: Only these reviewers. Not for a capture.}
    CheckRequest:
      type: object
      additionalProperties: false
      required: [url]
      properties:
        url: {type: string, description: The page's address.}
        viewports:
          type: array
          items: {type: string}
          description: Any of desktop, tablet and mobile, or sizes such as 1280x720. Unset means those three.
        criteria: {type: array, items: {type: string}, description: Statements that must be true on the page.}
        model: {type: object, description: The model that judges them. It has the fields of a review's model.}
        modelOf: {type: string, description: The review in this namespace whose model to use in place of that.}
        callback: {type: string, description: An address that gets the result as a generic webhook does.}
        expiresAfter: {type: string, default: 1h, description: How long the review exists. At most 168h.}
    ApprovalRequest:
      type: object
      additionalProperties: false
      properties:
        id: {type: string, description: Give one to make the call safe to repeat. Unset means a new one.}
        run: {type: integer, minimum: 1, description: Unset means the latest finished run.}
        shots: {type: array, items: {type: string}, description: Only the shots with these ids.}
        acceptFindings: {type: boolean, description: Also accept the findings other than visual changes.}
        remarks:
          type: array
          description: Comments and rejections. With a rejection, only the shots that are named are approved.
          items:
            type: object
            additionalProperties: false
            properties:
              change: {type: string, description: The id of a change. Unset means the whole approval.}
              rejected: {type: boolean, description: Fail every run that shows the change.}
              comment: {type: string}
    FlaggerCall:
      type: object
      required: [checksum, metadata]
      properties:
        checksum: {type: string, minLength: 1, maxLength: 256}
        metadata:
          type: object
          required: [key]
          properties:
            key: {type: string, description: Its SHA-256 is the review's annotation sightline.dev/flagger-key-sha256.}
