// Each operator, on values that are known and not null.

import { addBusinessDays, addDays, addMonths } from "./calendar.js";
import { constants, program } from "./program.js";
import { HALF, powerOfTen, Rational, rational } from "./rational.js";
import { Fault } from "./states.js";
import { compare, greatest, least, same, showNumber } from "./values.js";

const TOO_LONG = powerOfTen(constants.get("MAX_RESULT_DIGITS"));

const OPERATORS = {
  add: ([one, other]) => one.plus(other),
  subtract: ([one, other]) => one.minus(other),
  multiply: ([one, other]) => one.times(other),
  convert: ([one, other]) => one.times(other),
  divide: ([one, other]) => one.over(other),
  greatest,
  least,
  round_nearest: ([number, step]) => number.over(step).plus(HALF).floor().times(step),
  round_up: ([number, step]) => number.over(step).ceil().times(step),
  round_down: ([number, step]) => number.over(step).floor().times(step),
  days_between: ([later, earlier]) => rational(later - earlier),
  less: ([one, other]) => compare(one, other) < 0,
  at_most: ([one, other]) => compare(one, other) <= 0,
  more: ([one, other]) => compare(one, other) > 0,
  at_least: ([one, other]) => compare(one, other) >= 0,
  equal: ([one, other]) => same(one, other),
  unequal: ([one, other]) => !same(one, other),
  among: ([choice, choices]) => choices.has(choice),
  overlaps: ([chosen, choices]) => [...chosen].some((choice) => choices.has(choice)),
  disjoint: ([chosen, choices]) => ![...chosen].some((choice) => choices.has(choice)),
  is_yes: ([answer]) => answer,
  present: () => true,
  not: ([answer]) => !answer,
};

const PERIODS = {
  add_days: addDays,
  add_months: addMonths,
  add_business_days: (start, count) => addBusinessDays(program.calendar, start, count),
};

export function operate(node, values, asOf) {
  if (node.operator === "today") return asOf;
  if (node.operator in PERIODS) return countFrom(node, ...values);
  if (node.operator === "divide" && !values[1].top)
    return new Fault(node.origin, "division-by-zero", "divides by zero");
  const result = OPERATORS[node.operator](values);
  if (!(result instanceof Rational && result.reaches(TOO_LONG))) return result;
  const limit = showNumber(rational(constants.get("MAX_RESULT_DIGITS")));
  return new Fault(node.origin, "number-too-long", `comes to a number of over ${limit} digits`);
}

function countFrom(node, start, count) {
  if (count.bottom !== 1n) {
    return new Fault(node.origin, "partial-period", "counts a period that is not a whole number of days or months");
  }
  const day = PERIODS[node.operator](start, Number(count.top));
  return day ?? new Fault(node.origin, "date-out-of-range", "comes to a date outside the years 1 to 9999");
}
