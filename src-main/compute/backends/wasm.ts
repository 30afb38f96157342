import * as tf from '@tensorflow/tfjs-core'
import '@tensorflow/tfjs-backend-wasm'
// Under Node the core package comes without its gradients; this is the smallest package that registers them.
import '@tensorflow/tfjs-layers'

let started = false

export async function startWasm(): Promise<void> {
  await tf.setBackend('wasm')
  if (started) return
  started = true
  const stock = tf.getKernel('BatchMatMul', 'wasm')
  tf.unregisterKernel('BatchMatMul', 'wasm')
  const flip = (x: tf.Tensor): tf.Tensor => tf.transpose(x, x.shape.map((_, i) => (i < x.rank - 2 ? i : 2 * x.rank - 3 - i)))
  tf.registerKernel({
    ...stock,
    setupFunc: undefined,
    kernelFunc: ({ inputs, attrs, backend }) => {
      const a = attrs!.transposeA ? flip(inputs.a as tf.Tensor) : inputs.a
      const b = attrs!.transposeB ? flip(inputs.b as tf.Tensor) : inputs.b
      return stock.kernelFunc({ inputs: { a, b }, attrs: { transposeA: false, transposeB: false }, backend })
    }
  })
  tf.registerKernel({
    kernelName: 'UnsortedSegmentSum',
    backendName: 'wasm',
    kernelFunc: ({ inputs, attrs }) => {
      const x = inputs.x as tf.Tensor
      const [values, ids] = [x.dataSync(), (inputs.segmentIds as tf.Tensor).dataSync()]
      const width = values.length / ids.length
      const sums = new Float32Array((attrs!.numSegments as number) * width)
      for (let i = 0; i < ids.length; i++) for (let j = 0; j < width; j++) sums[ids[i] * width + j] += values[i * width + j]
      return tf.tensor(sums, [attrs!.numSegments as number, ...x.shape.slice(1)])
    }
  })
}
