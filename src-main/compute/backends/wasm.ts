import * as tf from '@tensorflow/tfjs-core'
import '@tensorflow/tfjs-backend-wasm'
import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm'
import compiled from '../compiled/tensors.ts'
import { Heap, type Routines } from './heap.ts'
import { SIMD_KERNELS } from './simd-kernels.ts'

let isTuned = false

function replaceKernels(backend: BackendWasm): void {
  const { memory } = (backend.wasm as unknown as { asm: { memory: WebAssembly.Memory } }).asm
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(compiled, 'base64')), {
    env: { memory }
  })
  const heap = new Heap(backend, exports as Routines)
  for (const [kernelName, kernel] of Object.entries(SIMD_KERNELS)) {
    const stock = tf.getKernel(kernelName, 'wasm') as tf.KernelConfig | undefined
    tf.registerKernel({
      ...stock,
      kernelName,
      backendName: 'wasm',
      kernelFunc(call) {
        const result = kernel(heap, call.inputs as never, call.attrs as never) ?? stock?.kernelFunc(call)
        if (!result) throw new Error(`The wasm back end has no ${kernelName} for these inputs.`)
        return result
      }
    })
  }
}

export async function startWasm(): Promise<void> {
  if (!(await tf.setBackend('wasm'))) throw new Error('The wasm back end did not start.')
  if (!isTuned) replaceKernels(tf.backend() as BackendWasm)
  isTuned = true
}
