// TOML, as far as a facts file needs it. Numbers and dates stay text, so that no digit is lost.

const ESCAPES = { b: "\b", t: "\t", n: "\n", f: "\f", r: "\r", '"': '"', "\\": "\\" };
const BLANK = /(?:\s|#.*)*/y;

export const newTable = () => Object.create(null);

/** Throws a SyntaxError that names the line. */
export function readToml(/** @type {string} */ text) {
  const root = newTable();
  let at = 0;

  /** @returns {never} */
  function fail(/** @type {string} */ cause) {
    throw new SyntaxError(`${cause} at line ${text.slice(0, at).split("\n").length}`);
  }

  function take(/** @type {RegExp} */ pattern) {
    pattern.lastIndex = at;
    const found = pattern.exec(text);
    if (found) at = pattern.lastIndex;
    return found;
  }

  function string() {
    const literal = take(/'''\n?([^]*?'{0,2})'''|'([^'\n]*)'/y);
    if (literal) return literal[1] ?? literal[2];
    const basic = take(/"""\n?((?:\\[^]|[^\\])*?"{0,2})"""|"((?:\\.|[^"\\\n])*)"/y);
    const unescaped = (_, code, letter) =>
      code ? String.fromCodePoint(parseInt(code.slice(1), 16)) : letter ? (ESCAPES[letter] ?? fail("a stray \\")) : "";
    return basic && (basic[1] ?? basic[2]).replace(/\\(?:(u[\da-fA-F]{4}|U[\da-fA-F]{8})|[ \t]*\n\s*|(.))/g, unescaped);
  }

  function names() {
    const found = [];
    do {
      take(/[ \t]*/y);
      found.push(string() ?? take(/[\w-]+/y)?.[0] ?? fail("a name is expected"));
    } while (take(/[ \t]*\./y));
    return found;
  }

  function within(table, /** @type {string[]} */ path) {
    for (const name of path) {
      table = [(table[name] ??= newTable())].flat().at(-1);
      if (typeof table !== "object") fail(`"${name}" is given twice`);
    }
    return table;
  }

  /** Calls `each` up to the closing bracket, with commas between. */
  function sequence(/** @type {RegExp} */ close, /** @type {() => unknown} */ each) {
    for (take(BLANK); !take(close); take(BLANK)) {
      each();
      take(BLANK);
      if (!take(/,/y)) return take(close) ?? fail("a comma or a closing bracket is expected");
    }
  }

  function value() {
    const made = take(/\[/y) ? [] : take(/\{/y) ? newTable() : null;
    if (Array.isArray(made)) sequence(/\]/y, () => made.push(value()));
    else if (made) sequence(/\}/y, () => entry(made));
    const found = made ?? string();
    if (found !== null) return found;
    const [bare] = take(/true|false|\d{4}-\d\d-\d\d \d[\w:.+-]*|[-+]?\d[\w:.+-]*/y) ?? fail("words need quotes");
    return bare === "true" || (bare !== "false" && bare.replaceAll("_", ""));
  }

  function entry(table) {
    const path = names();
    const [holder, name] = [within(table, path.slice(0, -1)), path[path.length - 1]];
    if (!take(/[ \t]*=[ \t]*/y)) fail("= is expected");
    if (name in holder) fail(`"${name}" is given twice`);
    holder[name] = value();
  }

  const headed = new Set();
  function heading(/** @type {boolean} */ isRow) {
    const path = names();
    const [holder, name] = [within(root, path.slice(0, -1)), path[path.length - 1]];
    if (!take(isRow ? /[ \t]*\]\]/y : /[ \t]*\]/y)) fail("a closing bracket is expected");
    if (isRow && Array.isArray((holder[name] ??= []))) holder[name].push(newTable());
    const table = within(holder, [name]);
    if (headed.has(table) || isRow !== Array.isArray(holder[name])) fail(`"${name}" is given twice`);
    headed.add(table);
    return table;
  }

  for (let table = root; take(BLANK) && at < text.length;) {
    const opening = take(/\[\[?/y);
    if (opening) table = heading(opening[0] === "[[");
    else entry(table);
    if (!take(/[ \t]*(?:#.*)?(?:\n|$)/y)) fail("one fact goes on a line, with words in quotes,");
  }
  return root;
}

const entriesOf = (table) => (table instanceof Map ? [...table] : Object.entries(table));
const isTable = (value) => typeof value === "object" && !Array.isArray(value);
const quoted = (value) => JSON.stringify(value).replaceAll("\x7f", "\\u007f");
const named = (name) => (/^[\w-]+$/.test(name) ? name : quoted(name));
const present = (table) => entriesOf(table).filter(([, value]) => value !== null && value !== undefined);

export const comment = (/** @type {string} */ words) => `# ${words.replace(/\p{Cc}/gu, " ")}`;

/** @returns {string} */
function inline(value) {
  if (Array.isArray(value)) return `[${value.map((each) => inline(each ?? "")).join(", ")}]`;
  return isTable(value)
    ? `{ ${present(value)
        .map(([key, each]) => `${named(key)} = ${inline(each)}`)
        .join(", ")} }`
    : quoted(value);
}

/** The paragraphs of a table. `remark` gives the comment for a key, if it has one. @returns {string[]} */
export function tomlOf(table, /** @type {(key: string) => string | undefined} */ remark, heading = "") {
  const entries = present(table);
  const own = entries.filter(([, value]) => !isTable(value));
  const line = ([key, value]) =>
    `${remark(key) ? `${comment(String(remark(key)))}\n` : ""}${named(key)} = ${inline(value)}`;
  return [
    ...(heading && (own.length || !entries.length) ? [`[${heading}]`] : []),
    ...own.map(line),
    ...entries
      .filter(([, value]) => isTable(value))
      .flatMap(([key, value]) => tomlOf(value, remark, `${heading}${heading && "."}${named(key)}`)),
  ];
}
