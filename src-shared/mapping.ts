// How to read a table whose columns Plumbline does not know.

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

export const mappingOnly = ({ columns, values }: Mapping): Mapping => ({ columns, values })

declare const TextDecoder: new (encoding: string) => unknown

export function isEncoding(name: string): boolean {
  try {
    return Boolean(new TextDecoder(name))
  } catch {
    return false
  }
}

/** What a table cannot tell of itself. */
export interface TableSettings {
  mapping?: Mapping
  /** For tables with just these headers, where no mapping is given. Of two for one header, the first counts. */
  remembered?: HeaderMapping[]
  /** Of text without a byte-order mark. UTF-8 unless given. */
  encoding?: string
  /** Of a workbook. */
  sheet?: string
}
