// What all formats of tables share: each opens a table, and a kind of table reads it.
import type { Input } from './input.ts'
import { linkTable, mappedTable, rememberedTable } from './link-table.ts'
import type { Reader, ReadOptions } from './reader.ts'
import { TABLE_KINDS } from './table-kinds.ts'
import type { Table, TableKind } from './table.ts'

export interface OpenTable {
  table: Table
  kind: TableKind
  format: string
}

export interface TableReader extends Reader {
  open(input: Input, options: ReadOptions): Promise<OpenTable>
}

/** A mapping that is given overrules every kind. */
export function kindsFor({ mapping, remembered = [] }: ReadOptions): { kinds: TableKind[]; otherwise: TableKind } {
  if (!mapping) return { kinds: [...TABLE_KINDS, ...remembered.map(rememberedTable)], otherwise: linkTable }
  const kind = mappedTable(mapping)
  return { kinds: [kind], otherwise: kind }
}

export const tableReader = (recognises: Reader['recognises'], open: TableReader['open']): TableReader => ({
  recognises,
  open,
  async read(job) {
    const { table, kind, format } = await open(job.input, job.options)
    const mapping = kind.mapping && { mapping: { ...kind.mapping, header: table.header } }
    return { format: kind.format ?? format, kind: await kind.read(table, job), ...mapping }
  }
})
