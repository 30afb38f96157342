// A first mapping for a table, from its names and values. It is shown to the user and never used unasked.
import { DEFAULT_RELATION } from '#shared/events.ts'
import { COLUMN_ROLES, FIXED_ROLES, roleName, type ColumnRole, type Mapping } from '#shared/mapping.ts'
import { addressScope } from '../network/addresses.ts'
import { keyOf } from './table.ts'
import { isClock, isTime } from './time-spelling.ts'

const FROM = '(?:source|src|from|client|orig|origin|sender|parent|subject|quell|local)'
const TO = '(?:target|destination|dest|dst|to|server|resp|receiver|child|object|ziel|remote)'
const NAME = 'e?(?:ip|ipaddress|addr|address|adresse|host|hostname|name|h|node|id|image|process)?'

/** For each role, patterns of a column's key, the likeliest first. */
const NAMES: [ColumnRole, ...string[]][] = [
  ['sourceType', `^${FROM}(?:type|kind)$`],
  ['targetType', `^${TO}(?:type|kind)$`],
  ['port', `${TO}(?:port|p)$`, '^(?:dport|dpt|port)$'],
  ['source', `^(?:id)?${FROM}${NAME}$`, '^(?:user|username|account|operator|actor|who|benutzer)$'],
  ['target', `^(?:id)?${TO}${NAME}$`, '^(?:host|hostname|computer|device|station|asset|resource|file|path|door)$'],
  ['relation', '^(?:relation|relationship|action|operation|verb|activity|aktion)$', '^(?:event|eventtype|type)$']
]

const TYPES: [type: string, key: RegExp][] = [
  ['user', /user|account|operator|benutzer/],
  ['host', /host|computer|station/],
  ['process', /process|image/],
  ['file', /file|path/]
]

export function suggestMapping(header: string[], rows: string[][]): Mapping {
  const keys = header.map(keyOf)
  const found = new Map<ColumnRole, number>()
  const mostly = (column: number, test: (cell: string) => boolean): boolean => {
    const cells = rows.map((cells) => cells[column].trim()).filter(Boolean)
    return cells.filter(test).length > cells.length / 2
  }
  const give = (role: ColumnRole, test: (column: number) => boolean): void => {
    if (found.has(role)) return
    const taken = new Set(found.values())
    const column = keys.findIndex((_, column) => header[column] && !taken.has(column) && test(column))
    if (column >= 0) found.set(role, column)
  }
  const holdsAddresses = (column: number): boolean => mostly(column, (cell) => addressScope(cell) !== null)

  give('time', (column) => mostly(column, (cell) => isTime(cell) && cell.includes(':')))
  if (!found.has('time')) give('time', (column) => mostly(column, isClock))
  give(found.has('time') && mostly(found.get('time')!, isClock) ? 'date' : 'time', (column) => mostly(column, isTime))
  give('time', (column) => /time|date/.test(keys[column]))
  for (const [role, ...patterns] of NAMES)
    for (const pattern of patterns) give(role, (column) => new RegExp(pattern).test(keys[column]))
  if (!found.has('time')) give('count', (column) => keys[column] === 'count')
  for (const role of ['source', 'target'] as const) give(role, holdsAddresses)
  for (const role of ['source', 'target'] as const)
    give(role, (column) => mostly(column, (cell) => /\p{L}/u.test(cell)))

  const values: Mapping['values'] = {}
  for (const role of ['source', 'target'] as const) {
    const column = found.get(role)
    if (column === undefined || found.has(`${role}Type`)) continue
    const type = holdsAddresses(column) ? 'host' : TYPES.find(([, key]) => key.test(keys[column]))?.[0]
    if (type) values[`${role}Type`] = type
  }
  if (found.has('port') && !found.has('targetType')) values.targetType = 'socket'
  if (!found.has('relation')) values.relation = found.has('port') ? 'connect' : DEFAULT_RELATION
  return {
    columns: Object.fromEntries(COLUMN_ROLES.map((role) => [role, header[found.get(role) ?? -1] ?? ''])),
    values
  }
}

/** As options that are safe to paste into a shell: a name is matched by its letters and digits alone. */
export function asOptions({ columns, values }: Mapping): string {
  const word = (name: string): string => name.slice(0, 80).replace(/[^\p{L}\p{N}.-]+/gu, '_')
  return [
    ...COLUMN_ROLES.flatMap((role) => (columns[role] ? `--map ${roleName(role)}=${word(columns[role])}` : [])),
    ...FIXED_ROLES.flatMap((role) => (values[role] ? `--fill ${roleName(role)}=${values[role]}` : []))
  ].join(' ')
}
