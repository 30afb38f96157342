import { randomBelow, seededRandom } from '../../src-main/compute/random.ts'

export const link = (source, target, relation = 'talks') => ({
  source,
  sourceType: 'node',
  relation,
  target,
  targetType: 'node'
})

/** Distinct links, the first `held` of which are kept for testing. `draw` gives the numbers of two ends. */
export function drawn(count, held, draw) {
  const random = seededRandom(7)
  const links = new Map()
  while (links.size < count) {
    const [a, b] = draw((limit) => randomBelow(random, limit))
    if (a !== b && !links.has(`${b} ${a}`)) links.set(`${a} ${b}`, link(`n${a}`, `n${b}`))
  }
  const all = [...links.values()]
  const real = all.slice(0, held)
  // From the ends of the held links, so that no degree gives them away.
  const madeUp = real
    .map(({ source }, i) => link(source, real[(i + 1) % held].target))
    .filter(({ source, target }) => source !== target && !links.has(`${source.slice(1)} ${target.slice(1)}`))
  return { known: all.slice(held), real, madeUp }
}

export const randomGraph = () => drawn(2400, 600, (below) => [below(400), below(400)])

export const communities = (count = 1500) =>
  drawn(count, 200, (below) => {
    const first = 25 * below(10)
    return [first + below(25), first + below(25)]
  })
