// A developer's program, which .ci/javascript/check compiles against generated declarations.

import { decide, examine, facts } from "./bellevue.mjs";
import * as signs from "./signs.mjs";

const outcome = decide({ land_disturbance: "3 acres" }, { asOf: "2026-06-15" }).outcomes.tss_reduction_required;
export const percent: number | undefined = outcome.status === "decided" ? outcome.value : undefined;
export const reason: string = examine({}).why(facts[0].cite).tree.text;

// @ts-expect-error A misspelt fact is refused.
decide({ land_disturbence: 1 });

const result = signs.decide({ signs: { front: { height: 14, faces: [{ face_area: 20 }] } }, "signs.side.height": 8 });
const area = result.items.signs?.front.outcomes.sign_area;
export const front: number | undefined = area?.status === "decided" ? area.value : undefined;
export const verdict: signs.Verdict | null = result.verdict;

// @ts-expect-error A fact of the site is not an item's.
signs.decide({ signs: [{ filed: "2026-06-15" }] });
