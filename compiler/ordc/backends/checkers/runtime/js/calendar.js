// A date is a count of days from January 1, 1970, so no time zone can move it.

const DAY = 86_400_000;
const [MONDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY] = [0, 3, 4, 5, 6];

const dayOf = (year, month, day) => new Date(0).setUTCFullYear(year, month - 1, day) / DAY;
const weekdayOf = (day) => (((day + THURSDAY) % 7) + 7) % 7;
const monthLength = (year, month) => dayOf(year, month + 1, 1) - dayOf(year, month, 1);
const [FIRST_DAY, LAST_DAY] = [dayOf(1, 1, 1), dayOf(9999, 12, 31)];

/** Null if there is no such day in the years 1 to 9999, as for every function here that gives a date. */
export function dateOf(year, month, day) {
  const exists = month >= 1 && month <= 12 && day >= 1 && day <= monthLength(year, month);
  return exists ? addDays(dayOf(year, month, day), 0) : null;
}

/** Year, month and day. */
export function partsOf(day) {
  const moment = new Date(day * DAY);
  return [moment.getUTCFullYear(), moment.getUTCMonth() + 1, moment.getUTCDate()];
}

export const isoDate = (day) => new Date(day * DAY).toISOString().slice(0, 10);

export function today() {
  const now = new Date();
  return dayOf(now.getFullYear(), now.getMonth() + 1, now.getDate());
}

export function addDays(start, count) {
  return start + count >= FIRST_DAY && start + count <= LAST_DAY ? start + count : null;
}

export function addMonths(start, count) {
  const [startYear, startMonth, day] = partsOf(start);
  const months = startYear * 12 + startMonth - 1 + count;
  const [year, month] = [Math.floor(months / 12), (months % 12) + 1];
  return dateOf(year, month, Math.min(day, monthLength(year, month)));
}

export function addBusinessDays(calendar, start, count) {
  let day = addDays(start, count) === null ? null : start;
  for (let left = Math.abs(count); left && day !== null;) {
    day = addDays(day, Math.sign(count));
    if (day !== null && !isClosed(calendar, day)) left -= 1;
  }
  return day;
}

function isClosed(calendar, day) {
  const [year, month, number] = partsOf(day);
  return (
    calendar.weekdays.has(weekdayOf(day)) ||
    calendar.dates.has(day) ||
    [...calendar.yearly].some((yearly) => yearly[0] === month && yearly[1] === number) ||
    (calendar.federal && federalHolidays(year).has(day))
  );
}

const holidaysByYear = new Map();

/** The holidays of 5 U.S.C. 6103 in a year, with the weekdays on which they are observed. */
function federalHolidays(year) {
  if (!holidaysByYear.has(year)) {
    const on = (month, day) => dayOf(year, month, day);
    const first = (weekday, earliest) => earliest + ((weekday - weekdayOf(earliest) + 7) % 7);
    // Juneteenth became a holiday in 2021.
    const fixed = [on(1, 1), on(7, 4), on(11, 11), on(12, 25), ...(year > 2020 ? [on(6, 19)] : [])];
    const observed = fixed.map((day) => day + ({ [SATURDAY]: -1, [SUNDAY]: 1 }[weekdayOf(day)] ?? 0));
    const mondays = [on(1, 15), on(2, 15), on(5, 25), on(9, 1), on(10, 8)].map((day) => first(MONDAY, day));
    const nextNewYear = weekdayOf(on(12, 31)) === FRIDAY ? [on(12, 31)] : [];
    holidaysByYear.set(year, new Set([...fixed, ...observed, ...mondays, first(THURSDAY, on(11, 22)), ...nextNewYear]));
  }
  return holidaysByYear.get(year);
}
