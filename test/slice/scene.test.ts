import { describe, expect, it } from 'vitest'
import { range } from '../../src-main/compute/arrays.ts'
import { seededRandom } from '../../src-main/compute/random.ts'
import { familiesOf } from '../../src-main/network/families.ts'
import { endsOf, findEntity, findLinkByEnds, linkCount } from '../../src-main/network/network.ts'
import { withLinks } from '../../src-main/network/subset.ts'
import { Contexts, EMPTY } from '../../src-main/slice/contexts.ts'
import { graphOf, pickPairs, vocabularyOf } from '../../src-main/slice/graph.ts'
import { Inputs, scalingOf } from '../../src-main/slice/inputs.ts'
import { withNegatives } from '../../src-main/slice/negatives.ts'
import { PRESETS } from '../../src-main/slice/presets.ts'
import { Regularities } from '../../src-main/slice/regularities.ts'
import { sceneOf, sourceRole, targetRole } from '../../src-main/slice/scene.ts'
import { splitOf } from '../../src-main/slice/split.ts'
import { foldsOf } from '../../src-main/slice/training.ts'
import { networkOf } from '../network/networks.ts'
import { communities, link } from './graphs.ts'

const graphFrom = (links) => {
  const network = networkOf(links)
  return graphOf(network, vocabularyOf(network))
}

describe('contexts', () => {
  const graph = graphFrom(['ab', 'bc', 'cd', 'aw', 'wx', 'xy', 'yd', 'dz', 'pq'].map(([a, b]) => link(a, b)))
  const contexts = new Contexts(sceneOf(graph, graph.normal), 5)
  const number = (name) => findEntity(graph.network, 'node', name)
  const names = () =>
    Array.from(contexts.entities, (entity) => (entity === EMPTY ? '-' : graph.network.entities.name[entity])).join('')

  it('hold the shortest path between a pair', () => {
    contexts.ofPair(number('a'), number('d'), 'star')
    expect(names()).toMatch(/^ad(bc|cb)w$/)
  })

  it('hold the neighbours of a pair that no path joins', () => {
    contexts.ofPair(number('z'), number('p'), 'star')
    expect(names()).toBe('zpqd-')
  })

  it('stay beside an entity as a star, and stray as a walk', () => {
    contexts.ofEntity(number('z'), 'star', seededRandom(1))
    expect(names()).toBe('zd---')
    contexts.ofEntity(number('z'), 'walk', seededRandom(1))
    expect(names()).toMatch(/^zd[cy]/)
  })
})

it('learns which links and paths bring a link, from either end', () => {
  const graph = graphFrom(
    Array.from(range(7)).flatMap((i) => [
      link(`u${i}`, `m${i}`, 'starts'),
      link(`m${i}`, `f${i}`, 'opens'),
      link(`u${i}`, `f${i}`, 'owns'),
      link(`f${i}`, `u${i}`, 'names')
    ])
  )
  const [starts, opens, owns, names] = ['starts', 'opens', 'owns', 'names'].map((name) =>
    graph.vocabulary.relations.indexOf(name)
  )
  const regularities = new Regularities(sceneOf(graph, graph.normal))
  expect(regularities.linkGivenPath(sourceRole(owns), sourceRole(starts), targetRole(opens))).toBeCloseTo(0.7)
  expect(regularities.linkGivenPath(targetRole(owns), targetRole(opens), sourceRole(starts))).toBeCloseTo(0.7)
  expect(regularities.linkGivenPath(sourceRole(owns), targetRole(opens), sourceRole(starts))).toBe(0)
  expect(regularities.linkGivenLink(sourceRole(owns), targetRole(names))).toBeCloseTo(0.7)
  expect(regularities.linkGivenLink(sourceRole(owns), sourceRole(names))).toBe(0)
})

it.each([
  ['host', '10.1.2.3', ['10.1.2', '10.1']],
  ['socket', '10.1.2.3:502', ['10.1.2', '10.1']],
  ['file', 'c:\\windows\\system32\\drivers\\a.sys', ['c:\\windows\\system32\\drivers\\', 'c:\\windows\\system32\\']],
  ['domain', 'a.cdn.example.com', ['cdn.example.com', 'example.com']],
  ['user', 'operator', ['', '']]
])('finds the families of the %s %s', (type, name, families) => expect(familiesOf(type, name)).toEqual(families))

describe('no link informs its own input', () => {
  const { known } = communities()
  const graph = graphFrom(known)
  const split = splitOf(graph)

  it('a fold is described exactly as if the network had never held it', () => {
    const { hidden, shown } = foldsOf(split.training, seededRandom(1)).next().value
    const pairs = pickPairs(graph.links, hidden)
    const inputOf = (graph, shown) => {
      const inputs = new Inputs(graph, shown, { dimensions: 0, values: new Float32Array() }, PRESETS.default)
      const features = inputs.featuresOf(pairs)
      return inputs.ofPairs(pairs, features, scalingOf(new Float32Array()), range(hidden.length))
    }
    const without = graphOf(withLinks(graph.network, shown), graph.vocabulary)
    expect(shown.length + hidden.length + split.measuring.length).toBe(linkCount(graph.network))
    expect(inputOf(graph, shown)).toEqual(inputOf(without, without.normal))
    expect(inputOf(graph, shown)).not.toEqual(inputOf(graph, graph.normal))
  })

  it('the walks never get a measuring link, nor later one that they lacked before', () => {
    expect(split.measuring.length).toBeGreaterThan(20)
    expect(split.measuring.some((link) => split.walked[link])).toBe(false)
    const later = graphFrom([link('a', 'b', 'calls'), ...known])
    const { walked } = splitOf(later)
    expect(graph.normal.map((i) => walked[findLinkByEnds(later.network, endsOf(graph.network, i))])).toEqual(
      Int32Array.from(split.walked)
    )
  })

  it.each(['hard', 'uniform'])('no %s negative is a real link', (kind) => {
    const { source, relation, target } = withNegatives(graph, graph.links, kind, seededRandom(1))
    const real = source.filter((_, i) => graph.index.find(source[i], relation[i], target[i]) >= 0)
    expect([real.length, source.length]).toEqual([known.length, 2 * known.length])
  })
})
