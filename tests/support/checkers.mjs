// Reads checkers and calls as JSON, and prints what each call gives: see `in_javascript`.

import { text } from "node:stream/consumers";

function run(checker, [facts, asOf, method, ...rest]) {
  try {
    return method ? checker.examine(facts, { asOf })[method](...rest) : checker.decide(facts, { asOf });
  } catch (error) {
    if (!error.diagnostics) throw error;
    return { error: error.name, messages: error.diagnostics.map(({ message }) => message) };
  }
}

const results = [];
for (const [source, calls] of JSON.parse(await text(process.stdin))) {
  const checker = await import(`data:text/javascript;base64,${btoa(`${source}\n//# sourceURL=checker.js`)}`);
  results.push(calls.map((call) => run(checker, call)));
}
console.log(JSON.stringify(results));
