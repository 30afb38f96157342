import { expect, it } from 'vitest'
import { SLICE_DEFAULTS } from '#shared/slice.ts'
import { compute, pickedFrom, probeBackends } from '../../src-main/app/slice/backends.ts'
import { mockAddOn } from './mock-add-on.ts'
import { twoCells } from './two-cells.ts'

const lesson = { network: twoCells(3), settings: { ...SLICE_DEFAULTS, method: 'slice-no-finetune' as const } }

it('picks tfjs-node by itself where it loads, and passes on its progress', async () => {
  mockAddOn({})
  const stages: string[] = []
  const trained = await compute('auto', 'train', lesson, ({ stage }) => stages.push(stage))
  expect(trained).toMatchObject({ backend: 'node', notice: null })
  expect(trained.result.weights[0]).toBeInstanceOf(Float32Array)
  expect(stages).not.toEqual([])
})

it('tells why a back end cannot be used, and then picks wasm', async () => {
  mockAddOn({ atLoad: 'throw new Error("libtensorflow is missing\\nand much more")' })
  const statuses = await probeBackends()
  expect(statuses.slice(0, 2)).toEqual([
    { backend: 'wasm', fault: null },
    { backend: 'node', fault: 'libtensorflow is missing.' }
  ])
  expect(pickedFrom(statuses, 'auto')).toBe('wasm')
})

it.each([
  ['dies as it loads', { atLoad: 'process.kill(process.pid, "SIGKILL")' }, /process died/],
  ['ends the process at work', { atWork: 'process.exit(3)' }, /process died/],
  ['throws at work', { atWork: 'throw new Error("Out of memory")' }, /Out of memory\.$/],
  ['gives NaN', { atWork: 'call.backend.data.get(call.inputs.a.dataId).values.fill(NaN)' }, /not numbers/]
])("finishes with wasm's own result and a notice when the back end %s", async (_, mishap, why) => {
  mockAddOn(mishap)
  const { backend, notice, result } = await compute('node', 'train', lesson)
  expect(backend).toBe('wasm')
  expect(notice).toMatch(/^TensorFlow could not be used, so WebAssembly did the work\./)
  expect(notice).toMatch(why)
  expect(result).toEqual((await compute('wasm', 'train', lesson)).result)
})
