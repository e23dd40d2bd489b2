// Fades the references that do not touch the section under the pointer or the keyboard's focus.
"use strict";

for (const happening of ["pointerover", "focusin"]) {
  document.addEventListener(happening, ({ target }) => {
    const section = target.closest("[data-section]")?.dataset.section;
    for (const arc of document.querySelectorAll(".reference-map .reference")) {
      arc.classList.toggle("faint", Boolean(section) && ![arc.dataset.source, arc.dataset.target].includes(section));
    }
  });
}
