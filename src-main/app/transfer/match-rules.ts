// From names as people type them to a source's match rules.
import { InputError, type Problem } from '#shared/errors.ts'
import { SIGNAL } from '#shared/signals.ts'
import type { MatchRule } from '#shared/transfer.ts'
import { splitSocket } from '../../network/addresses.ts'
import { stableName, stableWord } from '../../network/naming.ts'
import { typeOf, type Network } from '../../network/network.ts'
import { ownBehaviour } from '../../network/subset.ts'
import { readAssetList } from '../../readers/asset-list.ts'
import { bearerOf, keyOf } from '../../tinet/matching/identities.ts'
import type { NamedSource } from '../../tinet/transfer.ts'

type Pairing = Omit<MatchRule, 'verdict'>
type Where = Pick<Problem, 'file' | 'place'>
interface Typed {
  theirs: string
  ours: string
  type?: string
}

export const unknownName = ({ theirs, type }: Typed, where: Where = {}): InputError =>
  new InputError({
    ...where,
    cause: `The source has no ${type || 'host, person or signal'} "${theirs}".`,
    remedy: "Write it as the list of matches does, and check that the source's name and this site's are not swapped."
  })

/** The function gives null for a name that the source lacks. */
export function pairingsFor(network: Network): (typed: Typed, where?: Where) => Pairing | null {
  const source = ownBehaviour(network)
  const bearers = [
    ...source.entities.name.map((name, entity) => bearerOf(typeOf(source, entity), name)),
    ...(network.signals?.signals ?? []).map(({ name }) => ({ type: SIGNAL, name }))
  ]
  const known = new Set(bearers.map(keyOf))
  const types = [...new Set(['host', 'user', ...bearers.map(({ type }) => type)])]

  return ({ theirs, ours, type = '' }, where) => {
    // An asset list's "PLC" or "HMI" is a role, not a type of entity.
    const tried = types.includes(stableWord(type)) ? [stableWord(type)] : types
    const found = tried.filter((type) => known.has(keyOf({ type, name: stableName(type, theirs) })))
    if (found.length > 1)
      throw new InputError({
        ...where,
        cause: `At the source, "${theirs}" is a ${found.join(' and a ')}.`,
        remedy: 'Give its type.'
      })
    if (!found.length) return null
    if (found[0] === 'host' && (splitSocket(ours) || /[\s,;]/.test(ours)) && !/[\s,;]/.test(theirs))
      throw new InputError({
        ...where,
        cause: `"${ours}" is not the name of one host.`,
        remedy: 'Give one name or address, without a port. Use a row for each host.'
      })
    return { type: found[0], source: stableName(found[0], theirs), target: stableName(found[0], ours) }
  }
}

/** The rules for each source. A row applies to each one that has its name, unless it says which source it means. */
export async function rulesFromAssetList(
  file: string,
  sources: NamedSource[]
): Promise<{ rules: MatchRule[][]; incomplete: number }> {
  const { rows, incomplete } = await readAssetList(file)
  const used = new Set<number>()
  const names = sources.map(({ name }) => name)
  const rules = sources.map(({ name, network }) => {
    const pairingOf = pairingsFor(network)
    const byPair = new Map<string, { rule: MatchRule; line: number }>()
    const confirmed = new Map<string, { rule: MatchRule; line: number }>()
    for (const row of rows) {
      const { line, verdict } = row
      const where = { file, place: `line ${line}` }
      const pairing = (row.network === name || !names.includes(row.network)) && pairingOf(row, where)
      if (!pairing) continue
      used.add(line)
      const rule = { ...pairing, verdict }
      const ours = keyOf({ type: rule.type, name: rule.target })
      const pair = `${ours}\t${rule.source}`
      const earlier = byPair.get(pair) ?? (verdict === 'confirmed' ? confirmed.get(ours) : undefined)
      if (earlier && (earlier.rule.verdict !== verdict || earlier.rule.source !== rule.source))
        throw new InputError({
          ...where,
          cause: `This contradicts line ${earlier.line}, where "${rule.target}" is ${earlier.rule.verdict} as "${earlier.rule.source}".`,
          remedy:
            "Remove one of the two rows: each of this site's hosts, people and signals has one counterpart at most."
        })
      byPair.set(pair, { rule, line })
      if (verdict === 'confirmed') confirmed.set(ours, { rule, line })
    }
    return Array.from(byPair.values(), ({ rule }) => rule)
  })
  const unknown = rows.find(({ line }) => !used.has(line))
  if (unknown) throw unknownName(unknown, { file, place: `line ${unknown.line}` })
  return { rules, incomplete }
}
