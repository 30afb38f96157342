// The sparse forms against the paper's dense ones, on graphs small enough for both.
import { EigenvalueDecomposition, Matrix } from 'ml-matrix'
import { describe, expect, test } from 'vitest'
import { groupOf, sum } from '../../src-main/compute/arrays.ts'
import { randomNormal, seededRandom } from '../../src-main/compute/random.ts'
import { adjacencyOf, sizeOf } from '../../src-main/network/adjacency.ts'
import { constraintsOf, fitDependencies, objective } from '../../src-main/tinet/dependency-construction.ts'
import { embedEntities, EMBEDDING_DEFAULTS } from '../../src-main/tinet/entity-estimation.ts'
import { chooseMetaPaths } from '../../src-main/tinet/meta-paths.ts'
import { dynamicFactor, pairUp, sharedEntities, sharedPart } from '../../src-main/tinet/pair.ts'
import { embeddingRelevance, takeRelevant } from '../../src-main/tinet/relevance.ts'
import { ends, networkOf } from '../network/networks.ts'
import { syntheticSites } from './synthetic.ts'

const { source, target } = syntheticSites({ entities: 45, degree: 6 })
const pair = pairUp(source, target)
const graph = adjacencyOf(source)
const size = sizeOf(graph)

const matrixOf = ({ width, values }) => Matrix.from1DArray(values.length / width, width, Array.from(values))
const products = (rows) => matrixOf(rows).mmul(matrixOf(rows).transpose())

function dense(adjacency) {
  const matrix = Matrix.zeros(size, size)
  for (let i = 0; i < size; i++) for (const j of groupOf(adjacency, i)) matrix.set(i, j, 1)
  return matrix
}

/** Floyd and Warshall, with what is out of reach one hop beyond the farthest, scaled to a mean of 1. */
function allDistances(adjacency) {
  const hops = dense(adjacency)
    .to2DArray()
    .map((row, i) => row.map((linked, j) => (i === j ? 0 : linked || Infinity)))
  for (let k = 0; k < size; k++)
    for (const row of hops) for (let j = 0; j < size; j++) row[j] = Math.min(row[j], row[k] + hops[k][j])
  const beyond = Math.max(...hops.flat().filter(Number.isFinite)) + 1
  const matrix = new Matrix(hops.map((row) => row.map((value) => Math.min(value, beyond))))
  return matrix.div(matrix.mean())
}

/** Eq. 3: the inner products that classical MDS gives. */
function exactProducts(weights, dimensions) {
  const paths = chooseMetaPaths(source, graph, EMBEDDING_DEFAULTS.metaPaths)
  const blend = paths.reduce(
    (total, path, i) => total.add(allDistances(path.graph).mul(weights[i])),
    Matrix.zeros(size, size)
  )
  const centring = Matrix.eye(size).sub(1 / size)
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(
    centring.mmul(blend).mmul(centring).mul(-0.5),
    { assumeSymmetric: true }
  )
  const kept = Matrix.diag(realEigenvalues.map((value, i) => (i >= size - dimensions ? value : 0)))
  return eigenvectorMatrix.mmul(kept).mmul(eigenvectorMatrix.transpose())
}

