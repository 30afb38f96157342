// Whether a table holds signals, and what each of its columns is for. It goes by the first rows.
import type { ReadOptions } from '../reader.ts'
import { linkTable } from '../link-table.ts'
import { kindsFor } from '../table-reader.ts'
import { keyOf } from '../table.ts'
import { bodyOf, filledIn, mostly, type Axis, type Body, type Line } from './body.ts'
import { distinct, headingOf, type Heading } from './names.ts'
import { isAddress, isValue } from './numbers.ts'
import { isQualityCode, isQualityWord, QUALITY_KEY } from './quality.ts'

export interface ValueColumn {
  column: number
  name: string
  unit: string
  /** The columns that can mark its value as bad. */
  qualities: number[]
  /** It has no name, or begins with words, and so is a signal only if a number turns up. */
  isDoubtful: boolean
}

export interface Block extends Axis {
  values: ValueColumn[]
}

export interface Layout extends Pick<Body, 'headerLine' | 'rows'> {
  /** As wide as a row. */
  header: string[]
  blocks: Block[]
  /** In a long table, the columns that together name a row's signal. A wide one has none. */
  tags: number[]
  /** In a long table, or -1. */
  unit: number
}

const END = '(?:ip|addr|address|ipaddress|ipaddr|host|hostname|name|id|node|port|mac)?$'
const SOURCE = new RegExp(`^(?:source|src|from|client|orig|idorigh|sender|user)${END}`)
const TARGET = new RegExp(`^(?:target|dst|dest|destination|to|server|resp|idresph|receiver|host)${END}`)
const DEED = /^(?:user(?:name|id)?|operator|client|action|relation|event(?:id|type)?)$/
/** In order of preference. */
const TAG_KEYS = [
  /^(?:pi)?(?:tag|var|point|item)(?:name|path)?$|^(?:full)?path$/,
  /^(?:signal|sensor|variable|parameter|attribute|metric|channel|measurement)(?:name)?$/,
  /^name$|^(?:tag|point|signal|sensor|item)(?:id|index)$/
]
const OWNER = /^(?:site|plant|area|station|host|device|asset|element|equipment|machine)(?:name|id)?$/
const VALUE = /^(?:var|tag|float|real|num|numeric)?(?:value|val)$|^(?:reading|wert)$/
/** Labels must never be learned from, and a row's number measures nothing. */
const NO_SIGNAL =
  /^(?:labels?|causes|anomaly|changepoint|attack|attflag|normalattack|class|comments?|notes?|index|id|row|no|unnamed0)$/

function holdsEvents({ above }: Body, options: ReadOptions): boolean {
  const kinds = kindsFor(options).kinds.filter((kind) => kind !== linkTable)
  return above.some((cells) => {
    const keys = cells.map(keyOf)
    const hasEnds = keys.some((key) => SOURCE.test(key)) && keys.some((key) => TARGET.test(key))
    return hasEnds || kinds.some((kind) => kind.fit(keys) > 0)
  })
}

const holdsWords = (rows: string[][], column: number): boolean =>
  mostly(filledIn(rows, column), (cell) => !isValue(cell))

type Columns = Pick<Layout, 'blocks' | 'tags' | 'unit'>

function longColumns({ rows, axes }: Body, header: string[], isHeaded: boolean): Columns | undefined {
  const keys = header.map(keyOf)
  const free = [...keys.keys()].filter((column) => !axes.some(({ time, date }) => column === time || column === date))
  const named = (pattern: RegExp): number[] => free.filter((column) => pattern.test(keys[column]))
  let [tag, value] = [TAG_KEYS.flatMap(named).at(0), named(VALUE).at(0)]
  let qualities = named(QUALITY_KEY)
  if (!isHeaded) {
    qualities = free.filter((column) => mostly(filledIn(rows, column), isQualityWord))
    const rest = free.filter((column) => !qualities.includes(column))
    if (rest.length === 2 && holdsWords(rows, rest[0])) [tag, value] = rest
  }
  if (tag === undefined || value === undefined || named(DEED).length > 0) return undefined
  if (!filledIn(rows, value).some(isValue)) return undefined
  const values = [{ column: value, name: '', unit: '', qualities, isDoubtful: true }]
  return {
    blocks: [{ ...axes[0], values }],
    tags: [...named(OWNER), tag],
    unit: named(/^(?:eng)?units?$|^uom$/).at(0) ?? -1
  }
}

