/** What SLiCE can compute on. */
export const BACKENDS = ['wasm', 'node', 'node-gpu', 'webgpu'] as const
export type Backend = (typeof BACKENDS)[number]

export const BACKEND_CHOICES = ['auto', ...BACKENDS] as const
export type BackendChoice = (typeof BACKEND_CHOICES)[number]

export const BACKEND_NAMES: Record<Backend, string> = {
  wasm: 'WebAssembly',
  node: 'TensorFlow',
  'node-gpu': 'TensorFlow with CUDA',
  webgpu: 'WebGPU'
}

export interface BackendStatus {
  backend: Backend
  /** Why it cannot be used on this computer, or null if it can. */
  fault: string | null
}

/** Where a computation ran in the end. */
export interface Computed {
  backend: Backend
  /** Why that is not the back end that was picked, or null. */
  notice: string | null
}
