import type { Problem } from './errors.ts'
import type { LinkEnds } from './events.ts'
import type { Mapping } from './mapping.ts'

export interface TablePreview {
  sheets: string[]
  header: string[]
  /** The first rows, as they stand in the file. */
  rows: string[][]
  /** The one that was given or remembered, or else a suggestion. Null for a table that needs none. */
  mapping: Mapping | null
  timeZone: string
  /** What the first rows give. A link table's have no time. */
  links: (LinkEnds & { time: number | null })[]
  skipped: Record<string, number>
  /** Whether the dates can be read with the day or the month first. */
  asksDateOrder: boolean
  /** Why the table cannot be read so. */
  problem: Problem | null
}
