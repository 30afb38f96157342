// What decisions on findings mean for the next proposal: accepted links join it, and an incident's links never do.
import type { LinkEnds } from '#shared/events.ts'
import type { Proposal } from '#shared/workspace.ts'
import { NetworkBuilder } from '../../network/builder.ts'
import { ACCEPTED, findLinkByEnds, type Network } from '../../network/network.ts'
import { ruledLinks, type RuledLink } from '../../store/decisions.ts'
import { importedPeriod } from '../../store/imports.ts'
import { endsOfLink, learnPeriod } from '../../store/links.ts'
import type { Sql } from '../../store/sql.ts'

export interface Rulings {
  /** By stored link id. */
  withheld: Map<number, LinkEnds>
  accepted: { ends: LinkEnds; reason: string }[]
  /** The accepted links, with all that this site has shown of them. */
  acceptedActivity: Network | null
  /** The links of findings that are undecided or dismissed. */
  unsettled: { ends: LinkEnds; finding: number }[]
}

const reasonFor = ({ finding, person, reason }: RuledLink): string =>
  `Accepted by ${person} in finding ${finding}${reason ? `: ${reason}` : '.'}`

/** A link in both an incident and an accepted finding is withheld. */
export function readRulings(db: Sql): Rulings {
  const links = ruledLinks(db).map((ruled) => ({ ...ruled, ends: endsOfLink(db, ruled.link) }))
  const withheld = new Map(links.filter(({ verdict }) => verdict === 'incident').map(({ link, ends }) => [link, ends]))
  const accepted = new Map(
    links
      .filter(({ verdict, link }) => verdict === 'accept' && !withheld.has(link))
      .map((ruled) => [ruled.link, { ends: ruled.ends, reason: reasonFor(ruled) }])
  )
  return {
    withheld,
    accepted: [...accepted.values()],
    acceptedActivity: accepted.size ? learnPeriod(db, importedPeriod(db)!, (link) => accepted.has(link)) : null,
    unsettled: links.filter(
      ({ verdict, link }) => verdict !== 'incident' && verdict !== 'accept' && !accepted.has(link)
    )
  }
}

/** No source may bring these: an incident's links stay out, and accepted ones join as this site's own. */
export const barredBy = ({ withheld, accepted }: Rulings): LinkEnds[] => [
  ...withheld.values(),
  ...accepted.map(({ ends }) => ends)
]

export function withAccepted(network: Network, { accepted, acceptedActivity }: Rulings): Network {
  if (!accepted.length) return network
  const builder = NetworkBuilder.from(network)
  for (const { ends, reason } of accepted) {
    if (findLinkByEnds(network, ends) >= 0) continue
    const seen = findLinkByEnds(acceptedActivity!, ends)
    const { count, first, last, days } = acceptedActivity!.links
    builder.set(builder.linkByEnds(ends), {
      count: count[seen],
      first: first[seen],
      last: last[seen],
      days: days[seen],
      origin: ACCEPTED,
      confidence: 1,
      reason: builder.note(reason)
    })
  }
  return builder.build(network.exposure)
}

export function reviewOf(target: Network, { withheld, accepted, unsettled }: Rulings): Proposal['review'] {
  if (!withheld.size && !accepted.length && !unsettled.length) return undefined
  const learned = unsettled.filter(({ ends }) => findLinkByEnds(target, ends) >= 0)
  return { withheldLinks: withheld.size, learnedFindings: new Set(learned.map(({ finding }) => finding)).size }
}
