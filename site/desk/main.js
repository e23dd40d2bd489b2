// Puts the page together.
import { Desk } from "./desk.js";
import { byId } from "./dom.js";
import { complain, dialog, progress } from "./messages.js";
import { keepOffline } from "./offline/client.js";
import { amendmentPanel } from "./panels/amendment.js";
import { findingsPanel } from "./panels/findings.js";
import { publishPanel } from "./panels/publish.js";
import { rulesPanel } from "./panels/rules.js";
import { showTabs } from "./panels/tabs.js";
import { testsPanel } from "./panels/tests.js";
import { tryPanel } from "./panels/try.js";
import { arranging } from "./screens/arranging.js";
import { bar } from "./screens/bar.js";
import { opening } from "./screens/opening.js";
import { outline } from "./screens/outline.js";
import { routing } from "./screens/routing.js";
import { theme } from "./screens/theme.js";

// Whatever a click or a check fails with ends here, as a notice.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  complain(event.reason);
});

theme();
const desk = new Desk();
for (const part of [bar, outline, arranging, opening]) part(desk);
showTabs(desk, [findingsPanel, rulesPanel, tryPanel, testsPanel, amendmentPanel, publishPanel]);
byId("help").onclick = () => dialog("Help", [/** @type {HTMLTemplateElement} */ (byId("help-text")).content.cloneNode(true)]);
routing(desk);

// A first, tiny source has the grammar read before it is needed.
// The rest is fetched for use offline only once Python has started, so as not to slow that.
const starting = progress("Starting ordc");
desk.quick
  .call("look", { draft: { name: "empty.ord", text: "§ 1. A.\n\n  fact: a, a date\n" } }, { advance: starting.advance })
  .finally(async () => {
    starting.end();
    document.body.dataset.offline = (await keepOffline()) ? "ready" : "unavailable";
  });