describe('entity estimation', () => {
  const embed = (settings) => embedEntities(source, graph, seededRandom(1), { ...EMBEDDING_DEFAULTS, ...settings })
  const weightsOf = ({ metaPaths }) => metaPaths.map(({ weight }) => weight)

  test('meta-paths come from the types, and hold only whole instances', () => {
    const network = networkOf(
      [
        'process:a read file:shared',
        'process:b read file:shared',
        'process:a read file:own',
        'process:b connect socket:s'
      ].map(ends)
    )
    const links = Object.fromEntries(
      chooseMetaPaths(network, adjacencyOf(network), 8).map((path) => [
        path.types.join('-'),
        path.graph.items.length / 2
      ])
    )
    expect(links).toEqual({
      'process-file': 3,
      'process-socket': 1,
      'process-file-process': 2,
      'file-process-file': 2,
      'file-process-socket': 2
    })
  })

  test('with every entity a landmark, the embedding is classical MDS', () => {
    const embedding = embed({ landmarks: size })
    const exact = exactProducts(weightsOf(embedding), EMBEDDING_DEFAULTS.dimensions)
    expect(products(embedding.vectors).sub(exact).norm() / exact.norm()).toBeLessThan(1e-6)
  })

  test('with fewer landmarks, it stays close', () => {
    const embedding = embed({ dimensions: 4 })
    const [ours, exact] = [products(embedding.vectors), exactProducts(weightsOf(embedding), 4)]
    expect(ours.dot(exact) / (ours.norm() * exact.norm())).toBeGreaterThan(0.7)
  })

  test('the weights are learned, not negative, and add up to 1', () => {
    const weights = weightsOf(embed())
    expect(sum(weights)).toBeCloseTo(1)
    expect(Math.min(...weights)).toBeGreaterThanOrEqual(0)
    expect(Math.max(...weights)).toBeGreaterThan(1.1 / weights.length)
  })

  test("relevance is the best standard score in the shared entities' rows of uuᵀ", () => {
    const { vectors } = embed()
    const shared = sharedEntities(pair)
    const rows = products(vectors).subMatrixRow(Array.from(shared))
    const deviations = rows.standardDeviation('row', { unbiased: false })
    const scores = rows.clone().subColumnVector(rows.mean('row')).divColumnVector(deviations)
    const relevance = embeddingRelevance(vectors, graph, shared, seededRandom(1))
    for (let entity = 0; entity < size; entity++)
      if (!shared.includes(entity)) expect(relevance[entity]).toBeCloseTo(scores.maxColumn(entity), 8)
  })

  test('the test takes what is significant, and more only if more is still to come', () => {
    const taken = (wanted) =>
      Array.from(takeRelevant(Float64Array.of(0, 2.5, 1, -1), Int32Array.of(0, -1, -1, -1), wanted))
    expect([taken(0), taken(2)]).toEqual([
      [1, 1, 0, 0],
      [1, 1, 1, 0]
    ])
  })
})

describe('dependency construction', () => {
  const constraints = constraintsOf(pair, graph, size)
  const random = seededRandom(2)
  const u = { width: 3, values: Float64Array.from({ length: 3 * size }, () => 0.3 * randomNormal(random)) }
  const ridge = 0.1

  test('μ is the share of entities that were transferred', () => {
    const transferred = size - sharedEntities(pair).length
    expect(constraints.mu).toBeCloseTo(transferred / (transferred + target.entities.name.length))
  })

  test('the loss equals its dense form', () => {
    const { mu, seen, distance } = constraints
    const mask = Matrix.columnVector(Array.from(seen)).mmul(Matrix.rowVector(Array.from(seen)))
    const smoothness = products(u).sub(dense(constraints.target)).mul(mask).norm() ** 2
    const consistency = (products(u).sub(dense(graph)).norm() - distance) ** 2
    expect(objective(u, constraints, ridge).loss).toBeCloseTo(
      mu * smoothness + (1 - mu) * consistency + ridge * matrixOf(u).norm() ** 2,
      8
    )
  })

  test('the gradient equals central differences', () => {
    const lossWith = (i, shift) =>
      objective({ ...u, values: u.values.with(i, u.values[i] + shift) }, constraints, ridge).loss
    objective(u, constraints, ridge).gradient.values.forEach((slope, i) => {
      expect(slope).toBeCloseTo((lossWith(i, 1e-5) - lossWith(i, -1e-5)) / 2e-5, 5)
    })
  })

  test('descent fits the links better than the pairs without one', () => {
    const { vectors, losses } = fitDependencies(constraints, seededRandom(1))
    expect(losses.at(-1)).toBeLessThan(0.8 * losses[0])
    const fitted = products(vectors)
    expect(fitted.dot(dense(graph)) / graph.items.length).toBeGreaterThan(2 * fitted.mean())
  })
})

test('the dynamic factor is the share of pairs in which the shared part differs', () => {
  const [one, other] = [
    ['x:a r x:b', 'x:b r x:c', 'x:c r x:far'],
    ['x:a r x:b', 'x:a r x:c']
  ].map((links) => networkOf(links.map(ends)))
  expect(dynamicFactor(sharedPart(pairUp(one, other)))).toBeCloseTo(2 / 3)
})
