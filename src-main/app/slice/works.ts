// All that computes on a back end. Inputs and results are plain data, so each can run in another process.
import * as tf from '@tensorflow/tfjs-core'
import type { Backend } from '#shared/backends.ts'
import type { LinkEnds } from '#shared/events.ts'
import type { OnProgress } from '#shared/progress.ts'
import type { LinkContext, SliceSettings } from '#shared/slice.ts'
import { useBackend } from '../../compute/backends/use-backend.ts'
import type { Network } from '../../network/network.ts'
import { driftOf, explainLinks, scoreLinks, trainSlice, type SliceModel, type Trained } from '../../slice/slice.ts'
import { stretch } from '../progress.ts'

interface Lesson {
  network: Network
  settings: SliceSettings
  previous?: Trained
}

interface Questions extends Lesson {
  /** Without one, a model is trained first. */
  model?: SliceModel
  /** The links that the pairs may stand for, pair by pair. */
  links: LinkEnds[]
  /** Where each pair's links end. */
  ends: Int32Array
  explains: boolean
}

interface Answers {
  auc: number | null
  /** Of each pair, its likeliest link, that one's score, and its context if asked for. */
  likeliest: Int32Array
  scores: Float32Array
  contexts: LinkContext[]
}

function requireFinite(arrays: Float32Array[]): void {
  if (!arrays.every((values) => values.every(Number.isFinite))) throw new Error('It gave results that are not numbers.')
}

async function probe(): Promise<null> {
  const [square] = await tf.matMul([[1, 2]], [[1, 2]], false, true).data()
  if (square !== 5) throw new Error('It gave a wrong result.')
  return null
}

async function train({ network, settings, previous }: Lesson, onProgress: OnProgress): Promise<SliceModel> {
  const model = await trainSlice(network, settings, { previous, onProgress })
  requireFinite(model.weights)
  return model
}

async function judge(questions: Questions, onProgress: OnProgress): Promise<Answers> {
  const { network, links, ends, explains } = questions
  const model = questions.model ?? (await train(questions, stretch(onProgress, 0, 0.9)))
  onProgress({ stage: 'Scoring the pairs', fraction: 0.9 })
  const scores = await scoreLinks(model, network, links)
  requireFinite([scores])
  const likeliest = ends.map((end, pair) => {
    let best = pair ? ends[pair - 1] : 0
    for (let link = best + 1; link < end; link++) if (scores[link] > scores[best]) best = link
    return best
  })
  const explained = Array.from(explains ? likeliest : [], (link) => links[link])
  return {
    auc: model.auc,
    likeliest,
    scores: Float32Array.from(likeliest, (link) => scores[link]),
    contexts: explains ? await explainLinks(model, network, explained) : []
  }
}

const WORKS = {
  probe,
  train,
  judge,
  explain: ({ model, network, links }: Trained & { links: LinkEnds[] }) => explainLinks(model, network, links),
  drift: ({ model, network, later }: Trained & { later: Network }) => driftOf(model, network, later)
}

export type WorkName = keyof typeof WORKS
export type WorkInput<Name extends WorkName> = Parameters<(typeof WORKS)[Name]>[0]
export type WorkResult<Name extends WorkName> = Awaited<ReturnType<(typeof WORKS)[Name]>>

export interface WorkOrder {
  backend: Backend
  name: WorkName
  input: unknown
}

/** In the calling thread. */
export async function doWork({ backend, name, input }: WorkOrder, onProgress: OnProgress): Promise<unknown> {
  await useBackend(backend)
  return WORKS[name](input as never, onProgress)
}
