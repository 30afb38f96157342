import { defineConfig } from 'vitest/config'

export default defineConfig({
  // The limits only catch a hang: no test may depend on the machine's speed.
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The default leaves a core free, which on two cores doubles the time.
    maxWorkers: '100%',
    globalSetup: 'build/kernels.ts'
  }
})
