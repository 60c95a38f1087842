// What the binary and the driver say to each other. The Rust side is src/capture/protocol.rs.

/** The first line on stdin. */
export interface Plan {
  browser: "chromium" | "firefox" | "webkit";
  executable: string;
  ffmpeg: string | null;
  /** Use no call that only Chromium has. */
  portable: boolean;
  cpus: number;
  /** Where the snapshot's files go. */
  folder: string;
  /** For files that are thrown away. */
  scratch: string;
  target: string;
  allowedHosts: string[] | null;
  ownHosts: string[];
  privateCa: boolean;
  /** The logins in order, then the role that does not sign in. */
  roles: Role[];
  secrets: string[];
  locale: string;
  timeZone: string;
  fixedTime: number | null;
  dismiss: string[];
  evidence: string[];
  ignoreRequests: string[];
}

export interface Role {
  name: string;
  headers: Record<string, string>;
  cookies: Record<string, string>;
  basicAuth: string | null;
  login: Login | null;
}

export interface Login {
  url: string;
  steps: Step[];
  storageState: string | null;
  successSelector: string | null;
  loggedOutUrl: string | null;
  apiTokenFrom: { localStorage?: string; sessionStorage?: string; cookie?: string; field?: string } | null;
}

export interface Condition {
  selector?: string;
  text?: string;
  value?: string;
  count?: number;
  visible?: boolean;
  url?: string;
}

export type Action =
  | { action: "goto"; url: string }
  | { action: "click" | "hover"; selector: string }
  | { action: "fill"; selector: string; value: string; source: "plain" | "secret" | "totp" }
  | { action: "select"; selector: string; value: string }
  | { action: "check"; selector: string; checked?: boolean }
  | { action: "press"; selector?: string; key: string }
  | { action: "drag"; selector: string; to: string }
  | { action: "upload"; selector: string; fileName: string; base64: string }
  | ({ action: "wait" | "expect" } & Condition);

export type Step = Action & { optional: boolean; timeout: number };

export interface Viewport {
  name: string;
  width: number;
  height: number;
  scale: number;
  touch: boolean;
}

/** One load of a page, or one run of a flow. Times are in milliseconds. */
export interface Job {
  /** Starts the name of each of the job's files. */
  stem: string;
  page: string;
  instance: string | null;
  role: string | null;
  viewport: Viewport;
  colorScheme: "light" | "dark";
  url: string;
  /** A pattern for where the page is meant to end. */
  expectUrl: string | null;
  /** Whether the page was found, and is not in the spec. */
  discovered: boolean;
  waitFor: string | null;
  timeout: number;
  settleTimeout: number;
  fullPage: boolean;
  element: string | null;
  scrollPositions: (number | string)[];
  mask: string[];
  hide: string[];
  expectVisible: string[];
  expectAbsent: string[];
  expectStatus: number | null;
  api: { path: string; url: string }[];
  video: boolean;
  sweep: { from: number; to: number } | null;
  /** A flow's steps; a page has none. */
  steps: Step[];
}

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Pending {
  kind: "spinner" | "request" | "image" | "font" | "change";
  detail: string;
  rect?: Rect;
}

/** An entry of the manifest's `shots`. */
export type Shot = Record<string, unknown>;

/** What came of a job. */
export interface Outcome {
  shots: Shot[];
  failure: { page: string; reason: string; message: string; file?: string } | null;
  notes: string[];
  files: string[];
}
