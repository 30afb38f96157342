// Prints the outputs and gradients of SLiCE's model, for fixed weights and inputs, on the back end that is named.
import * as tf from '@tensorflow/tfjs-core'
import type { Backend } from '#shared/backends.ts'
import { useBackend } from '../../../src-main/compute/backends/use-backend.ts'
import { randomNormal, seededRandom } from '../../../src-main/compute/random.ts'
import { initialWeights, judge, linkLoss, maskedLoss, tensorsOf } from '../../../src-main/slice/model.ts'

await useBackend(process.argv[2] as Backend)

const size = 20
const sizes = { entity: 13, pair: 11, width: 16, layers: 2, contextSize: 6 }
const random = seededRandom(1)
const noise = (length: number): Float32Array => Float32Array.from({ length }, () => randomNormal(random))
const weights = tensorsOf(initialWeights(sizes, random), sizes)
const batch = { size, entities: noise(size * sizes.contextSize * sizes.entity), pairs: noise(size * sizes.pair) }
const [signs, answers] = [noise(size).map(Math.sign), noise(size * sizes.entity)]

const { logOdds, associations } = judge(weights, sizes, batch, true)
const losses = [() => linkLoss(weights, sizes, batch, signs), () => maskedLoss(weights, sizes, { ...batch, answers })]
const slopes = losses.flatMap((loss) => tf.engine().gradients(loss, weights).grads).filter(Boolean)
const values = await Promise.all(
  [logOdds, ...associations, ...slopes].map(async (tensor) => [...(await tensor.data())])
)
// WebGPU would keep the process alive.
process.stdout.write(JSON.stringify({ backend: tf.getBackend(), values }), () => process.exit())
