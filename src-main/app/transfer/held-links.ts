// Sensitive links in a network: those that are held, and those that a person has approved.
import type { Link } from '#shared/network.ts'
import type { LinkApproval } from '#shared/workspace.ts'
import { findLinkByEnds, TRANSFERRED, type Network } from '../../network/network.ts'
import { hazardOf } from '../../tinet/sensitive-links.ts'

/** A link that is held for another cause says so in its reason. */
export const hazardShown = (link: Link): string => hazardOf(link) ?? link.reason

export function withHold(network: Network, links: Iterable<number>, isHeld: boolean): Network {
  const held = network.links.held.slice()
  for (const link of links) held[link] = Number(isHeld)
  return { ...network, links: { ...network.links, held } }
}

/** The approvals that bear on this network, by the numbers of its links. */
export const approvalsIn = (network: Network, approvals: LinkApproval[]): Map<number, LinkApproval> =>
  new Map(
    approvals
      .map((approval) => [findLinkByEnds(network, approval), approval] as const)
      .filter(([link]) => network.links.origin[link] === TRANSFERRED)
  )
