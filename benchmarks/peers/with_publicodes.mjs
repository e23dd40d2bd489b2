// Publicodes. Business days are left to the caller, to its advantage.

import Engine from "publicodes";

const is = (name, ...choices) => ({ "une de ces conditions": choices.map((choice) => `${name} = '${choice}'`) });
const all = (...conditions) => ({ "toutes ces conditions": conditions });
const any = (...conditions) => ({ "une de ces conditions": conditions });
const first = (...cases) => ({ variations: cases.map(([si, alors]) => (si ? { si, alors } : { sinon: alors })) });
const when = (condition, valeur, unless) => ({
  "applicable si": condition,
  ...(unless ? { "non applicable si": unless } : {}),
  valeur,
});
const bySoil = (...numbers) => first(...numbers.map((number, at) => [`soil group = '${"ABCD"[at]}'`, number]));

const WATERS = [
  "resource water",
  "stream",
  "lake",
  "highly susceptible wetland",
  "less susceptible wetland",
  "other wetland",
  "concentrated flow channel",
];
const ROUTINE = "development type = 'routine maintenance'";
const RULES = {
  exempt: any(
    all("project type = 'one or two family dwelling'", "land disturbance < 43560", "in common plan = non"),
    is("project type", "agricultural activity", "silviculture", "mill and crush"),
  ),
  "article applies": any("runoff hazard found", "exempt = non"),
  excused: any(
    "project type = 'underground utility'",
    all("project type = 'agricultural production'", "impervious disturbance < 100000"),
  ),
  standards: all("article applies", "excused = non"),
  large: all("standards", any("impervious disturbance >= 20000", "land disturbance >= 43560")),
  new: "development type = 'new development'",
  quality: all("large", any("development type != 'routine maintenance'", "land disturbance >= 217800")),
  "tss reduction required": when("quality", first(["new", 80], [null, 40])),
  "phosphorus reduction required": when("quality", first(["new", 60], [null, 30])),
  "tss standard": when(
    "quality",
    first(["tss reduction achieved >= tss reduction required", "'met'"], [null, "'needs judgment'"]),
  ),
  "peak control required": when("large", "oui", ROUTINE),
  "peak curve number": when(
    "peak control required",
    first(["predevelopment cover = 'woodland'", bySoil(30, 55, 70, 77)], [null, bySoil(30, 58, 71, 78)]),
  ),
  infiltration: all("large", "new", "source area != 'residential arterial road'", "soil infiltration rate >= 0.6"),
  "infiltration required": when(
    "infiltration",
    first(["connected imperviousness <= 40", 90], ["connected imperviousness <= 80", 75], [null, 60]),
  ),
  "infiltration area cap": when(
    "infiltration",
    first(["connected imperviousness <= 40", "site area * 0.01"], [null, "site area * 0.02"]),
  ),
  "separation required": when(
    "standards",
    first(["source area = 'other'", 3], ["source area = 'roof to subsurface practice'", 1], [null, 5]),
    "source area = 'roof to surface practice'",
  ),
  "protective area width": when(
    all("standards", "new"),
    first(
      [any("resource water", "highly susceptible wetland"), 75],
      [any("stream", "lake", "other wetland"), 50],
      ["less susceptible wetland", { valeur: "wetland width * 0.1", plancher: 10, plafond: 30 }],
      [all("concentrated flow channel", "channel drainage area > 5662800"), 10],
    ),
  ),
};

const spaced = (key) => key.replaceAll("_", " ");
const written = (value) => ({ boolean: value ? "oui" : "non", string: `'${value}'` })[typeof value] ?? value;

export function prepared(site) {
  const given = Object.entries(site).filter(([key]) => !/received|start|waters/.test(key));
  const waters = WATERS.map((water) => [water, site.adjacent_waters.includes(water)]);
  return Object.fromEntries([...given, ...waters].map(([key, value]) => [spaced(key), written(value)]));
}

export function evaluator(sample, outcomes) {
  const engine = new Engine({ ...Object.fromEntries(Object.keys(sample).map((name) => [name, null])), ...RULES });
  const asked = outcomes.filter((key) => spaced(key) in RULES);
  return (situation) => {
    engine.setSituation(situation);
    return Object.fromEntries(asked.map((key) => [key, engine.evaluate(spaced(key)).nodeValue]));
  };
}
