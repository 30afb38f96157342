import { linkTable } from './link-table.ts'
import { argusTable, nfdumpTable } from './logs/flow-tables.ts'
import type { TableKind } from './table.ts'

/** The kind that fits a header best reads the table; of equals, the earlier. */
export const TABLE_KINDS: TableKind[] = [linkTable, nfdumpTable, argusTable]
