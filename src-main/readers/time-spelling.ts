// What one written time says by itself. What needs the rest of its column is left open.
import { DAY, HOUR, midnightOf, MINUTE } from './calendar.ts'

/** Milliseconds ahead of UTC, a zone's name, or nothing said. */
type Zone = number | string | undefined

/** Clock readings are taken as if in UTC, and are NaN where the calendar has no such day. */
export type Spelling =
  | { kind: 'certain'; shown: number; zone: Zone }
  | { kind: 'either order'; dmy: number; mdy: number; zone: Zone; shortParts?: [first: number, last: number] }
  | { kind: 'small number'; value: number }

const LONGEST_TIME = 80
const MONTHS = 'january february march april may june july august september october november december'.split(' ')

/** Hours ahead of UTC. CST, IST and BST each name several zones, and so are not here. */
const ABBREVIATIONS = new Map(
  Object.entries({
    ...{ z: 0, ut: 0, utc: 0, gmt: 0, wet: 0, west: 1, cet: 1, cest: 2, eet: 2, eest: 3, jst: 9, aest: 10, aedt: 11 },
    ...{ est: -5, edt: -4, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7 }
  })
)

/** A count since 1970 is believed from 1990 to 2100, where its size tells its unit. */
const [EARLIEST, LATEST] = [Date.UTC(1990, 0), Date.UTC(2100, 0)]

const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /
const CLOCK = /(?:^|,? (?:at |- )?|[t_:-])(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,:](\d+))?)?(?: ?([ap])\.?m\.?)?(?![\d:])/
const DOTTED_CLOCK = /[ t_](\d{1,2})[.-](\d\d)[.-](\d\d)(?:[.,](\d+))?(?: ?([ap])m)?(?!\d)/
const BASIC_CLOCK = /(?<=^\d{8}|^\d{4}-\d\d-\d\d)[t _-]?(\d\d)(\d\d)?(\d\d)?(?:[.,](?<=\d{6}.)(\d+))?(?![\d.,])/
const HOUR_ALONE = / (\d{1,2})()()() ?([ap])m/

function monthOf(word: string): number {
  return word.length < 3 ? NaN : MONTHS.findIndex((month) => month.startsWith(word)) + 1
}

function yearOf(digits: string): number {
  if (digits.length === 4) return Number(digits)
  return Number(digits) + (Number(digits) < 70 ? 2000 : 1900)
}

function sinceMidnight([, hours, minutes, seconds, fraction = '', half]: (string | undefined)[]): number {
  const [hour, minute, second] = [hours, minutes, seconds].map((digits) => Number(digits ?? 0))
  const rest = minute * MINUTE + second * 1000 + Number(fraction.slice(0, 3).padEnd(3, '0'))
  // A leap second is 60, and the end of a day 24:00.
  if (minute > 59 || second > 60 || hour > (half ? 12 : rest === 0 ? 24 : 23)) return NaN
  return (half ? (hour % 12) + (half === 'p' ? 12 : 0) : hour) * HOUR + rest
}

