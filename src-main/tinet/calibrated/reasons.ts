import type { Pair } from '../pair.ts'

/** Why a link was transferred, in plain words. */
export function reasonFor({ source, entityInTarget }: Pair, link: number): string {
  const { links, exposure } = source
  const rate =
    exposure.days > 1 && links.days[link]
      ? `The source saw it on ${links.days[link]} of ${exposure.days} days`
      : exposure.minutes > 1 && links.minutes[link]
        ? `The source saw it in ${links.minutes[link]} of ${exposure.minutes} minutes`
        : 'The source has it'
  const hasActor = entityInTarget[links.source[link]] >= 0
  const hasEnd = entityInTarget[links.target[link]] >= 0
  if (hasActor && hasEnd) return `${rate}, and both its ends are already active at this site.`
  if (hasActor) return `${rate}, and what starts it is already active at this site.`
  if (hasEnd) return `${rate}, and what it leads to is already in use at this site.`
  return `${rate}. Neither end has shown here yet, but the source holds much of what this site has shown.`
}