/** The values that a column judges, if it is one of qualities. "Pump status" and "Water quality" are signals. */
function judgedBy(name: string, cells: string[], before: ValueColumn[]): ValueColumn[] | undefined {
  const key = keyOf(name)
  const stem = key.replace(/(?:data|opc)?(?:quality(?:code)?|qual|validity|status|q)$/, '')
  const own = before.findLast((value) => stem !== key && keyOf(value.name).replace(/value$/, '') === stem)
  const isNamed = (own !== undefined || QUALITY_KEY.test(key)) && !/(?:status|q)$/.test(key)
  const isWorded = mostly(cells, isQualityWord) && (stem !== key || cells.some((cell) => /^good/i.test(cell)))
  if (!isWorded && !(isNamed && cells.every((cell) => isQualityCode(cell) || /^[a-z]/i.test(cell)))) return undefined
  if (own) return [own]
  const unjudged = before.slice(before.findLastIndex(({ qualities }) => qualities.length > 0) + 1)
  return QUALITY_KEY.test(key) && unjudged.length > 0 ? unjudged : before.slice(-1)
}

function wideColumns({ rows, axes }: Body, header: string[], { names, units }: Heading): Columns | undefined {
  const blocks: Block[] = axes.map((axis) => ({ ...axis, values: [] }))
  let worded = 0
  for (const column of header.keys()) {
    const name = names.at(column) ?? ''
    const isAxis = axes.some(({ time, date }) => column === time || column === date)
    if (isAxis || NO_SIGNAL.test(keyOf(name)) || (!keyOf(name) && column < axes[0].time)) continue
    const { values } = blocks.findLast(({ time }) => time < column) ?? blocks[0]
    const cells = filledIn(rows, column)
    if (mostly(cells, isAddress)) return undefined
    const judged = judgedBy(name, cells, values)
    for (const value of judged ?? []) value.qualities.push(column)
    if (judged) continue
    const isWorded = holdsWords(rows, column) && !cells.some((cell) => /^[-\d.,]+$/.test(cell))
    if (isWorded && DEED.test(keyOf(name)) && header.length < 10) return undefined
    worded += Number(isWorded)
    const unit = units.at(column) ?? ''
    values.push({ column, name: name || `column ${column + 1}`, unit, qualities: [], isDoubtful: isWorded || !name })
  }
  const values = blocks.flatMap((block) => block.values)
  const measured = values.filter(({ column }) => filledIn(rows, column).length > 0).length - worded
  // An event has two ends, so two columns of names need many numbers beside them to be notes on a process.
  if (measured < (worded > 1 ? 4 * worded : 1)) return undefined
  for (const [at, name] of distinct(values.map((value) => value.name)).entries()) values[at].name = name
  return { blocks: blocks.filter((block) => block.values.length > 0), tags: [], unit: -1 }
}

/** In text, a row with more cells than its header is damaged, as by an unquoted decimal comma. */
function widthOf({ rows }: Body, header: string[] | undefined, isText: boolean): number {
  const reach = (cells: string[]): number => cells.findLastIndex(Boolean) + 1
  const usual = rows.map((cells) => cells.length).sort((a, b) => a - b)[rows.length >> 1]
  const filled = Math.max(...rows.map(reach))
  return Math.max(reach(header ?? []), isText ? Math.min(filled, header?.length ?? usual) : filled)
}

/** `lines` are the first that are not blank. Undefined for a table of anything but signals. */
export function layoutOf(lines: Line[], options: ReadOptions, isText: boolean): Layout | undefined {
  const body = options.mapping ? undefined : bodyOf(lines)
  if (!body || holdsEvents(body, options)) return undefined
  const heading = headingOf(body)
  const written = heading.header
  const header = Array.from(
    { length: widthOf(body, written, isText) },
    (_, at) => written?.at(at) ?? `column ${at + 1}`
  )
  const columns = longColumns(body, header, written !== undefined) ?? wideColumns(body, header, heading)
  return columns && { ...columns, header, headerLine: body.headerLine, rows: body.rows }
}
