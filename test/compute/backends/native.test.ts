// Each native back end against wasm. One that is not installed is skipped: `npm run test:backends` installs two.
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import type { Backend } from '#shared/backends.ts'
import { SLICE_DEFAULTS } from '#shared/slice.ts'
import { compute } from '../../../src-main/app/slice/backends.ts'
import { ADD_ONS, fileOfPackage } from '../../../src-main/compute/backends/add-ons.ts'
import { questionsOn, twoCells } from '../../app/two-cells.ts'
import { disagreement } from './agreement.ts'

const outcomeOn = (backend: Backend): { backend: string; values: number[][] } =>
  JSON.parse(
    execFileSync(process.execPath, [join(import.meta.dirname, 'model-outcome.ts'), backend], { encoding: 'utf8' })
  )

for (const backend of ['node', 'node-gpu', 'webgpu'] as const) {
  describe.skipIf(!fileOfPackage(ADD_ONS[backend], '.'))(backend, () => {
    it("gives the model's outputs and gradients as wasm does", () => {
      const [expected, actual] = [outcomeOn('wasm'), outcomeOn(backend)]
      expect(actual.backend).toBe(backend === 'webgpu' ? 'webgpu' : 'tensorflow')
      expect(actual.values.length).toBe(expected.values.length)
      expect(actual.values.length).toBeGreaterThan(20)
      actual.values.forEach((values, i) => expect(disagreement(values, expected.values[i])).toBeLessThan(1e-4))
    })

    it("scores with wasm's model as wasm does, in a process of its own", async () => {
      const lesson = { network: twoCells(6), settings: SLICE_DEFAULTS }
      const questions = { ...questionsOn(lesson.network), model: (await compute('wasm', 'train', lesson)).result }
      const [expected, actual] = [await compute('wasm', 'judge', questions), await compute(backend, 'judge', questions)]
      expect(actual).toMatchObject({ backend, notice: null })
      expect(disagreement(actual.result.scores, expected.result.scores)).toBeLessThan(1e-4)
    })

    it('trains as wasm does', async () => {
      // Pre-training alone: a software renderer is slow, and over many steps rounding sends two trainings apart.
      const lesson = { network: twoCells(6), settings: { ...SLICE_DEFAULTS, method: 'slice-no-finetune' as const } }
      const [expected, actual] = [await compute('wasm', 'train', lesson), await compute(backend, 'train', lesson)]
      expect(actual).toMatchObject({ backend, notice: null })
      expect(expected.result.weights.length).toBeGreaterThan(0)
      expected.result.weights.forEach((values, i) =>
        expect(disagreement(actual.result.weights[i], values)).toBeLessThan(1e-4)
      )
    })
  })
}
