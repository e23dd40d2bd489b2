// Runs DMN models with dmn-moddle and feelin. It knows DMN, and nothing of ordc.
// Reads [{xml, wanted, sites}] from stdin, and prints the wanted decisions for each site of each model.
import { readFileSync } from "node:fs";
import { DmnModdle } from "dmn-moddle";
import { evaluate } from "feelin";

const feel = (text, context = {}) => evaluate(text, context).value;
const revive = (_, value) => (value?.date ? feel(`date("${value.date}")`) : value?.time ? feel(`time("${value.time}")`) : value);

async function run({ xml, wanted, sites }) {
  const { rootElement, warnings } = await new DmnModdle().fromXML(xml);
  if (warnings.length) throw new Error(warnings[0].message);
  const elements = rootElement.drgElement ?? [];
  const byId = new Map(elements.map((element) => [`#${element.id}`, element]));
  const required = (element) =>
    [...(element.informationRequirement ?? []), ...(element.knowledgeRequirement ?? [])].map((each) =>
      byId.get((each.requiredInput ?? each.requiredDecision ?? each.requiredKnowledge).href),
    );

  // An element sees only what it says that it requires. Each is parsed once, as a function of those.
  const parsed = new Map();
  function logic(element) {
    if (!parsed.has(element)) {
      const { formalParameter, body } = element.encapsulatedLogic ?? {};
      const text = body ? `function(${formalParameter.map(({ name }) => name)}) ${body.text}` : element.decisionLogic.text;
      parsed.set(element, feel(`function(${required(element).map(({ name }) => name)}) ${text}`));
    }
    return parsed.get(element);
  }

  return sites.map((site) => {
    const known = new Map();
    function valueOf(element) {
      if (element.$type === "dmn:InputData") return site[element.name] ?? null;
      if (!known.has(element)) known.set(element, logic(element).invoke(required(element).map(valueOf)));
      return known.get(element);
    }
    return Object.fromEntries(elements.filter(({ name }) => wanted.includes(name)).map((each) => [each.name, valueOf(each)]));
  });
}

const results = [];
for (const model of JSON.parse(readFileSync(0, "utf-8"), revive)) results.push(await run(model));
console.log(JSON.stringify(results));
