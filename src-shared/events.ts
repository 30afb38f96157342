// What readers give: events, links without a time, and the receipt. Times are milliseconds since 1970, UTC.
import type { HeaderMapping } from './mapping.ts'
import type { Problem } from './errors.ts'

/** One directed, typed relation between two entities. */
export interface LinkEnds {
  source: string
  sourceType: string
  relation: string
  target: string
  targetType: string
}

export const endsOnly = ({ source, sourceType, relation, target, targetType }: LinkEnds): LinkEnds => ({
  source,
  sourceType,
  relation,
  target,
  targetType
})

/** What a record says beyond its link. It is evidence, and lets one host's process tree be followed. */
export interface Details {
  /** The computer on which it happened. */
  host?: string
  user?: string
  /** The process ids, or Sysmon's process GUIDs, of the source and the target. */
  sourceProcess?: string
  targetProcess?: string
  commandLine?: string
  /** What the source sent. */
  bytes?: number
  /** False for the later packets of a connection, so that connections can be counted. */
  isOpening?: boolean
  /** The record's own word for it, such as `Sysmon 10, access 0x1010` or `Modbus function 5`. */
  note?: string
}

/** Names are as logged. They are made stable when they enter a network. */
export interface PlantEvent extends LinkEnds {
  /** The record that gave this event, numbered from 1 within its file. */
  record: number
  time: number
  details?: Details
}

/** Stands for all events of a file with the same names, so that whoever numbers links need do so only once. */
export interface Repeat {
  numberedBy: object | null
  link: number
}

/** The type of an entity whose table names none. */
export const DEFAULT_TYPE = 'entity'

/** The relation of a link whose table names none. */
export const DEFAULT_RELATION = 'link'

/** From `from` up to but not including `until`. */
export interface Period {
  from: number
  until: number
}

/** Record numbers that a log skips, `from` and `to` included. */
export interface NumberGap {
  series: string
  from: number
  to: number
}

export interface Receipt {
  format: string
  kind: 'events' | 'signals' | 'network'
  records: number
  used: number
  /** Reason to count. A cut-off end is `truncated`. `used` plus all of these is `records`. */
  skipped: Record<string, number>
  /** For each reason, where it first applied, such as `line 17`. */
  firstSkipped: Record<string, string>
  /** ISO, UTC. Both span skipped records too. */
  first: string | null
  last: string | null
  /** The zone in which times without one were read, or null if there were none. */
  assumedZone: string | null
  /** By which a table of unknown columns was read. */
  mapping?: HeaderMapping
  /** The seconds that were added to every time. Like all that may be absent here, it is if there is nothing to tell. */
  clockOffset?: number
  /** Silences far longer than the file's own rhythm. */
  gaps?: { count: number; longest: { from: string; until: string }[] }
  numberGaps?: { count: number; missing: number; longest: NumberGap[] }
  /** Records whose times lie far from the rest. They are used all the same. */
  outlying?: { records: number; example: string }
  entities: number
  links: number
  signals: number
  /** For a folder or an archive: each file's own receipt, and the files that gave nothing. */
  files?: (Receipt & { file: string })[]
  refused?: Problem[]
}
