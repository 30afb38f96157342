// What is kept of each broken link while events stream by. Nothing here depends on the order in which they come.
import type { LinkEnds, PlantEvent } from '#shared/events.ts'
import type { EvidenceRecord } from '#shared/findings.ts'
import { DAY } from '../network/buckets.ts'
import { detached } from '../network/link-numbering.ts'
import { compareText } from '../network/network.ts'

export const RECORDS_PER_LINK = 20

/** An event with no other for this many days before and after it has a wild time. */
const LONELY_DAYS = 30

/** One link that breaks the baseline, with all its repeats. Numbers are those of the detector's builder. */
export interface Break {
  link: number
  actor: number
  relation: number
  target: number
  ends: LinkEnds
  held: boolean
  count: number
  /** Both pass over wild times, unless `undated` says that it has no other. */
  first: number
  last: number
  undated: boolean
  /** The earliest, in time order. */
  records: EvidenceRecord[]
}

export const compareEnds = (a: LinkEnds, b: LinkEnds): number =>
  compareText(a.source, b.source) ||
  compareText(a.relation, b.relation) ||
  compareText(a.target, b.target) ||
  compareText(a.sourceType, b.sourceType) ||
  compareText(a.targetType, b.targetType)

export const compareEvents = (a: PlantEvent, b: PlantEvent): number => a.time - b.time || compareEnds(a, b)

export const inTimeOrder = (a: Break, b: Break): number =>
  Number(a.undated) - Number(b.undated) || a.first - b.first || compareEnds(a.ends, b.ends)

/** The copy that is already kept, if it is the same. */
const kept = (text: string, earlier: string | undefined): string => (text === earlier ? earlier : detached(text))

export class Sightings {
  count = 0
  records: EvidenceRecord[] = []
  #latest = -Infinity
  #secondLatest = -Infinity

  add(event: PlantEvent, file: string): void {
    this.count++
    this.#secondLatest = Math.max(this.#secondLatest, Math.min(this.#latest, event.time))
    this.#latest = Math.max(this.#latest, event.time)
    let place = this.records.length
    while (place > 0 && compareEvents(event, this.records[place - 1]) < 0) place--
    if (place === RECORDS_PER_LINK) return
    const like = this.records[0] as EvidenceRecord | undefined
    // Written out, which takes far less memory than a spread.
    const record: EvidenceRecord = {
      record: event.record,
      time: event.time,
      source: kept(event.source, like?.source),
      sourceType: kept(event.sourceType, like?.sourceType),
      relation: kept(event.relation, like?.relation),
      target: kept(event.target, like?.target),
      targetType: kept(event.targetType, like?.targetType),
      file
    }
    if (event.details) record.details = structuredClone(event.details)
    this.records = this.records.slice(0, RECORDS_PER_LINK - 1).toSpliced(place, 0, record)
  }

  span(calendar: Calendar): Pick<Break, 'first' | 'last' | 'undated'> {
    const times = [...this.records.map(({ time }) => time), this.#secondLatest, this.#latest].filter(Number.isFinite)
    const credible = times.filter((time) => !calendar.isWild(time))
    const used = credible.length ? credible : times
    return { first: Math.min(...used), last: Math.max(...used), undated: !credible.length }
  }
}

/** Notes the days of all events, to tell a wild time from a true one. */
export class Calendar {
  /** NaN for a day with several times. */
  readonly #onlyTimeByDay = new Map<number, number>()

  add(time: number): void {
    const day = Math.floor(time / DAY)
    const only = this.#onlyTimeByDay.get(day)
    if (only === undefined) this.#onlyTimeByDay.set(day, time)
    else if (only !== time && !Number.isNaN(only)) this.#onlyTimeByDay.set(day, NaN)
  }

  isWild(time: number): boolean {
    const day = Math.floor(time / DAY)
    if (this.#onlyTimeByDay.get(day) !== time) return false
    for (let apart = 1; apart <= LONELY_DAYS; apart++) {
      if (this.#onlyTimeByDay.has(day - apart) || this.#onlyTimeByDay.has(day + apart)) return false
    }
    return true
  }
}
