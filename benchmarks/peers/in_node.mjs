// Times a compiled checker's `decide`, or Publicodes, on the sites that it reads. Prints the cost and the answers.

import { text } from "node:stream/consumers";

const { checker, sites, outcomes } = JSON.parse(await text(process.stdin));
let inputs = sites;
let run;
if (checker) {
  run = (await import(checker)).decide;
} else {
  const { evaluator, prepared } = await import("./with_publicodes.mjs");
  inputs = sites.map(prepared);
  run = evaluator(inputs[0], outcomes);
}

let [seconds, answers] = [Infinity];
for (let round = 0; round < 3 || (round < 60 && process.cpuUsage().user < 4e6); round += 1) {
  const [cpu, start] = [process.cpuUsage(), performance.now()];
  answers = inputs.map((input) => run(input));
  // CPU time would count the collector's threads, and the clock would count other programs.
  const { user, system } = process.cpuUsage(cpu);
  seconds = Math.min(seconds, (user + system) / 1e6, (performance.now() - start) / 1e3);
}
console.log(JSON.stringify({ seconds: seconds / inputs.length, answers }));
