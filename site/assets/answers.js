// A resident's answers. They live in the address after "#", which no server is sent, and in this tab's storage.
"use strict";

published.Answers = class Answers {
  static ABOUT = "_about";
  static DAY = "_on";

  /** By a fact's key, in the order given; `null` is "I don't know". Under `ABOUT`, the topics and outcomes chosen. */
  steps = new Map();
  day = "";
  /** How many answers in the link this ordinance cannot take. */
  dropped = 0;

  constructor(id, written = Answers.linked() ?? Answers.stored(id)) {
    this.id = id;
    this.checker = globalThis.ordc[id];
    this.facts = new Map(this.checker.facts.map((fact) => [fact.key, fact]));
    for (const [key, text] of new URLSearchParams(written)) {
      try {
        this.#read(key, text);
      } catch {
        this.dropped++;
      }
    }
  }

  static linked() {
    return location.hash.includes("=") ? location.hash.slice(1) : null;
  }

  static stored(id) {
    try {
      return sessionStorage.getItem(published.url(id, "")) ?? "";
    } catch {
      return "";
    }
  }

  #read(key, text) {
    if (key === Answers.ABOUT) return this.steps.set(key, text.split(" ").filter(Boolean));
    if (key === Answers.DAY) {
      if (!/^\d{4}-\d\d-\d\d$/.test(text)) throw new RangeError(text);
      this.checker.examine({}, { asOf: text });
      return (this.day = text);
    }
    const { type, node } = this.facts.get(key);
    if (!text.trim()) return this.steps.set(key, null);
    const given = type === "set" && text.startsWith("[") ? JSON.parse(text) : text;
    const { status, value = "none", shown } = this.checker.examine({ [key]: given }).state(node);
    // In the form that the fields give it, so that they can show it again.
    this.steps.set(key, status === "unknown" ? null : type === "number" ? text : type === "boolean" ? shown : value);
  }

  /** The day asked about, as ISO writes it. */
  get asOf() {
    return this.day || new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  }

  get options() {
    return { asOf: this.asOf };
  }

  /** As a facts file has them. */
  get given() {
    return Object.fromEntries([...this.steps].filter(([key, value]) => this.facts.has(key) && value !== null));
  }

  examine(changes = {}) {
    return this.checker.examine({ ...this.given, ...changes }, this.options);
  }

  decide(changes = {}) {
    return this.checker.decide({ ...this.given, ...changes }, this.options);
  }

  /** An answer in words. A quantity keeps the unit that it was given in. */
  shown(key, site) {
    const [fact, value] = [this.facts.get(key), this.steps.get(key)];
    const inOtherUnit = fact.type === "number" && /\d.*[a-z]/i.test(value) && !value.endsWith(` ${fact.unit}`);
    return value === null ? "I don’t know" : inOtherUnit ? value : site.state(fact.node).shown;
  }

  written(wanted = () => true) {
    const text = (key, value) =>
      key === Answers.ABOUT ? value.join(" ") : Array.isArray(value) ? JSON.stringify(value) : (value ?? "");
    const pairs = [...this.steps].filter(([key]) => wanted(key)).map(([key, value]) => [key, text(key, value)]);
    return new URLSearchParams([...pairs, ...(this.day ? [[Answers.DAY, this.day]] : [])]).toString();
  }

  /** What holds under another ordinance too: not the choice of topics, and not this village's officials' findings. */
  portable() {
    return this.written((key) => this.facts.has(key) && !this.facts.get(key).judge);
  }

  store() {
    try {
      sessionStorage.setItem(published.url(this.id, ""), this.written());
    } catch {
      // Storage is switched off; the address still holds the answers.
    }
  }

  /** TOML, which `ordc decide` reads. */
  file() {
    const comment = (words) => `# ${words.replace(/\p{Cc}/gu, " ")}`;
    const entries = Object.entries(this.given).map(([key, value]) => {
      const name = /^\w+$/.test(key) ? key : JSON.stringify(key);
      return `${comment(this.facts.get(key).question)}\n${name} = ${JSON.stringify(value)}`;
    });
    const day = this.day && `. Decide them with --as-of ${this.day}`;
    return `${[comment(`Facts for ${this.checker.ordinance.title}${day}`), ...entries].join("\n\n")}\n`;
  }
};
