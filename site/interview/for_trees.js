// What a decision tree needs in order to light a project's path: `published.Answers`.

import { Answers, linked, stored } from "./answers.js";
import { Ordinance } from "./ordinance.js";

class OfTree extends Answers {
  static linked = linked;
  static stored = stored;

  /** The ordinance's checker must have been loaded. Its guide is not needed. */
  constructor(/** @type {string} */ id) {
    super(new Ordinance(/** @type {any} */ ({ id, outcomes: [] })), linked() ?? stored(id));
    this.checker = this.ordinance.checker;
  }
}

Object.assign(published, { Answers: OfTree });
