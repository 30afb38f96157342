/** What SLiCE can compute on. */
export const BACKENDS = ['wasm', 'node', 'node-gpu', 'webgpu'] as const
export type Backend = (typeof BACKENDS)[number]

export const BACKEND_CHOICES = ['auto', ...BACKENDS] as const
export type BackendChoice = (typeof BACKEND_CHOICES)[number]
