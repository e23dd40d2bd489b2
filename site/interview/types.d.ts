// What the modules of this folder take from the checker, the guide and the site's other scripts.

/** A fact or a list, as the checker describes it. */
interface Asked {
  key: string;
  name: string;
  label: string;
  cite: string;
  node: number;
  hint: string;
  prompt: string;
  askedOf: string;
  /** A list has "list". */
  type: "boolean" | "number" | "date" | "time" | "choice" | "set" | "list";
  /** The list that it is for each item of. */
  each: string;
  singular: string;
  unit: string;
  units: string[];
  min: number | null;
  choices: string[];
  choiceWords: Array<{ choice: string; label: string; hint: string; sameAs: string }>;
  judge: string;
  optional: boolean;
  assume?: unknown;
  assumeFrom?: string;
}

interface Outcome {
  key: string;
  label: string;
  cite: string;
  node: number;
  hint: string;
  each: string;
  type: string;
  requirement: boolean;
  checklist: boolean;
  /** The rest is the guide's. */
  tree: string;
  concept: string;
  /** Of its unit, in the base unit of its kind. */
  size: number;
  edges: Array<{ fact: string; node: number; scale: [string, string] }>;
}

interface Topic {
  id: string;
  title: string;
  outcomes: string[];
}

/** As `ordc.outputs.site.interview` writes it. */
interface Guide {
  id: string;
  name: string;
  scope: string[];
  topics: Topic[];
  outcomes: Array<Partial<Outcome>>;
  concepts: Array<[string, string]>;
  usual: Array<[string, [number | null, number | null]]>;
  terms: Array<[string, string]>;
  paper: { title: string; office: string; phrases: Record<string, string> };
}

interface Line {
  key: string;
  kind: string;
  name: string;
  result: string;
  cites: string[];
  role: string;
  place: string;
  sentence: string;
  detail: string;
  waits: string[];
  day: string;
  items: Array<[string, string]>;
  required: string;
  provided: string;
  cure: string;
  judge: string;
}

interface Note {
  text: string;
  cites: string[];
  paths: string[];
  place: string;
  value: string;
  judge: string;
}

interface Reason {
  text: string;
  cites: string[];
  reasons: Reason[];
}

interface Overview extends Record<"contradictions" | "questions" | "to_confirm" | "assumed" | "facts", Note[]> {
  verdict: string | null;
  headline: string;
  decision: string;
  counts: string;
  day: string;
  lines: Line[];
}

/** What a fact is said to be, a list's names or "one", or a table such as `rulings`. Null is "I don't know". */
type Answer = any;

declare const ordc: Record<string, any>;
declare const ordcLetter: any;
declare const published: {
  guides: Guide[];
  el(tag: string, attributes?: object | null, ...children: unknown[]): any;
  url(id: string, href: string): string;
  cite(address: string): string;
  counted(count: number, noun: string): string;
  joined(items: unknown[], between: string): unknown[];
  run(id: string, file: string): Promise<unknown>;
  wordsOf(id: string): Promise<any>;
  excerpt(words: unknown, address: string, room?: number): string;
  announce(message: string): void;
  copy(text: string, message: string): Promise<void>;
};
