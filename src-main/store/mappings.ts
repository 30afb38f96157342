import type { HeaderMapping } from '#shared/mapping.ts'
import type { Sql } from './sql.ts'

/** The mappings by which the imports were read, the latest first. */
export const rememberedMappings = (db: Sql): HeaderMapping[] =>
  db
    .all<{ mapping: string }>(
      `SELECT receipt -> 'mapping' AS mapping FROM imports_in_force WHERE mapping IS NOT NULL
       GROUP BY mapping ORDER BY max(id) DESC`
    )
    .map(({ mapping }) => JSON.parse(mapping) as HeaderMapping)
