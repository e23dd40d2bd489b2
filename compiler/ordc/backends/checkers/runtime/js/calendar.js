// A date is a count of days from January 1, 1970, so no time zone can move it.

const [MONDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY] = [0, 3, 4, 5, 6];

function dayOf(year, month, day) {
  // Years are counted from March, so that a leap day comes last.
  const months = year * 12 + month - 3;
  const years = Math.floor(months / 12);
  const leapDays = Math.floor(years / 4) - Math.floor(years / 100) + Math.floor(years / 400);
  return 365 * years + leapDays + Math.floor((153 * (months - years * 12) + 2) / 5) + day - 719_469;
}

export const weekdayOf = (day) => (((day + THURSDAY) % 7) + 7) % 7;
const monthLength = (year, month) => dayOf(year, month + 1, 1) - dayOf(year, month, 1);
const [FIRST_DAY, LAST_DAY] = [dayOf(1, 1, 1), dayOf(9999, 12, 31)];

/** Null if there is no such day in the years 1 to 9999, as for every function here that gives a date. */
export function dateOf(year, month, day) {
  const exists = month >= 1 && month <= 12 && day >= 1 && day <= monthLength(year, month);
  return exists ? addDays(dayOf(year, month, day), 0) : null;
}

/** Year, month and day. */
export function partsOf(day) {
  const guess = 1970 + Math.floor(day / 365.2425);
  const year = guess - (day < dayOf(guess, 1, 1)) + (day >= dayOf(guess + 1, 1, 1));
  const early = Math.floor((day - dayOf(year, 1, 1)) / 31) + 1;
  const month = early + (day >= dayOf(year, early + 1, 1));
  return [year, month, day - dayOf(year, month, 0)];
}

export function isoDate(day) {
  const [year, month, number] = partsOf(day);
  return `${`${year}`.padStart(4, "0")}-${month < 10 ? "0" : ""}${month}-${number < 10 ? "0" : ""}${number}`;
}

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

/** The day itself, if the office is open. */
export function nextBusinessDay(calendar, start) {
  let day = start;
  while (day !== null && isClosed(calendar, day)) day = addDays(day, 1);
  return day;
}

/** `start` is left out and `end` counts, whichever way the count runs. Backwards, it is negative. */
export function businessDaysBetween(calendar, start, end) {
  const step = start <= end ? 1 : -1;
  let count = 0;
  for (let day = start; day !== end; day += step) if (!isClosed(calendar, day + step)) count += step;
  return count;
}

/** The whole months that can be added to `start` without passing `end`. Backwards, it is negative. */
export function monthsBetween(start, end) {
  const [[startYear, startMonth], [year, month]] = [partsOf(start), partsOf(end)];
  const count = (year - startYear) * 12 + month - startMonth;
  const reached = addMonths(start, count);
  return start <= end ? count - (reached > end) : count + (reached < end);
}

export const isClosed = (calendar, day) => calendar.weekdays.has(weekdayOf(day)) || isHoliday(calendar, day);

/** Whether the day is closed other than by its weekday. */
export function isHoliday(calendar, day) {
  if (calendar.dates.has(day)) return true;
  if (!calendar.federal && !calendar.yearly.size) return false;
  const [year, month, number] = partsOf(day);
  for (const yearly of calendar.yearly) if (yearly[0] === month && yearly[1] === number) return true;
  return calendar.federal && federalHolidays(year).has(day);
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
