// The one interface behind which every format is read.
import type { LinkEnds, PlantEvent, Receipt, Repeat } from '#shared/events.ts'
import type { TableSettings } from '#shared/mapping.ts'
import type { Standing } from '#shared/network.ts'
import type { Trace } from '#shared/signals.ts'
import type { Input } from './input.ts'
import type { Tally } from './tally.ts'

/** Takes what a file holds, in file order. */
export interface Sink {
  /** Without it, a reader may save itself the work of filling in `details`. */
  readonly wantsDetails?: boolean
  event(event: PlantEvent, repeat?: Repeat): void
  /** A link from a file without times. */
  link(link: LinkEnds, details: LinkDetails): void
  /** All of a file's signals, once it is read. A sink without this cannot take them, and the reader refuses the file. */
  signals?(traces: Trace[]): void
}

/** What a link table may say of a link beyond its ends, as Plumbline's own export does. */
export interface LinkDetails {
  record: number
  count?: number
  /** Absent where the table does not say. */
  standing?: Standing
}

export type DateOrder = 'dmy' | 'mdy'

export interface ReadOptions extends TableSettings {
  /** For times that carry no zone. */
  timeZone: string
  /** For dates such as 01/02/2026. Without it, the file itself must settle the order. */
  dateOrder?: DateOrder
  /** The year in which a log begins whose times have none, as in syslog. */
  year?: number
  /** Seconds to add to every time, for a clock that is wrong. */
  clockOffset?: number
  /** How much of the file to read, if it may have grown since it was found. */
  bytes?: number
  /** The archive that the file came from ends within it. */
  isCutOff?: boolean
  /** The name to use in messages, where the file is a kept copy. */
  shownAs?: string
  /** The share of the file's bytes read so far. */
  onProgress?: (fraction: number) => void
}

/** The part of a receipt that is known without learning a network. */
export type Reading = Omit<Receipt, 'entities' | 'links' | 'signals'>

/** One file being read: what it holds goes to the sink, and every record is counted in the tally. */
export interface ReadJob {
  input: Input
  sink: Sink
  tally: Tally
  options: ReadOptions
}

export interface Reader {
  /** Goes by the file's first bytes, once unpacked, and never by its name. */
  recognises(head: Buffer): boolean
  read(job: ReadJob): Promise<Pick<Reading, 'format' | 'kind' | 'mapping'>>
}
