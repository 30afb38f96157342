import * as tf from '@tensorflow/tfjs-core'
// Under Node the core package comes without its gradients; this is the smallest package that registers them.
import '@tensorflow/tfjs-layers'
import type { Backend } from '#shared/backends.ts'
import { startNative } from './native.ts'
import { startWasm } from './wasm.ts'

/** Makes `name` the back end of this thread's tensors. Rejects if it does not load. */
export function useBackend(name: Backend): Promise<void> {
  // No banners or warnings on the console.
  tf.enableProdMode()
  return name === 'wasm' ? startWasm() : startNative(name)
}
