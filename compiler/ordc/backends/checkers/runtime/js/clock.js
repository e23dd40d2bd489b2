// A time of day is held as "22:00", so that it sorts, and is its own JSON.

import { Unreadable } from "./words.js";

const WRITTEN_TIME = /^(\d\d?)(?:[:.](\d\d)(?::00)?)? ?(?:([ap])\.? ?m\.?)?$/;
const NAMED_TIMES = new Map([
  ["noon", "12:00"],
  ["12 noon", "12:00"],
  ["midnight", "00:00"],
  ["12 midnight", "00:00"],
  ["24:00", "00:00"],
]);

/** @param {number} hour @param {number} minute */
export const timeOf = (hour, minute) => [hour, minute].map((part) => `${part}`.padStart(2, "0")).join(":");

const MINUTES_A_DAY = 24 * 60;

/** @param {string} moment */
const minutesOf = (moment) => Number(moment.slice(0, 2)) * 60 + Number(moment.slice(3));

/** Forward on the clock, over midnight if need be. @param {string} start @param {string} end */
export const minutesBetween = (start, end) => (minutesOf(end) - minutesOf(start) + MINUTES_A_DAY) % MINUTES_A_DAY;

/** @param {string} start @param {bigint} count */
export function addMinutes(start, count) {
  const minutes = (minutesOf(start) + Number(count % BigInt(MINUTES_A_DAY)) + MINUTES_A_DAY) % MINUTES_A_DAY;
  return timeOf(Math.floor(minutes / 60), minutes % 60);
}

/** @param {string} text */
export function parseTime(text) {
  const words = text.slice(0, 40).toLowerCase().trim();
  const named = NAMED_TIMES.get(words);
  if (named) return named;
  const found = WRITTEN_TIME.exec(words);
  if (!found || !(found[3] || words.includes(":"))) {
    throw new Unreadable(`"${text.slice(0, 40)}" is not a time of day`, "write it to the minute, as 22:00 or 10 p.m.");
  }
  const [hour, minute, half] = [Number(found[1]), Number(found[2] ?? 0), found[3]];
  if (minute > 59 || (half ? hour < 1 || hour > 12 : hour > 23)) {
    throw new Unreadable(`there is no such time as "${text}"`);
  }
  return timeOf(half ? (hour % 12) + (half === "p" ? 12 : 0) : hour, minute);
}

/** @param {string} moment */
export function showTime(moment) {
  const [hour, minute] = moment.split(":").map(Number);
  if (!minute && !(hour % 12)) return hour ? "noon" : "midnight";
  return `${hour % 12 || 12}${minute ? moment.slice(2) : ""} ${hour < 12 ? "a.m." : "p.m."}`;
}
