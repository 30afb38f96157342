// Each column's name and unit, from however many rows stand above the samples.
import { keyOf, unguardedNameIn } from '../table.ts'
import { mostly, TIME_KEY, type Body } from './body.ts'
import { isNumber } from './numbers.ts'

const UNIT =
  /^[[(].*[\])]$|^(?:-|%.*|[°º\uFFFD].?|deg ?\w?|[mkMµ]?(?:[VAWCFKgJlLmst]|Wh|VA|VAr|var|Pa|Hz|bar|Nm)|bar[ag]|psi[ag]?|rpm|ppm|gpm|mph|pH|ft|cm|\S{1,4}\/\S{1,4}|m[23²³])$/
const UNIT_LABEL = /^(?:eng(?:ineering)?)?units?$|^uom$|^einheit$/
const TAG_LABEL = /^(?:pi)?(?:tag|point|signal)(?:name)?s?$|^name$/
/** A heading that leaves the naming to a row above it. */
const GENERIC = /^(?:values?|val|wert|pv|average|avg|numberofvalues|\d+)?$/

export interface Heading {
  /** The row that heads the table, as written. Undefined if there is none. */
  header: string[] | undefined
  names: string[]
  units: string[]
}

/** Makes repeated names differ, the first keeping its own. */
export function distinct(names: string[]): string[] {
  const taken = new Set(names)
  const counts = new Map<string, number>()
  return names.map((name) => {
    let count = counts.get(name) ?? 0
    do count++
    while (count > 1 && taken.has(`${name} (${count})`))
    counts.set(name, count)
    return count === 1 ? name : `${name} (${count})`
  })
}

export function headingOf({ above, rows, axes }: Body): Heading {
  const width = Math.max(...[...above, ...rows].map((cells) => cells.length))
  const timeColumns = new Set(axes.flatMap(({ time, date }) => [time, date]))
  const used = [...Array(width).keys()].filter((at) => !timeColumns.has(at) && rows.some((cells) => cells[at]))
  const textsOf = (cells: string[]): string[] => used.map((column) => cells.at(column) ?? '').filter(Boolean)
  const labelOf = (cells: string[]): string => keyOf(cells.at(axes[0].time) ?? '')
  const isFull = (cells: string[]): boolean => textsOf(cells).length >= Math.max(1, used.length / 2)
  const holdsUnits = (cells: string[]): boolean =>
    UNIT_LABEL.test(labelOf(cells)) || mostly(textsOf(cells), (cell) => UNIT.test(cell))
  const varietyOf = (cells: string[]): number => new Set(textsOf(cells).filter((cell) => !isNumber(cell))).size

  const full = above.filter(isFull)
  const labelled = above.findLast((cells) => TIME_KEY.test(labelOf(cells)) && textsOf(cells).length > 0)
  const worded = full.filter((cells) => !holdsUnits(cells))
  const fullest = (worded.length > 0 ? worded : full).toSorted((a, b) => varietyOf(a) - varietyOf(b)).at(-1)
  // The time's name may stand in the row of units, below the tags.
  const before = labelled && above[above.indexOf(labelled) - 1]
  const isUnderTags = labelled && before && worded.includes(before) && !labelOf(before) && holdsUnits(labelled)
  const header = isUnderTags ? before : (labelled ?? fullest)
  if (!header) return { header, names: [], units: [] }
  const at = above.indexOf(header)
  const tags = full.find((cells) => cells !== header && labelled && TAG_LABEL.test(labelOf(cells))) ?? header
  const units = above.find(
    (cells, row) => cells !== header && (UNIT_LABEL.test(labelOf(cells)) || (row > at && holdsUnits(cells)))
  )

  const own = Array.from({ length: width }, (_, column) =>
    column < tags.length ? unguardedNameIn(tags, column).normalize() : ''
  )
  const counts = Map.groupBy(own, (name) => name)
  const others = above.filter((cells, row) => cells !== tags && cells !== units && Math.abs(row - at) <= 2)
  const groups = others.filter((cells) => textsOf(cells).length > 0 || (axes.length > 1 && cells[axes[1].time]))
  // A group's name stands once, over its first column.
  const spread = groups.map((cells) => {
    let last = ''
    return own.map((_, column) => (last = cells.at(column) || last))
  })
  const names = own.map((name, column) => {
    const isGeneric = GENERIC.test(keyOf(name))
    if (!name || (!isGeneric && counts.get(name)!.length === 1)) return name.replace(/ ValueY$/, '')
    const group = spread.map((cells) => cells[column]).filter((cell) => cell && !isNumber(cell))
    return [...group, ...(isGeneric && group.length > 0 ? [] : [name])].join(' ')
  })
  return { header, names, units: (units ?? []).map((unit) => unit.replace(/^[[(](.*)[\])]$|^-$/, '$1')) }
}
