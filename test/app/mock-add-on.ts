// A stand-in for tfjs-node that computes in plain JavaScript, and meets with a mishap when told to.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { temporaryFolder } from './fixtures.ts'

const PACKAGE = 'node_modules/@tensorflow/tfjs-node'
const installed = (name: string) => JSON.stringify(join(import.meta.dirname, '../../node_modules/@tensorflow', name))

/** Both are JavaScript. `atWork` runs in each matrix product after the probe's. */
export function mockAddOn({ atLoad = '', atWork = '' }) {
  const { folder, path, write } = temporaryFolder()
  mkdirSync(path(`${PACKAGE}/dist`), { recursive: true })
  write(`${PACKAGE}/package.json`, '{"main":"dist/index.js"}')
  write(
    `${PACKAGE}/dist/index.js`,
    `${atLoad}
    const tf = require(${installed('tfjs-core')})
    const { MathBackendCPU } = require(${installed('tfjs-backend-cpu')})
    tf.registerBackend('tensorflow', () => new MathBackendCPU())
    tf.copyRegisteredKernels('cpu', 'tensorflow')
    const kernel = tf.getKernel('BatchMatMul', 'tensorflow')
    const multiply = kernel.kernelFunc
    let calls = 0
    kernel.kernelFunc = (call) => {
      if (calls++) { ${atWork} }
      return multiply(call)
    }`
  )
  vi.stubEnv('PLUMBLINE_ADD_ONS', folder)
  onTestFinished(() => void vi.unstubAllEnvs())
}
