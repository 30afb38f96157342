import { basename } from 'node:path'
import { InputError } from '#shared/errors.ts'
import type { LinkEnds, Period } from '#shared/events.ts'
import type { TransferMethod, TransferSummary } from '#shared/transfer.ts'
import { indicesWhere } from '../../compute/arrays.ts'
import { csvChunks, type Cell } from '../../exchange/csv.ts'
import { endsOf, linkCount, type Network } from '../../network/network.ts'
import { transfer, type NamedSource } from '../../tinet/transfer.ts'
import { progressByFile, stretch } from '../progress.ts'
import { withHold } from '../transfer/held-links.ts'
import { matchRows } from '../transfer/match-rows.ts'
import { rulesFromAssetList } from '../transfer/match-rules.ts'
import { heldLinksNamed, readListedLinks } from './approve-links.ts'
import { openInput, openInputs } from './open.ts'
import { networkFrom, type ReadContext } from './read.ts'
import { checkNetworkOutput, writeNetwork } from './write-network.ts'
import { checkOutputs, writeOutput } from './write.ts'

const HELD_SHOWN = 10
const MATCH_COLUMNS = [
  'source',
  'target',
  'type',
  'verdict',
  'basis',
  'confidence',
  'source_does',
  'target_does',
  'source_network'
]

export interface TransferFiles {
  sources: string[]
  target: string
  out: string
  /** Of the target. */
  period?: Period
  method?: TransferMethod
  seed?: number
  matches?: string
  matchesOut?: string
  approve?: string
}

export interface TransferredFiles {
  summary: TransferSummary
  /** The first of the links that stay held. */
  held: LinkEnds[]
  approvedLinks: number
  /** Rows to approve that name no held link. */
  needless: LinkEnds[]
  /** Rows of the asset list that name only one side. */
  incomplete: number
}

function* matchCells(sources: NamedSource[], target: Network): Generator<Cell[]> {
  for (const source of sources)
    for (const row of matchRows(source, target))
      yield [
        row.source,
        row.target,
        row.type,
        row.verdict,
        row.basis,
        row.confidence && Number(row.confidence.toFixed(3)),
        row.sourceDoes,
        row.targetDoes,
        source.name
      ]
}

export async function transferFiles(
  { out, period, method, seed, matches, matchesOut, approve, ...files }: TransferFiles,
  context: ReadContext
): Promise<TransferredFiles> {
  const sourceInputs = await openInputs(files.sources)
  const twice = sourceInputs.find(
    (input, i) => sourceInputs.findIndex(({ identity }) => identity === input.identity) < i
  )
  if (twice)
    throw new InputError({
      file: twice.path,
      cause: 'This source is named twice, and would count twice.',
      remedy: 'Name it once.'
    })
  const inputs = [await openInput(files.target), ...sourceInputs]
  const lists = await openInputs([approve, matches].filter((path) => path !== undefined))
  await checkNetworkOutput(out, inputs)
  await checkOutputs(
    [out, matchesOut].filter((path) => path !== undefined),
    [...inputs, ...lists]
  )
  const listed = approve === undefined ? [] : await readListedLinks(lists[0], context)

  const [ofTarget, ...ofSources] = progressByFile(stretch(context.onProgress, 0, 0.5), inputs)
  const target = (await networkFrom(inputs[0], { ...context, onProgress: ofTarget }, period)).network
  const sources: NamedSource[] = []
  const namesDiffer = new Set(files.sources.map((path) => basename(path))).size === files.sources.length
  for (const [i, input] of sourceInputs.entries()) {
    const { network } = await networkFrom(input, { ...context, onProgress: ofSources[i] })
    sources.push({ name: namesDiffer ? basename(input.path) : input.path, network })
  }
  const assets = matches === undefined ? null : await rulesFromAssetList(matches, sources)
  sources.forEach((source, i) => (source.rules = assets?.rules[i]))

  const result = transfer({ sources, target, method, seed, onProgress: stretch(context.onProgress, 0.5, 1) })
  const named = listed.map((row) => heldLinksNamed(result.network, row))
  const approved = new Set(named.flat())
  const network = withHold(result.network, approved, false)
  const held = indicesWhere(linkCount(network), (link) => network.links.held[link] === 1)
  if (matchesOut !== undefined) await writeOutput(matchesOut, csvChunks(MATCH_COLUMNS, matchCells(sources, target)))
  await writeNetwork(out, network)
  return {
    summary: { ...result.summary, heldLinks: held.length },
    held: Array.from(held.subarray(0, HELD_SHOWN), (link) => endsOf(network, link)),
    approvedLinks: approved.size,
    needless: listed.filter((_, i) => !named[i].length),
    incomplete: assets?.incomplete ?? 0
  }
}
