// A link table's origin, confidence and held columns. A value is never guessed: a held link must not pass as observed.
import { ORIGINS, type Standing } from '#shared/network.ts'
import type { Input } from './input.ts'
import { keyOf, nameIn, unguardedNameIn, type Row } from './table.ts'
import { quoted } from './tally.ts'

export type StandingReader = (row: Row) => Standing | undefined

function shareOf(text: string): number {
  const [, number, percent] = /^(\d*[.,]?\d+(?:e-\d+)?)\s*(%?)$/i.exec(text) ?? []
  return Number(number?.replace(',', '.')) / (percent ? 100 : 1)
}

export function standingReader(header: string[], input: Pick<Input, 'refusal'>): StandingReader {
  const keys = header.map(keyOf)
  const columns = ['origin', 'confidence', 'held'].map((key) => keys.indexOf(key))
  const notes = ['from', 'reason'].map((key) => keys.indexOf(key))
  if (columns.every((column) => column < 0)) return () => undefined

  return ({ cells, line }) => {
    const refusal = (cause: string, remedy: string): Error => input.refusal({ place: `line ${line}`, cause, remedy })
    const [originText, confidenceText, heldText] = columns.map((column) => nameIn(cells, column).toLowerCase())
    const held = /^(?:1(?:[.,]0+)?|true|yes)$/.test(heldText)
    if (!held && !/^(?:0(?:[.,]0+)?|false|no|)$/.test(heldText))
      throw refusal(`The column "held" has ${quoted(heldText)}.`, 'Write 1 for a held link and 0 for any other.')
    const origin = ORIGINS.find((known) => known === (originText || (held ? 'transferred' : 'observed')))
    if (!origin)
      throw refusal(
        `The origin ${quoted(originText)} is unknown.`,
        `Write one of ${ORIGINS.join(', ')}, or rename the column.`
      )
    if (held && origin !== 'transferred')
      throw refusal(
        `The link is both held and ${origin}.`,
        'Only a transferred link can be held. Correct one of the two.'
      )
    const confidence = confidenceText ? shareOf(confidenceText) : 1
    if (!(confidence <= 1))
      throw refusal(
        `The confidence ${quoted(confidenceText)} is not a share.`,
        'Write it like 0.85 or 85%, or rename the column.'
      )
    const [from, reason] = notes.map((column) => (origin === 'observed' ? '' : unguardedNameIn(cells, column)))
    return { origin, confidence, held, from, reason }
  }
}
