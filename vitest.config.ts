import { defineConfig } from 'vitest/config'

export default defineConfig({
  // The limits only catch a hang: no test may depend on the machine's speed.
  test: { include: ['test/**/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000, globalSetup: 'build/kernels.ts' }
})
