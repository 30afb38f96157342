// The times of a table: which column holds them, and what only the whole column can tell.
import { isTimeZone } from '#shared/format.ts'
import { DAY, MINUTE } from './calendar.ts'
import { IsoTimes } from './iso-time.ts'
import type { DateOrder, ReadJob } from './reader.ts'
import { keyOf, type Table } from './table.ts'
import { spellingOf, type Spelling } from './time-spelling.ts'
import { isDayNumber, surveyTimes } from './time-survey.ts'
import { TimeZone, type Course } from './time-zone.ts'

/** In order of preference. Each may begin or end with `utc`. */
const TIME_KEYS = ['time', 'timestamp', 'datetime', 'dateandtime', 'eventtime', 'ts', 'date']
export const SPREADSHEET_DAY_ZERO = Date.UTC(1899, 11, 30)
const MOST_NAMED_ZONES = 1000

const UTC_MARK = /^utc|utc$/

/** The column that holds the times, or -1. */
export function timeColumnOf(keys: string[]): number {
  if (keys.includes('time')) return keys.indexOf('time')
  const bare = keys.map((key) => key.replace(UTC_MARK, ''))
  return TIME_KEYS.map((key) => bare.indexOf(key)).find((column) => column >= 0) ?? -1
}

/** The column of dates beside one of times of day, or -1. */
export const dateColumnOf = (keys: string[], time: number): number =>
  keys.findIndex((key, column) => column !== time && /^(?:utc)?(?:date|day)(?:utc)?$/.test(key))

export class TimeColumn {
  /** Set when `read` met a time that it can read only after `survey`. */
  needsSurvey = false
  readonly column: number
  readonly #dateColumn: number
  readonly #table: Table
  readonly #job: ReadJob
  readonly #isUtcByName: boolean
  readonly #zone: TimeZone
  readonly #namedZones = new Map<string, TimeZone | undefined>()
  readonly #iso = new IsoTimes()
  #isoMinute = NaN
  #order: DateOrder | undefined
  #holdsDayNumbers: boolean | undefined
  readonly #ownCourse: Course = { first: NaN, latest: NaN }
  #course = this.#ownCourse
  #lastText = ''
  #lastSpelling: Spelling | undefined

  constructor(table: Table, column: number, job: ReadJob, dateColumn?: number) {
    const keys = table.header.map(keyOf)
    this.column = column
    this.#dateColumn = dateColumn ?? dateColumnOf(keys, column)
    this.#table = table
    this.#job = job
    this.#isUtcByName = UTC_MARK.test(keys[column])
    this.#zone = new TimeZone(this.#isUtcByName ? 'UTC' : job.options.timeZone)
    this.#order = job.options.dateOrder
  }

  /** The row's time as written, joined to its date where that has a column of its own. */
  textOf(cells: string[]): string {
    const text = cells.at(this.column) ?? ''
    return this.#dateColumn < 0 ? text : this.joined(cells.at(this.#dateColumn) ?? '', text)
  }

  /** A date's own midnight, as a spreadsheet adds it, gives way to the time of day. */
  joined(date: string, time: string): string {
    return /^\s*\d\d?:\d\d/.test(time) ? `${date.replace(/[ T]00?:00(?::00)?$/, '')} ${time}` : time
  }

  /** NaN if unreadable. A caller that gives a `course` keeps it up itself. */
  read(text: string, course = this.#ownCourse): number {
    this.#course = course
    const iso = this.#iso.read(text)
    this.#isoMinute = Math.floor(iso / MINUTE) * MINUTE
    if (!Number.isNaN(iso)) return this.inSameMinute(iso - this.#isoMinute)
    if (text !== this.#lastText) [this.#lastText, this.#lastSpelling] = [text, spellingOf(text)]
    return this.#noted(this.#timeOf(this.#lastSpelling))
  }

  /** Another time in the minute of the one just read. NaN unless that was an ISO time. */
  inSameMinute(milliseconds: number): number {
    const shown = this.#isoMinute + milliseconds
    if (Number.isNaN(shown)) return NaN
    return this.#noted(this.#iso.hadZone ? shown : this.#inAssumedZone(shown))
  }

  #noted(time: number): number {
    if (!Number.isNaN(time)) this.#ownCourse.latest = time
    if (Number.isNaN(this.#ownCourse.first)) this.#ownCourse.first = time
    return time
  }

  /** Reads the whole column once. Throws InputError if the order of day and month stays open. */
  async survey(): Promise<void> {
    const found = await surveyTimes(this.#table, (cells) => this.textOf(cells), this.#job)
    this.#order = found.order
    this.#holdsDayNumbers = found.holdsDayNumbers
    this.needsSurvey = false
  }

  #timeOf(spelling: Spelling | undefined): number {
    if (!spelling) return NaN
    if (spelling.kind === 'small number') {
      this.needsSurvey = this.#holdsDayNumbers === undefined
      if (!this.#holdsDayNumbers || !isDayNumber(spelling.value)) return NaN
      return this.#inAssumedZone(SPREADSHEET_DAY_ZERO + Math.round(spelling.value * DAY))
    }
    if (spelling.kind === 'certain') return this.#inZone(spelling.shown, spelling.zone)
    this.needsSurvey = this.#order === undefined
    return this.#order ? this.#inZone(spelling[this.#order], spelling.zone) : NaN
  }

  #inZone(shown: number, zone: number | string | undefined): number {
    if (Number.isNaN(shown)) return NaN
    if (zone === undefined) return this.#inAssumedZone(shown)
    if (typeof zone === 'number') return shown - zone
    if (!this.#namedZones.has(zone) && this.#namedZones.size < MOST_NAMED_ZONES) {
      this.#namedZones.set(zone, isTimeZone(zone) ? new TimeZone(zone) : undefined)
    }
    return this.#namedZones.get(zone)?.timeOf(shown, this.#course) ?? NaN
  }

  #inAssumedZone(shown: number): number {
    if (!this.#isUtcByName) this.#job.tally.assumedZone = this.#job.options.timeZone
    return this.#zone.timeOf(shown, this.#course)
  }
}
