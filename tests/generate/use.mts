// A developer's program, which .ci/javascript/check compiles against generated declarations.

import { decide, examine, facts } from "./bellevue.mjs";

const outcome = decide({ land_disturbance: "3 acres" }, { asOf: "2026-06-15" }).outcomes.tss_reduction_required;
export const percent: number | undefined = outcome.status === "decided" ? outcome.value : undefined;
export const reason: string = examine({}).why(facts[0].cite).tree.text;

// @ts-expect-error A misspelt fact is refused.
decide({ land_disturbence: 1 });
