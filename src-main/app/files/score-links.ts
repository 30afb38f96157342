import { isDeepStrictEqual } from 'node:util'
import type { BackendChoice, Computed } from '#shared/backends.ts'
import { InputError } from '#shared/errors.ts'
import type { LinkEnds } from '#shared/events.ts'
import { formatCount } from '#shared/format.ts'
import type { SliceSettings } from '#shared/slice.ts'
import { csvChunks, type Cell } from '../../exchange/csv.ts'
import { PairResolver } from '../../network/pair-resolver.ts'
import { readPairTable } from '../../readers/pair-table.ts'
import { keyOf } from '../../readers/table.ts'
import { stretch } from '../progress.ts'
import { withoutSignals } from '../../signals/as-network.ts'
import { compute } from '../slice/backends.ts'
import { openInput } from './open.ts'
import { networkFrom, type ReadContext } from './read.ts'
import { checkOutputs, writeOutput } from './write.ts'

const MOST_EXPLAINED = 50_000
/** Enough to tell any two single-precision scores apart. */
const SCORE_DIGITS = 9

export interface ScoreFiles {
  pairs: string
  network: string
  out: string
  explain?: string
  settings: SliceSettings
  backend: BackendChoice
}

export interface Scoring extends Computed {
  pairs: number
  /** Pairs with an entity or a relation that the network lacks. */
  strangers: number
  auc: number | null
  usedCarriedModel: boolean
}

/** A column of scores from an earlier run stays, under another name. */
function withScore(header: string[]): string[] {
  let earlier = 'earlier_score'
  for (let run = 2; header.includes(earlier); run++) earlier = `earlier_score_${run}`
  return [...header.map((name) => (keyOf(name) === 'score' ? earlier : name)), 'score']
}

export async function scoreFiles(files: ScoreFiles, context: ReadContext): Promise<Scoring> {
  const { out, explain, settings } = files
  const inputs = [await openInput(files.pairs), await openInput(files.network)]
  await checkOutputs(explain === undefined ? [out] : [out, explain], inputs)
  const { header, rows } = await readPairTable(files.pairs)
  if (explain !== undefined && rows.length > MOST_EXPLAINED)
    throw new InputError({
      file: files.pairs,
      cause: `It has more than the limit of ${formatCount(MOST_EXPLAINED)} pairs to explain.`,
      remedy: 'Leave out --explain, or ask about fewer pairs: their scores stay the same.'
    })
  const { network: whole, model: carried } = await networkFrom(inputs[1], {
    ...context,
    onProgress: stretch(context.onProgress, 0, 0.05)
  })
  const network = withoutSignals(whole)

  const resolver = new PairResolver(network)
  const links: LinkEnds[] = []
  const ends = Int32Array.from(rows, (row) =>
    links.push(
      ...resolver.linksOf(row, (problem) => {
        throw new InputError({ file: files.pairs, place: `line ${row.line}`, ...problem })
      })
    )
  )
  const model = isDeepStrictEqual(carried?.settings, settings) ? carried : undefined
  const questions = { network, settings, model, links, ends, explains: explain !== undefined }
  const { result, ...computed } = await compute(files.backend, 'judge', questions, stretch(context.onProgress, 0.05, 1))

  const scoreOf = (pair: number): number => Number(result.scores[pair].toPrecision(SCORE_DIGITS))
  if (explain !== undefined) {
    const entries = result.contexts.map((context, pair) => {
      const entry = { line: rows[pair].line, link: links[result.likeliest[pair]], ...context, score: scoreOf(pair) }
      return `${pair ? ',' : '['}\n${JSON.stringify(entry)}`
    })
    await writeOutput(explain, [...entries, '\n]\n'])
  }
  const scored = rows.values().map(({ cells }, pair): Cell[] => [...cells, scoreOf(pair)])
  await writeOutput(out, csvChunks(withScore(header), scored, { keepsNumerals: true }))
  return { ...computed, pairs: rows.length, strangers: resolver.strangers, auc: result.auc, usedCarriedModel: !!model }
}
