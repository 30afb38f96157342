// Picks a back end and computes on it: wasm in the calling thread, the native ones in a process that may die alone.
import { fork } from 'node:child_process'
import { extname } from 'node:path'
import { fileURLToPath } from 'node:url'
import {
  BACKEND_NAMES,
  BACKENDS,
  type Backend,
  type BackendChoice,
  type BackendStatus,
  type Computed
} from '#shared/backends.ts'
import { describeProblem } from '#shared/errors.ts'
import type { OnProgress } from '#shared/progress.ts'
import { ADD_ONS, fileOfPackage } from '../../compute/backends/add-ons.ts'
import type { Message } from '../job-protocol.ts'
import type { WorkInput, WorkName, WorkOrder, WorkResult } from './works.ts'

/** Beside this file, both in the source and in the build. */
const PROCESS_FILE = `./backend-process${extname(import.meta.url)}`
/** A driver may hang instead of failing. Work that runs well reports its progress far more often. */
const LONGEST_SILENCE_MS = { probe: 30_000, work: 600_000 }

export const isInstalled = (backend: Backend): boolean => backend === 'wasm' || !!fileOfPackage(ADD_ONS[backend], '.')

/** A graphics card is used only when chosen: the default model is too small to be sure of gaining from one. */
const firstTry = (choice: BackendChoice): Backend =>
  choice !== 'auto' ? choice : isInstalled('node') ? 'node' : 'wasm'

/** WebGPU does not load in Electron, so the window uses the Node that Plumbline brings for its command line. */
function plainNode(): string {
  if (!process.versions.electron) return process.execPath
  const program = fileOfPackage('node', process.platform === 'win32' ? 'bin/node.exe' : 'bin/node')
  if (!program) throw new Error("Plumbline's own copy of Node is missing.")
  return fileURLToPath(program)
}

function inOwnProcess(order: WorkOrder, onProgress: OnProgress): Promise<unknown> {
  const child = fork(new URL(PROCESS_FILE, import.meta.url), {
    execPath: plainNode(),
    execArgv: [],
    serialization: 'advanced',
    stdio: ['pipe', 'ignore', 'ignore', 'ipc']
  })
  let silence: NodeJS.Timeout
  return new Promise((resolve, reject) => {
    const fail = (why: string): void => reject(new Error(why))
    silence = setTimeout(fail, LONGEST_SILENCE_MS[order.name === 'probe' ? 'probe' : 'work'], 'It stopped answering.')
    child.on('error', reject)
    child.on('close', (code, signal) => fail(`Its process died (${signal ?? `exit code ${code}`}).`))
    child.on('message', (message: Message) => {
      silence.refresh()
      if ('progress' in message) return onProgress(message.progress)
      if (message.outcome.ok) return resolve(message.outcome.value)
      const { failure } = message.outcome
      fail(
        failure.kind === 'input' ? describeProblem(failure.problem) : failure.kind === 'internal' ? failure.message : ''
      )
    })
    child.send(order)
  }).finally(() => {
    clearTimeout(silence)
    child.kill('SIGKILL')
  })
}

async function carryOut(order: WorkOrder, onProgress: OnProgress): Promise<unknown> {
  if (!isInstalled(order.backend)) throw new Error('It is not installed.')
  if (order.backend !== 'wasm') return inOwnProcess(order, onProgress)
  return (await import('./works.ts')).doWork(order, onProgress)
}

/** A library's message may run to pages. */
const faultOf = (error: unknown): string =>
  (error as Error).message
    .split('\n')[0]
    .slice(0, 300)
    .replace(/[.\s]*$/, '.')

/** If a native back end fails, at any point, the work is done afresh on wasm. */
export async function compute<Name extends WorkName>(
  choice: BackendChoice,
  name: Name,
  input: WorkInput<Name>,
  onProgress: OnProgress = () => {}
): Promise<Computed & { result: WorkResult<Name> }> {
  const on = async (backend: Backend, notice: string | null): Promise<Computed & { result: WorkResult<Name> }> => ({
    backend,
    notice,
    result: (await carryOut({ backend, name, input }, onProgress)) as WorkResult<Name>
  })
  const backend = firstTry(choice)
  try {
    return await on(backend, null)
  } catch (error) {
    if (backend === 'wasm') throw error
    return on(
      'wasm',
      `${BACKEND_NAMES[backend]} could not be used, so ${BACKEND_NAMES.wasm} did the work. ${faultOf(error)}`
    )
  }
}

/** Tries each with a small sum. */
export const probeBackends = (): Promise<BackendStatus[]> =>
  Promise.all(
    BACKENDS.map(async (backend) => ({
      backend,
      fault: await carryOut({ backend, name: 'probe', input: null }, () => {}).then(() => null, faultOf)
    }))
  )

/** The back end that would do the work. */
export function pickedFrom(statuses: BackendStatus[], choice: BackendChoice): Backend {
  const backend = firstTry(choice)
  return statuses.some((status) => status.backend === backend && !status.fault) ? backend : 'wasm'
}
