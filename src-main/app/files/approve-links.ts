// A link table that lists the held links which its author approves.
import { InputError } from '#shared/errors.ts'
import { DEFAULT_TYPE, type LinkEnds } from '#shared/events.ts'
import { stableName, stableWord } from '../../network/naming.ts'
import { findLinkByEnds, type Network } from '../../network/network.ts'
import { type InputFile } from './open.ts'
import { readInto, type ReadContext } from './read.ts'

export async function readListedLinks(input: InputFile, context: ReadContext): Promise<LinkEnds[]> {
  const refuse = (): never => {
    throw new InputError({
      file: input.shownAs,
      cause: 'This is not a list of links.',
      remedy: 'Give a table with the columns source, relation and target, and a row for each link that you approve.'
    })
  }
  if (input.isPlnet) refuse()
  const links: LinkEnds[] = []
  await readInto({ event: refuse, link: (ends) => void links.push(ends) }, input, context)
  return links
}

/** The held links that a row names. A row without types may mean any. */
export function heldLinksNamed(network: Network, row: LinkEnds): number[] {
  const typesFor = (type: string): string[] => (type === DEFAULT_TYPE ? network.types : [stableWord(type)])
  return typesFor(row.sourceType)
    .flatMap((sourceType) =>
      typesFor(row.targetType).map((targetType) =>
        findLinkByEnds(network, {
          sourceType,
          targetType,
          source: stableName(sourceType, row.source),
          relation: stableWord(row.relation),
          target: stableName(targetType, row.target)
        })
      )
    )
    .filter((link) => network.links.held[link] === 1)
}
