// An asset list: which of a source's hosts and people is which of this site's.
import { formatCount } from '#shared/format.ts'
import type { MatchRule } from '#shared/transfer.ts'
import { findHeader } from './csv-header.ts'
import { tableOf } from './csv-table.ts'
import { Input } from './input.ts'
import { isUndecoded, keyOf, unguardedNameIn } from './table.ts'
import { quoted, remedyFor } from './tally.ts'

const MOST_ROWS = 200_000

const THING = '(?:host|asset|device|entity|user|plant|site)?(?:name|ip|address|ipaddress)?'
const side = (words: string): RegExp =>
  new RegExp(`^(?:(?:${words})s?${THING}|${THING}(?:at|in)?(?:the)?(?:${words}))$`)

const COLUMNS = {
  theirs: side('source|src|vendor|reference|ref|their|old|original|template|from'),
  ours: side('target|site|thissite|local|our|plant|customer|new|here|to'),
  type: /^(?:entity|asset|device)?(?:type|kind)$/,
  verdict: /^(?:verdict|decision)$/,
  network: /^sourcenetwork$/
}
type Column = keyof typeof COLUMNS

export interface AssetRow extends Record<Exclude<Column, 'verdict'>, string> {
  verdict: MatchRule['verdict']
  line: number
}

const sidesIn = (keys: string[]): number =>
  [COLUMNS.theirs, COLUMNS.ours].filter((column) => keys.some((key) => column.test(key))).length

const ASSET_LIST = {
  kinds: [{ fit: (keys: string[]): number => (sidesIn(keys) === 2 ? 2 : 0) }],
  columns: `"source" (the vendor's name) and "target" (this site's name)`,
  example: 'source,target,type'
}

/** `incomplete` counts the rows that name only one side without saying that they are unmatched. */
export async function readAssetList(path: string): Promise<{ rows: AssetRow[]; incomplete: number }> {
  const input = await Input.open(path, { timeZone: 'UTC' })
  const refusal = (line: number, cause: string, remedy: string): Error =>
    input.refusal({ place: `line ${line}`, cause, remedy })
  const table = tableOf(input, await findHeader(input, ASSET_LIST))
  const columns = Object.values(COLUMNS).map((pattern) => {
    const names = table.header.filter((name) => pattern.test(keyOf(name)))
    if (names.length > 1)
      throw refusal(
        table.headerLine,
        `The columns ${names.map(quoted).join(' and ')} could mean the same.`,
        'Keep the one that holds what the logs say, and rename the rest.'
      )
    return table.header.indexOf(names[0])
  })

  const rows: AssetRow[] = []
  let incomplete = 0
  for await (const batch of table.rows()) {
    for (const { cells, line, fault } of batch) {
      // People leave off the empty cells at a row's end.
      if (fault && fault !== 'too few fields')
        throw refusal(line, `The row cannot be read: ${fault}.`, remedyFor(fault))
      const [theirs, ours, type, said, network] = columns.map((column) =>
        column < cells.length ? unguardedNameIn(cells, column) : ''
      )
      if (isUndecoded(theirs + ours)) throw refusal(line, 'A name is not UTF-8 text.', remedyFor('not UTF-8 text'))
      if (/\p{Cc}/u.test(theirs + ours))
        throw refusal(line, 'A name holds a line break, a tab or another control character.', 'Type the name again.')
      if (!/^(?:confirm(?:ed)?|proposed|unmatched|reject(?:ed)?|)$/i.test(said))
        throw refusal(line, `The verdict ${quoted(said)} is unknown.`, 'Write confirmed or rejected.')
      if (!theirs || !ours) incomplete += Number(!/^unmatched$/i.test(said))
      else if (
        rows.push({ theirs, ours, type, network, line, verdict: /^reject/i.test(said) ? 'rejected' : 'confirmed' }) >
        MOST_ROWS
      )
        throw refusal(line, `The list has more than the limit of ${formatCount(MOST_ROWS)} rows.`, 'Split it.')
    }
  }
  if (!rows.length)
    throw refusal(
      table.headerLine,
      'No row below the header has both names.',
      "Give the source's name and this site's in each row."
    )
  return { rows, incomplete }
}
