import type { Backend } from '#shared/backends.ts'
import { startWasm } from './wasm.ts'

/** Makes `name` the back end of this thread's tensors, gradients included. Rejects if it does not load. */
export async function useBackend(name: Backend): Promise<void> {
  if (name !== 'wasm') throw new Error(`${name} is not installed.`)
  await startWasm()
}
