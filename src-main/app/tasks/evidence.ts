// What is fetched for a finding on demand, and the export of findings.
import { extname, resolve } from 'node:path'
import type { Replies, Request } from '#shared/api.ts'
import { InputError } from '#shared/errors.ts'
import { markedName } from '#shared/packages.ts'
import type { LinkEnds } from '#shared/events.ts'
import type { VendorWord } from '#shared/findings.ts'
import { counted, formatCount } from '#shared/format.ts'
import { SIGNAL } from '#shared/signals.ts'
import { findLinkByEnds, type Network } from '../../network/network.ts'
import { ownBehaviour } from '../../network/subset.ts'
import { Input } from '../../readers/input.ts'
import { linesOf } from '../../readers/text.ts'
import { findingsCsv, findingsJson } from '../../report/lists.ts'
import { withoutSignals } from '../../signals/as-network.ts'
import { matchSignals } from '../../signals/matching.ts'
import { appendAudit } from '../../store/audit.ts'
import { baselineNetworkId } from '../../store/baselines.ts'
import { readingOf } from '../../store/checks.ts'
import { getFinding, wholeFindings } from '../../store/findings.ts'
import { keptInput } from '../../store/inputs.ts'
import { loadNetwork } from '../../store/networks.ts'
import { isDropped } from '../../store/retention.ts'
import { usableSources } from '../../store/sources.ts'
import { matchEntities } from '../../tinet/matching/match.ts'
import { translate } from '../../tinet/matching/translate.ts'
import type { NamedSource } from '../../tinet/transfer.ts'
import { checkOutputs, writeOutput } from '../files/write.ts'
import { loadSource } from './groundwork.ts'
import { store, type Task } from './task.ts'

function voiceOf({ name, network, rules }: NamedSource, site: Network): (ends: LinkEnds) => VendorWord {
  const own = ownBehaviour(withoutSignals(network))
  const matching = matchEntities(own, ownBehaviour(withoutSignals(site)), rules)
  const theirs = translate(own, matching, () => true).network
  const ofDays = own.exposure.days
  const tags =
    network.signals && site.signals ? matchSignals(network.signals.signals, site.signals.signals, rules).matches : []
  const theirTag = (ours: string): string =>
    tags.find(({ target, verdict }) => target === ours && verdict !== 'rejected')?.source ?? ''
  const lacking = { source: name, has: null, text: `${name} lacks it.` }
  return (ends) => {
    if (ends.targetType === SIGNAL) {
      const [source, target] = [theirTag(ends.source), theirTag(ends.target)]
      const link = findLinkByEnds(network, { ...ends, source, target })
      if (link < 0) return lacking
      const has = { count: network.links.count[link], daysSeen: 0, ofDays: 0 }
      return { source: name, has, text: `${name} has it, as ${source} ${ends.relation} ${target}.` }
    }
    const link = findLinkByEnds(theirs, ends)
    if (link < 0) return lacking
    const [count, daysSeen] = [theirs.links.count[link], theirs.links.days[link]]
    const often = ofDays ? `: ${counted(count, 'time')}, on ${formatCount(daysSeen)} of ${counted(ofDays, 'day')}` : ''
    return { source: name, has: { count, daysSeen, ofDays }, text: `${name} has it${often}.` }
  }
}

export function askVendors({ id }: Request<'findings.vendors'>, { workspace }: Task): VendorWord[][] {
  return workspace.read(() => {
    const { baseline, evidence } = getFinding(workspace, id)
    const site = loadNetwork(workspace, baselineNetworkId(workspace, baseline))
    const voices = usableSources(workspace).map((source) =>
      voiceOf({ ...loadSource(workspace, source.id), name: markedName(source) }, site)
    )
    return evidence.links.map((link) => voices.map((wordOn) => wordOn(link)))
  })
}

/** The formats that have a line for a record, with the lines that come before the first. */
const HEADER_LINES: Record<string, number | undefined> = { csv: 1, tsv: 1, jsonl: 0, suricata: 0, syslog: 0, zeek: 0 }

/** It gives a line only if the file has just as many as its receipt has records, so it never shows a neighbour's. */
export async function rawRecord(
  { id, index }: Request<'findings.rawRecord'>,
  { workspace }: Task
): Promise<string | null> {
  const record = getFinding(workspace, id).evidence.records.at(index)
  if (record?.import === undefined)
    throw new InputError({ cause: `Finding ${id} lists no such record.`, remedy: 'Choose one of its records.' })
  const { sha256, settings, receipt } = readingOf(workspace, record.import)
  const header = HEADER_LINES[receipt.format]
  if (header === undefined || isDropped(workspace, sha256)) return null
  const input = await Input.open(keptInput(workspace.folder, sha256), {
    ...settings,
    shownAs: `The kept copy of ${record.file}`
  })
  let number = -header
  let found: string | null = null
  for await (const { lines } of linesOf(input))
    for (const line of lines)
      if (line.trim() && !(receipt.format === 'zeek' && line.startsWith('#')) && ++number === record.record)
        found = line
  return number === receipt.records ? found : null
}

export async function exportFindings(
  { show, path }: Request<'findings.export'>,
  task: Task
): Promise<Replies['findings.export']> {
  const { workspace } = task
  const textOf = new Map([
    ['.csv', findingsCsv],
    ['.json', findingsJson]
  ]).get(extname(path).toLowerCase())
  if (!textOf) throw new InputError({ file: path, cause: 'The ending names no format.', remedy: 'Use .csv or .json.' })
  await checkOutputs([path], [])
  const findings = workspace.read(() => wholeFindings(workspace, show))
  task.commit()
  await writeOutput(path, [textOf(findings)])
  const detail = `${counted(findings.length, 'finding')} (${show}) to ${resolve(path)}`
  await store(task, () => appendAudit(workspace, { category: 'finding', type: 'exported', detail }))
  return { findings: findings.length }
}
