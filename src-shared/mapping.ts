// How to read a table whose columns Plumbline does not know.
import type { LinkEnds } from './events.ts'

export const COLUMN_ROLES = [
  'time',
  'date',
  'source',
  'sourceType',
  'relation',
  'target',
  'targetType',
  'port',
  'count'
] as const
export const FIXED_ROLES = ['sourceType', 'relation', 'targetType'] as const

export type ColumnRole = (typeof COLUMN_ROLES)[number]
export type FixedRole = (typeof FIXED_ROLES)[number]

/** As the command line and an event table's header spell it. */
export const roleName = (role: ColumnRole): string => role.replace('Type', '_type')

export interface Mapping {
  /** Names from the header. An empty one means no column; a role left out goes by its usual name. */
  columns: Partial<Record<ColumnRole, string>>
  /** For a role that has no column, or an empty cell. */
  values: Partial<Record<FixedRole, string>>
}

/** A mapping with the header for which it was made. */
export interface HeaderMapping extends Mapping {
  header: string[]
}

/** What a table cannot tell of itself. */
export interface TableSettings {
  mapping?: Mapping
  /** Of text without a byte-order mark. UTF-8 unless given. */
  encoding?: string
  /** Of a workbook. */
  sheet?: string
}

export interface TablePreview {
  sheets: string[]
  header: string[]
  /** The first rows, as they stand in the file. */
  rows: string[][]
  /** The one that was given, or else a suggestion. */
  mapping: Mapping
  /** What the first rows give. A link table's have no time. */
  links: (LinkEnds & { time: number | null })[]
  skipped: Record<string, number>
  /** Whether the dates can be read with the day or the month first. */
  asksDateOrder: boolean
  /** Why the table cannot be read so. */
  problem: { cause: string; remedy: string } | null
}
