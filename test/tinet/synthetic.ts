// The synthetic protocol of TINET's paper, section 4.3.1.
import { randomBelow, seededRandom } from '../../src-main/compute/random.ts'
import { learnFrom, networkOf } from '../network/networks.ts'

const TYPES = ['a', 'b', 'c']
const DAY = 86_400_000

/**
 * A random graph with three types is the target's mature network. The source has `dynamic` of its entities and of its
 * other links replaced, and `extra` more entities. The young target is `maturity` of the entities, with their links.
 */
export function syntheticSites({
  entities = 1200,
  degree = 10,
  dynamic = 0.2,
  maturity = 0.5,
  extra = 0,
  seed = 1
} = {}) {
  const random = seededRandom(seed)
  const pick = () => randomBelow(random, entities)
  const link = ([from, to], nameOf = String) => ({
    sourceType: TYPES[from % 3],
    source: nameOf(from),
    relation: 'link',
    targetType: TYPES[to % 3],
    target: nameOf(to)
  })
  const pairs = Array.from({ length: (entities * degree) / 2 }, () => [pick(), pick()])
  const isReplaced = Array.from({ length: entities }, () => random() < dynamic)
  const isShown = Array.from({ length: entities }, () => random() < maturity)
  const ofSource = pairs.map((pair) => (random() < dynamic ? [pick(), pick()] : pair))
  for (let i = 0; i < (extra * degree) / 2; i++)
    ofSource.push([entities + randomBelow(random, extra), randomBelow(random, entities + extra)])
  return {
    source: networkOf(
      ofSource.map((pair) => link(pair, (entity) => (isReplaced[entity] ? `other ${entity}` : String(entity))))
    ),
    target: networkOf(pairs.filter(([from, to]) => isShown[from] && isShown[to]).map((pair) => link(pair))),
    truth: networkOf(pairs.map((pair) => link(pair)))
  }
}

/** Two sites with times, for speed: a tenth of the entities are hosts, all renamed, and a few programs are hubs. */
export function syntheticPlants(entities, seed = 1) {
  const random = seededRandom(seed)
  const hosts = entities / 10
  const skewed = (count) => Math.floor(count * random() ** 2)
  const routines = Array.from({ length: 5 * entities }, () => {
    const kind = random()
    const period = [1, 7, 7, 30][randomBelow(random, 4)]
    const timing = { period, day: randomBelow(random, period), hour: randomBelow(random, 24) }
    if (kind < 0.1)
      return { ...timing, from: ['host', skewed(hosts)], relation: 'talks', to: ['host', randomBelow(random, hosts)] }
    if (kind < 0.3)
      return {
        ...timing,
        from: ['host', randomBelow(random, hosts)],
        relation: 'run',
        to: ['process', skewed(2 * hosts)]
      }
    return {
      ...timing,
      from: ['process', skewed(2 * hosts)],
      relation: 'open',
      to: ['file', randomBelow(random, 7 * hosts)]
    }
  })
  function* eventsOf(site, days, keeps) {
    const nameOf = ([type, i]) =>
      type === 'host' ? `10.${site * 100 + (i >> 16)}.${(i >> 8) & 255}.${i & 255}` : `${type}-${i.toString(36)}`
    for (const { period, day, hour, from, relation, to } of routines) {
      if (random() > keeps) continue
      const link = { sourceType: from[0], source: nameOf(from), relation, targetType: to[0], target: nameOf(to) }
      for (let on = day; on < days; on += period) yield { ...link, record: 1, time: on * DAY + (hour * DAY) / 24 }
    }
  }
  return { source: learnFrom(eventsOf(0, 30, 1)), target: learnFrom(eventsOf(1, 3, 0.9)) }
}
