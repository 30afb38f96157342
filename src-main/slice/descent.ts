// Adam (Kingma and Ba, 2015) on plain arrays. TensorFlow.js's own spends a dozen kernel calls on each small weight,
// and keeping the weights here makes them plain data that any back end can take over.
import * as tf from '@tensorflow/tfjs-core'
import { tensorsOf, type Sizes, type Weights } from './model.ts'

const MOMENTUM = 0.9
const STEADINESS = 0.99
const EPSILON = 1e-7
const WARM_UP = 0.05

export class Descent {
  readonly #weights: Float32Array[]
  readonly #sizes: Sizes
  readonly #means: Float32Array[]
  readonly #squares: Float32Array[]
  readonly #rate: number
  #steps = 0

  /** Changes `weights` in place. */
  constructor(weights: Float32Array[], sizes: Sizes, rate: number) {
    this.#weights = weights
    this.#sizes = sizes
    this.#rate = rate
    this.#means = weights.map(({ length }) => new Float32Array(length))
    this.#squares = weights.map(({ length }) => new Float32Array(length))
  }

  /** `done` is the share of the training that is over: the rate rises at first, and then falls to zero. */
  async step(loss: (weights: Weights) => tf.Scalar, done: number): Promise<void> {
    const slopes = tf.tidy(() => {
      const tensors = tensorsOf(this.#weights, this.#sizes)
      // A loss need not use every weight, which tf.grads would refuse.
      return tf.engine().gradients(() => loss(tensors), tensors).grads
    })
    const values = await Promise.all(slopes.map((slope) => slope?.data()))
    tf.dispose(slopes)

    const steps = ++this.#steps
    const schedule = Math.min(0.1 + done / WARM_UP, 1 - done)
    const rate = (this.#rate * schedule * Math.sqrt(1 - STEADINESS ** steps)) / (1 - MOMENTUM ** steps)
    values.forEach((slope, i) => {
      const [weights, means, squares] = [this.#weights[i], this.#means[i], this.#squares[i]]
      for (let k = 0; slope && k < weights.length; k++) {
        means[k] = MOMENTUM * means[k] + (1 - MOMENTUM) * slope[k]
        squares[k] = STEADINESS * squares[k] + (1 - STEADINESS) * slope[k] * slope[k]
        weights[k] -= (rate * means[k]) / (Math.sqrt(squares[k]) + EPSILON)
      }
    })
  }
}
