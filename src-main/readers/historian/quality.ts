// Quality columns. Makers agree on the words, but not on what 0 means.
import type { Input } from '../input.ts'
import { keyOf, type Table } from '../table.ts'
import { quoted } from '../tally.ts'

export type IsGood = (cell: string) => boolean

export const QUALITY_KEY =
  /^(?:(?:data|opc|value)?quality(?:code|detail|flag)?|qual|status(?:code)?|validity|(?:is)?(?:valid|good)|questionable)$/

const GOOD_WORD = /^(?:good|ok|valid|gut|normal|true|yes)/i
export const isQualityWord = (cell: string): boolean => /^(?:good|bad|uncertain|questionable|doubtful)/i.test(cell)

/** OPC's good codes, with or without WinCC's 128, and a hundred per cent good. */
const isGoodCode = (code: number): boolean => (code >= 128 && code <= 255) || code === 100 || code === 320
export const isQualityCode = (cell: string): boolean =>
  isGoodCode(Number(cell)) || /^(?:0|1|4|8|12|16|20|24|28|32|6[4-9]|[78]\d)$/.test(cell)

const WONDERWARE_INITIAL_VALUE = 133
const zeroIsGood = (code: number): boolean => code === 0 || code === WONDERWARE_INITIAL_VALUE || isGoodCode(code)
const oneIsGood = (code: number): boolean => code === 1 || isGoodCode(code)

async function goodCodesOf(table: Table, column: number, input: Input): Promise<(code: number) => boolean> {
  const keys = table.header.map(keyOf)
  const key = keys[column]
  if (/(?:valid|validity|good)$/.test(key)) return oneIsGood
  if (/qualitydetail$|opcquality$/.test(key) || keys.includes('path')) return isGoodCode
  if (key === 'quality' && (keys.includes('vvalue') || keys.includes('qualitydetail'))) return zeroIsGood
  const seen = new Set<number>()
  for await (const rows of table.rows()) {
    for (const { cells, fault } of rows) {
      const cell = fault ? '' : cells[column].trim()
      const code = cell ? Number(cell) : NaN
      if (isQualityWord(cell) || (isGoodCode(code) && code !== WONDERWARE_INITIAL_VALUE)) return isGoodCode
      if (code === 0 || code === 1) seen.add(code)
    }
  }
  const isWonderware = keys.includes('tagname') && keys.includes('datetime')
  if (isWonderware || !seen.has(1)) return zeroIsGood
  if (!seen.has(0)) return oneIsGood
  throw input.refusal({
    place: `line ${table.headerLine}`,
    cause: `The column ${quoted(table.header[column])} holds 0 and 1, and either may mean a good value.`,
    remedy: 'Rename it to "Valid" if 1 is good, or to "Questionable" if 0 is.'
  })
}

/** An empty cell says nothing against its value. */
export async function qualityOf(table: Table, column: number, input: Input): Promise<IsGood> {
  if (keyOf(table.header[column]).endsWith('questionable')) return (cell) => /^\s*(?:0|false|no|)\s*$/i.test(cell)
  const isGood = await goodCodesOf(table, column, input)
  return (cell) => {
    const text = cell.trim()
    return text === '' || GOOD_WORD.test(text) || isGood(Number(text.replace(',', '.')))
  }
}
