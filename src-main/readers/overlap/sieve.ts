// Stands between a reader and its sink: it notes where the events lie, and holds back those known to be duplicates.
import type { LinkEnds, PlantEvent, Repeat } from '#shared/events.ts'
import { detached } from '../../network/link-numbering.ts'
import type { LinkDetails, Reading, Sink } from '../reader.ts'
import { Timeline } from '../timeline.ts'
import { isDuplicate, type Duplicates } from './duplicates.ts'
import { extentOf, type Extent } from './extent.ts'
import type { Fingerprints } from './fingerprints.ts'

const MOST_HOSTS = 200
/** A format that names its host does so from the start. Others are then spared the work of details. */
const EVENTS_TO_NAME_A_HOST = 1000

export class Sieve implements Sink {
  wantsDetails = true
  /** Duplicates too. */
  events = 0
  /** Samples with one time count once wherever they are joined, so signals pass as they are. */
  readonly signals: Sink['signals']
  readonly #sink: Sink
  readonly #prints: Fingerprints | undefined
  readonly #duplicates: Duplicates | undefined
  readonly #timeline = new Timeline()
  readonly #hosts = new Set<string>()
  #host: string | undefined
  #record = 0
  #isRecordDuplicate = false
  #duplicateRecords = 0

  constructor(sink: Sink, { prints, duplicates }: { prints?: Fingerprints; duplicates?: Duplicates }) {
    this.#sink = sink
    this.signals = sink.signals?.bind(sink)
    this.#prints = prints
    this.#duplicates = duplicates
  }

  event(event: PlantEvent, repeat?: Repeat): void {
    const host = event.details?.host ?? ''
    this.#prints?.add(event, event.time, host)
    if (this.#passes(event.record, event.time, host)) this.#sink.event(event, repeat)
  }

  link(ends: LinkEnds, details: LinkDetails): void {
    this.#prints?.add(ends, 0, JSON.stringify([details.count, details.standing]))
    if (this.#passes(details.record, 0, '')) this.#sink.link(ends, details)
  }

  extent(): Extent {
    const isKnown = this.wantsDetails || this.#hosts.size === 1
    return extentOf(this.#timeline, isKnown && this.#hosts.size <= MOST_HOSTS ? [...this.#hosts] : null)
  }

  /** A record is a duplicate if all its events are. */
  corrected(reading: Reading): Reading {
    const duplicate = this.#duplicateRecords
    return duplicate
      ? { ...reading, used: reading.used - duplicate, skipped: { ...reading.skipped, duplicate } }
      : reading
  }

  #passes(record: number, time: number, host: string): boolean {
    this.#timeline.add(time)
    if (host !== this.#host) {
      this.#host = host
      if (this.#hosts.size <= MOST_HOSTS && !this.#hosts.has(host)) this.#hosts.add(detached(host))
    }
    const place = this.events++
    if (place === EVENTS_TO_NAME_A_HOST && !host && this.#hosts.size === 1)
      this.wantsDetails = Boolean(this.#sink.wantsDetails) || this.#prints !== undefined
    if (!this.#duplicates) return true

    const isRepeat = isDuplicate(this.#duplicates, place)
    if (record !== this.#record) {
      this.#record = record
      this.#isRecordDuplicate = isRepeat
      if (isRepeat) this.#duplicateRecords++
    } else if (this.#isRecordDuplicate && !isRepeat) {
      this.#isRecordDuplicate = false
      this.#duplicateRecords--
    }
    return !isRepeat
  }
}
