// The back ends that run native code. A fault in one ends its process, so start them only in a process of their own.
import util from 'node:util'
import * as tf from '@tensorflow/tfjs-core'
import { ADD_ONS, importAddOn, type NativeBackend } from './add-ons.ts'

interface Dawn {
  create(flags: string[]): { requestAdapter(): Promise<unknown> }
  globals: object
}

async function startTensorFlow(name: 'node' | 'node-gpu'): Promise<void> {
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2'
  // It still calls these, which Node 23 removed.
  Object.assign(util, { isNullOrUndefined: (value: unknown) => value == null, isArray: Array.isArray })
  await importAddOn(ADD_ONS[name], 'dist/index.js')
  if (!(await tf.setBackend('tensorflow'))) throw new Error('TensorFlow did not start.')
  // Without a card, the CUDA build would compute on the processor and say nothing.
  if (name === 'node-gpu' && !(tf.backend() as { isUsingGpuDevice?: boolean }).isUsingGpuDevice)
    throw new Error('It found no graphics card with CUDA.')
}

async function startWebGpu(): Promise<void> {
  const dawn = await importAddOn<Dawn>(ADD_ONS.webgpu, 'index.js')
  const gpu = dawn.create([])
  if (!(await gpu.requestAdapter())) throw new Error('It found no graphics card.')
  Object.assign(globalThis, dawn.globals)
  Object.assign(navigator, { gpu })
  tf.env().set('IS_NODE', false)
  await importAddOn('@tensorflow/tfjs-backend-webgpu', 'dist/tf-backend-webgpu.node.js')
  if (!(await tf.setBackend('webgpu'))) throw new Error('WebGPU did not start.')
}

export const startNative = (name: NativeBackend): Promise<void> =>
  name === 'webgpu' ? startWebGpu() : startTensorFlow(name)
