import { counted } from '#shared/format.ts'
import type { Fault } from './input.ts'
import type { Reading } from './reader.ts'
import { RecordNumbers } from './record-numbers.ts'
import { Timeline } from './timeline.ts'

/** Every reason to skip a record, with what to do about it. */
const REMEDIES = {
  truncated: 'Copy or export the file again.',
  'damaged packet': 'Copy or export the capture again.',
  'unsupported link type': 'Capture on an Ethernet interface, such as a mirror port or a tap.',
  'packet without addresses': 'Capture whole packets on an Ethernet interface.',
  'packet without a time': 'Save the capture with its time stamps.',
  'not network traffic': 'Capture on a network interface.',
  'no link': 'Such records tell of nothing done to anything. Export more kinds of event.',
  'damaged record': 'Copy or export the file again.',
  'event id not mapped': 'Export the Sysmon, Security or System log, with events such as process starts and logons.',
  'event fields missing': 'Save the log as .evtx or XML, which keep every field.',
  'too few fields': 'Give each row as many fields as the header, with the same separator.',
  'too many fields': 'Name every column in the header, and put quotes around a value that holds the separator.',
  'stray quote': 'Close each quoted value, and write a quote within one as two.',
  'not JSON': 'Write one whole JSON object a line.',
  'unknown protocol': 'Export each flow with its protocol, as a number.',
  'unknown line': 'Export the log as it was written, one record a line.',
  'unreadable port': 'Export ports as numbers, not as names.',
  'unknown node': 'Export the nodes together with the edges.',
  hyperedge: 'Give each edge one source and one target.',
  'empty name': 'Fill in the source, relation and target of each row.',
  'not UTF-8 text':
    'Give its encoding, such as --encoding windows-1252, or save it as UTF-8 ("CSV UTF-8" in a spreadsheet).',
  'unreadable time': 'Write times like 2026-03-02T14:05:09Z or 2026-03-02 14:05:09.',
  'no tag': 'Fill in the tag of each row.',
  'bookkeeping row': "Such rows tell of the historian itself. Export a period with sensors' values.",
  'unreadable count': 'Write counts as whole numbers.'
}

export type SkipReason = keyof typeof REMEDIES

export interface Skips {
  count: number
  /** Where the reason first applied. */
  place: string
  example?: string
}

/** A user's text within a message: short, and unable to steer a terminal. */
export const quoted = (text: string): string =>
  `"${text.slice(0, 80).replace(/\p{C}/gu, ' ')}${text.length > 80 ? '…' : ''}"`

export const remedyFor = (reason: SkipReason): string => REMEDIES[reason]

/** Counts each record as used or skipped, for the receipt. */
export class Tally {
  records = 0
  used = 0
  assumedZone: string | null = null
  readonly skips = new Map<SkipReason, Skips>()
  readonly #numbers = new RecordNumbers()
  readonly #timeline = new Timeline()
  readonly #offset: number

  /** `offset` corrects the clock, in milliseconds. */
  constructor(offset = 0) {
    this.#offset = offset
  }

  /** Returns the record's number. */
  use(): number {
    this.used++
    return ++this.records
  }

  skip(reason: SkipReason, place: string, example?: string): void {
    this.records++
    const skips = this.skips.get(reason)
    if (skips) skips.count++
    else this.skips.set(reason, { count: 1, place, example })
  }

  /** Notes the time of each used or skipped record, for the period and its gaps. NaN leaves it alone. */
  span(time: number): void {
    this.#timeline.add(time + this.#offset)
  }

  /** A log's own record number, such as EventRecordID. Numbers missing from a series are a gap. */
  numbered(series: string, number: number): void {
    this.#numbers.add(series, number)
  }

  whyNothingIsUsable(): Fault {
    const commonest = [...this.skips].sort(([, a], [, b]) => b.count - a.count).at(0)
    if (!commonest)
      return { cause: 'The file holds no records.', remedy: 'Export it again, for a period that has some.' }
    const [reason, { count, place, example }] = commonest
    const suchAs = example === undefined ? '' : `, such as ${quoted(example)}`
    return {
      place,
      cause: `No record is usable: ${reason} in ${counted(count, 'record')}${suchAs}.`,
      remedy: remedyFor(reason)
    }
  }

  summary(): Omit<Reading, 'format' | 'kind'> {
    const skips = [...this.skips]
    return {
      records: this.records,
      used: this.used,
      skipped: Object.fromEntries(skips.map(([reason, { count }]) => [reason, count])),
      firstSkipped: Object.fromEntries(skips.map(([reason, { place }]) => [reason, place])),
      ...this.#timeline.facts(),
      ...this.#numbers.facts(),
      assumedZone: this.assumedZone,
      ...(this.#offset !== 0 && { clockOffset: this.#offset / 1000 })
    }
  }
}
