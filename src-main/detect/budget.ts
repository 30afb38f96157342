// What the learning period itself would have brought: each quarter of it is checked against the other three.
// That sets the threshold, and shows what looks suspicious in it.
import { bitCount, indicesWhere, sum } from '../compute/arrays.ts'
import { clamp } from '../compute/logistic.ts'
import { endsOf, linkCount, OBSERVED, type LinkColumns, type Network } from '../network/network.ts'
import { withLinks } from '../network/subset.ts'
import { Habits } from './habits.ts'
import type { Knowledge } from './knowledge.ts'
import { foldRepeats, rank, type Chain } from './ranking.ts'
import { Rhythm } from './rhythm.ts'
import { blankSpell } from './spells.ts'

const FOLDS = 4
/** More links of one fold than this are thinned evenly, which keeps rehearsal quick on the largest baselines. */
const MOST_LINKS = 20_000

/**
 * Under the least, a budget is not spent just because it is there; each doubling of the budget lowers it by 2.
 * It rises with the share of links that were seen just once, since such a site has much still to show.
 * The most keeps an attack within the learning period from raising the threshold over its own kind.
 */
const THRESHOLD = { least: 9, unsettled: 5, aDoubling: 2, most: 16 }

function chainsOfFold(baseline: Network, knowledge: Knowledge, hidden: number): Chain[] {
  const { links } = baseline
  const isHidden = (link: number): boolean =>
    links.origin[link] === OBSERVED && links.slices[link] !== 0 && !(links.slices[link] & ~hidden)
  const rest = withLinks(
    baseline,
    indicesWhere(linkCount(baseline), (link) => !isHidden(link))
  )
  rest.links.slices = rest.links.slices.map((slices) => slices & ~hidden)
  const all = indicesWhere(linkCount(baseline), isHidden)
  const spells = Array.from(
    all.filter((_, i) => i % Math.ceil(all.length / MOST_LINKS) === 0),
    (link) => ({
      ...blankSpell(
        {
          link,
          actor: links.source[link],
          relation: links.relation[link],
          target: links.target[link],
          ends: endsOf(baseline, link),
          breach: 'new'
        },
        links.first[link]
      ),
      count: links.count[link],
      // The network does not keep how many of its events were attempts of their own.
      openings: links.minutes[link]
    })
  )
  return rank(spells, {
    baseline: rest,
    habits: new Habits(rest),
    knowledge,
    rhythm: new Rhythm(rest),
    expected: new Map()
  }).chains
}

/** Gravest first. */
export function rehearse(baseline: Network, knowledge: Knowledge): Chain[][] {
  const { slices } = baseline.exposure
  if (slices < FOLDS) return []
  const below = (fold: number): number => 2 ** Math.floor((fold * slices) / FOLDS)
  return foldRepeats(
    Array.from({ length: FOLDS }, (_, fold) => chainsOfFold(baseline, knowledge, below(fold + 1) - below(fold))).flat()
  )
}

/** The share of an actor's links that were seen just once, on average. By actor, so that a restless one speaks for no other. */
function unsettledShare({ source, slices }: LinkColumns): number {
  const byActor = Map.groupBy(
    indicesWhere(source.length, (link) => slices[link] !== 0),
    (link) => source[link]
  )
  const shares = Array.from(
    byActor.values(),
    (own) => own.filter((link) => bitCount(slices[link]) === 1).length / own.length
  )
  return sum(shares) / (shares.length || 1)
}

/** The score from which the learning period would have brought no more than `budget` findings a day. */
export function thresholdOf(rehearsed: Chain[][], { exposure, links }: Network, budget: number): number {
  const firstOver = rehearsed.at(Math.floor(budget * exposure.days))?.[0].score ?? 0
  const least = THRESHOLD.least + THRESHOLD.unsettled * unsettledShare(links)
  const ease = THRESHOLD.aDoubling * Math.log2(budget)
  return clamp(firstOver + 0.01, Math.max(1, least - ease), Math.max(1, THRESHOLD.most - ease))
}
