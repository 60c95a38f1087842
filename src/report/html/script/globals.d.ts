interface Decision {
  rejected: boolean;
  comment: string;
}

interface ReviewedChange {
  id: string;
  words: string;
  /** Those that cannot be approved without it. */
  shots: string[];
  decision?: Decision;
}

/** What a reader has chosen in a report. */
interface Kept {
  scheme?: string;
  /** How changes are shown. */
  mode?: string;
  /** What the viewer shows now, and the number of the link that leads to it. */
  pane?: string;
  link?: number;
  filters?: Record<string, string>;
  /** By the id of the change. */
  decisions?: Record<string, Decision>;
}

/** What a report tells the dashboard around it. */
interface Told {
  isHandedOver?: boolean;
  kept?: Kept;
  address?: string;
  decided?: { shots: string[]; decisions: Record<string, Decision> };
}

/** What the dashboard tells its report. */
interface Greeting {
  kept: Kept;
  address?: string;
  mayApprove: boolean;
  /** Whether the reader has just brought these decisions from a shared report, to record them. */
  isHandedOver: boolean;
}

interface Window {
  memory: { kept: Kept; keep(more: Kept): void; dashboard?: Greeting };
}

interface WindowEventMap {
  shortcut: KeyboardEvent;
  decided: CustomEvent<ReviewedChange[]>;
  viewed: CustomEvent<HTMLElement | undefined>;
}