/** NaN for a text that is no zone. */
function zoneOf(text: string): Zone {
  if (text === '') return undefined
  const offset = /^(?:utc|gmt)? ?([+-])(\d\d?)(?::?([0-5]\d))?(?: ?(?:\[.+\]|\(.+\)|[a-z]{3,4}))?$/.exec(text)
  if (offset) {
    const ahead = Number(offset[2]) * HOUR + Number(offset.at(3) ?? 0) * MINUTE
    return ahead > 14 * HOUR ? NaN : offset[1] === '-' ? -ahead : ahead
  }
  const name = text.replace(/^z(?=\[)|[[\]()]/g, '')
  if (text.startsWith('z[')) return 0
  return /^[a-z]+\/[\w/+-]+$/.test(name) ? name : (ABBREVIATIONS.get(name) ?? NaN) * HOUR
}

function isoWeekDay(year: number, week: number, day: number): number {
  const fourth = midnightOf(year, 1, 4)
  const monday = fourth - ((new Date(fourth).getUTCDay() + 6) % 7) * DAY + (week - 1) * 7 * DAY
  return new Date(monday + 3 * DAY).getUTCFullYear() === year ? monday + (day - 1) * DAY : NaN
}

/** The midnight of a date that can be read in one way only. */
function certainDate(text: string): number {
  let parts = /^(\d{4})([-/.]) ?(\d\d?)\2 ?(\d\d?)\.?$/.exec(text) ?? /^(\d{4})()(\d\d)(\d\d)$/.exec(text)
  if (parts) return midnightOf(Number(parts[1]), Number(parts[3]), Number(parts[4]))
  parts = /^(\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?([a-z]+)\.?,?[-/ ]?(\d{4}|\d\d)$/.exec(text)
  if (parts) return midnightOf(yearOf(parts[3]), monthOf(parts[2]), Number(parts[1]))
  parts = /^([a-z]+)\.?[-/ ](\d\d?)(?:st|nd|rd|th)?,?[-/ ](\d{4}|\d\d)$/.exec(text)
  if (parts) return midnightOf(yearOf(parts[3]), monthOf(parts[1]), Number(parts[2]))
  parts = /^(\d{4})[-/ ]([a-z]+)[-/ ](\d\d?)$/.exec(text)
  if (parts) return midnightOf(Number(parts[1]), monthOf(parts[2]), Number(parts[3]))
  parts = /^(\d{4})-?w(\d\d)-?([1-7])$/.exec(text)
  if (parts) return isoWeekDay(Number(parts[1]), Number(parts[2]), Number(parts[3]))
  parts = /^(\d{4})-(\d{3})$/.exec(text)
  if (!parts) return NaN
  const midnight = midnightOf(Number(parts[1]), 1, 1) + (Number(parts[2]) - 1) * DAY
  return new Date(midnight).getUTCFullYear() === Number(parts[1]) ? midnight : NaN
}

function withDate(date: string, clock: number, zone: Zone): Spelling | undefined {
  if (Number.isNaN(clock) || Number.isNaN(zone)) return undefined
  const parts = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/.exec(date)
  if (!parts) {
    const shown = certainDate(date) + clock
    return Number.isNaN(shown) ? undefined : { kind: 'certain', shown, zone }
  }
  const isShort = parts[4].length === 2
  // With dashes, a two-digit year comes first as often as last.
  if (isShort && parts[2] === '-') return undefined
  const [first, second, year] = [Number(parts[1]), Number(parts[3]), yearOf(parts[4])]
  const [dmy, mdy] = [midnightOf(year, second, first) + clock, midnightOf(year, first, second) + clock]
  if (Number.isNaN(dmy) && Number.isNaN(mdy)) return undefined
  return { kind: 'either order', dmy, mdy, zone, shortParts: isShort ? [first, year] : undefined }
}

function sinceEpoch(whole: string, fraction: string): number {
  // Moving the point within the digits keeps nanoseconds, which a number cannot hold, from rounding.
  for (const shift of [3, 0, -3, -6]) {
    const time = Number((whole + fraction.padEnd(3, '0')).slice(0, Math.max(0, whole.length + shift)))
    if (time >= EARLIEST && time < LATEST) return time
  }
  return NaN
}

export const isTime = (cell: string): boolean => ![undefined, 'small number'].includes(spellingOf(cell)?.kind)

export const dateOrderMatters = (cell: string): boolean => spellingOf(cell)?.kind === 'either order'

/** A time of day without its date. */
export const isClock = (cell: string): boolean => /^\s*\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:[ap]m\s*)?$/i.test(cell)

export function spellingOf(written: string): Spelling | undefined {
  if (written.length > LONGEST_TIME) return undefined
  // An apostrophe, or ="…", is how a spreadsheet is told to leave a value alone.
  const text = written
    .trim()
    .toLowerCase()
    .replace(/^'|^="|^\[(?=.*\]$)(.*)\]$|"$/g, '$1')
    .replace(/\s+/g, ' ')
    .replace('−', '-')
  const number = /^(\d+)(?:[.,](\d+))?$/.exec(text)
  if (number) {
    const [, whole, fraction = ''] = number
    if (whole.length <= 7) return { kind: 'small number', value: Number(`${whole}.${fraction}`) }
    const shown = sinceEpoch(whole, fraction)
    if (!Number.isNaN(shown)) return { kind: 'certain', shown, zone: 0 }
    if (![8, 12, 14].includes(whole.length)) return undefined
  }
  const plain = text.replace(WEEKDAY, '')
  const clock = DOTTED_CLOCK.exec(plain) ?? (/[t ]\d{4,6}\b/.test(plain) ? BASIC_CLOCK.exec(plain) : null)
  const found = clock ?? CLOCK.exec(plain) ?? BASIC_CLOCK.exec(plain) ?? HOUR_ALONE.exec(plain)
  if (!found) return withDate(plain, 0, undefined)
  const [before, after] = [plain.slice(0, found.index), plain.slice(found.index + found[0].length).trim()]
  if (before === '') return withDate(after.replace(/^, /, ''), sinceMidnight(found), undefined)
  // The year comes last in `Mar 2 14:05:09 UTC 2026`.
  const late = /^[a-z]+ \d\d?$/.test(before) ? /^(?:(.+) )?(\d{4})$/.exec(after) : null
  if (late) return withDate(`${before} ${late[2]}`, sinceMidnight(found), zoneOf(late.at(1) ?? ''))
  return withDate(before, sinceMidnight(found), zoneOf(after))
}
