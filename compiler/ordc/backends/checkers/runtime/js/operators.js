// Each operator, on values that are known and not null. It follows `ordc.graph.operators`.

import {
  addBusinessDays,
  addDays,
  addMonths,
  businessDaysBetween,
  isClosed,
  isHoliday,
  monthsBetween,
  nextBusinessDay,
  partsOf,
  weekdayOf,
} from "./calendar.js";
import { addMinutes, minutesBetween } from "./clock.js";
import { calendarAt } from "./levels.js";
import { constants } from "./program.js";
import { HALF, powerOfTen, Rational, rational } from "./rational.js";
import { Fault } from "./states.js";
import { compare, greatest, least, same } from "./values.js";

const TOO_LONG = powerOfTen(constants.get("MAX_RESULT_DIGITS"));

const impossible = ({ origin }, code) => new Fault(origin, code, constants.get("FAULTS").get(code));

/** The source's calendar, with the dates of the office's own if the facts give one. */
function calendarOf(node, { given }) {
  const [calendar, office] = [calendarAt(node.origin.address), given.get(constants.get("CLOSED_DAYS"))];
  return office ? { ...calendar, dates: new Set([...calendar.dates, ...office.dates]) } : calendar;
}

const period =
  (add) =>
  ([start, count], node, trace) =>
    count.bottom === 1n ? add(start, Number(count.top), node, trace) : impossible(node, "partial-period");

function power([base, exponent], node) {
  if (exponent.bottom !== 1n) return impossible(node, "partial-power");
  const times = exponent.abs().top;
  // A digit is under four bits, so this refuses, before the work, only what is sure to be too long.
  const bits = Math.max(base.abs().top.toString(2).length, base.bottom.toString(2).length) - 1;
  if (BigInt(bits) * times > 4 * constants.get("MAX_RESULT_DIGITS")) return impossible(node, "number-too-long");
  if (exponent.top < 0n && !base.top) return impossible(node, "division-by-zero");
  // Of 0, 1 and -1, only whether the power is odd matters.
  const needed = bits || times < 2n ? times : 2n + (times % 2n);
  const [top, bottom] = [base.top ** needed, base.bottom ** needed];
  return exponent.top < 0n ? new Rational(bottom, top) : new Rational(top, bottom);
}

const dividing =
  (work) =>
  ([one, other], node) =>
    other.top ? work(one, other) : impossible(node, "division-by-zero");
const fromUntil = ([at, start, end]) => (start <= end ? start <= at && at < end : at >= start || at < end);

function inSeason(days) {
  const [at, start, end] = days.map(partsOf).map(([, month, day]) => month * 100 + day);
  return at === end || fromUntil([at, start, end]);
}

function overlaps([chosen, choices]) {
  for (const choice of choices) if (chosen.has(choice)) return true;
  return false;
}

/** Each takes the values, the node and the trace. A date outside the calendar is null. */
const OPERATORS = {
  add: ([one, other]) => one.plus(other),
  subtract: ([one, other]) => one.minus(other),
  multiply: ([one, other]) => one.times(other),
  divide: dividing((one, other) => one.over(other)),
  power,
  remainder: dividing((one, other) => one.minus(one.over(other).floor().times(other))),
  greatest,
  least,
  convert: ([one, other]) => one.times(other),
  round_nearest: ([number, step]) => number.over(step).plus(HALF).floor().times(step),
  round_up: ([number, step]) => number.over(step).ceil().times(step),
  round_down: ([number, step]) => number.over(step).floor().times(step),
  add_days: period(addDays),
  add_months: period(addMonths),
  add_business_days: period((start, count, node, trace) => addBusinessDays(calendarOf(node, trace), start, count)),
  next_business_day: ([day], node, trace) => nextBusinessDay(calendarOf(node, trace), day),
  days_between: ([later, earlier]) => rational(later - earlier),
  business_days_between: ([start, end], node, trace) =>
    rational(businessDaysBetween(calendarOf(node, trace), start, end)),
  months_between: ([start, end]) => rational(monthsBetween(start, end)),
  year_of: ([day]) => rational(partsOf(day)[0]),
  today: (_, __, trace) => trace.asOf,
  add_minutes: ([start, count]) => addMinutes(start, count.floor().top),
  minutes_between: ([start, end]) => rational(minutesBetween(start, end)),
  less: (sides) => compare(sides[0], sides[1]) < 0,
  at_most: (sides) => compare(sides[0], sides[1]) <= 0,
  more: (sides) => compare(sides[0], sides[1]) > 0,
  at_least: (sides) => compare(sides[0], sides[1]) >= 0,
  equal: (sides) => same(sides[0], sides[1]),
  unequal: (sides) => !same(sides[0], sides[1]),
  among: ([choice, choices]) => choices.has(choice),
  overlaps,
  disjoint: (sides) => !overlaps(sides),
  from_until: fromUntil,
  between_times: (times) => times[0] === times[2] || fromUntil(times),
  on_weekday: ([day, names]) => names.has(constants.get("DAY_NAMES")[weekdayOf(day)]),
  is_business_day: ([day], node, trace) => !isClosed(calendarOf(node, trace), day),
  is_holiday: ([day], node, trace) => isHoliday(calendarOf(node, trace), day),
  in_season: inSeason,
  is_yes: (values) => values[0],
  present: () => true,
  or_else: (values) => values[0],
  not: (values) => !values[0],
};

export const withinLimit = (node, value) =>
  value instanceof Rational && value.reaches(TOO_LONG) ? impossible(node, "number-too-long") : value;

/** What an operation gives, as a function like those above. */
export function operatorOf(node) {
  const apply = OPERATORS[node.operator];
  if (node.type.kind === "boolean") return apply;
  return (values, _, trace) => withinLimit(node, apply(values, node, trace) ?? impossible(node, "date-out-of-range"));
}
