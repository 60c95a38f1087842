/** What one part of a page shows. */
export interface Region {
  /** Of running text and links. Headings, labels and buttons frame content and are none. */
  words: number;
  /** Rows, entries of lists and thumbnails. */
  items: number;
  /** Large pictures, and masked elements. */
  pictures: number;
  /** Icons and painted boxes. */
  marks: number;
  /** The first blocks of text. */
  lines: { text: string; kind: "text" | "heading" | "label"; alert: boolean; code: boolean }[];
  fields: { type: string; name: string; autocomplete: string }[];
  /** Links and buttons. */
  actions: { text: string; url: string }[];
  /** Whether a header, a menu or a footer was passed over. */
  framed: boolean;
  /** The selector of a place that is there to be filled, and is not. */
  vacancy: string | null;
  /** Whether such a place is that of a whole page. */
  unmounted: boolean;
}

export interface Survey {
  mediaType: string;
  title: string;
  /** Anywhere, the site's frame included. */
  showsPassword: boolean;
  /** Whether a timer or a worker is still to run. */
  alive: boolean;
  /** The first line of each message that is marked up as an error. */
  alerts: Region["lines"];
  content: Region;
  dialog: Region | null;
}

/** Empty has no content, sparse too little to show that all of it came, and full enough. */
export type Fill = "empty" | "sparse" | "full";
