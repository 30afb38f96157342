// Pre-training on masked entities, and fine-tuning on links that are hidden from their own features and contexts.
import type { SliceSettings } from '#shared/slice.ts'
import { indicesWhere, range } from '../compute/arrays.ts'
import { shuffle, type Random } from '../compute/random.ts'
import { Descent } from './descent.ts'
import { pickPairs, type Graph } from './graph.ts'
import { Inputs, scalingOf, type Scaling, type Vectors } from './inputs.ts'
import { linkLoss, maskedLoss, type Sizes } from './model.ts'
import { withNegatives } from './negatives.ts'
import type { Preset } from './presets.ts'
import type { Split } from './split.ts'

/** The share of the links that is hidden at a time. Hiding more would thin the scene beyond what scoring meets. */
const HIDDEN = 0.1
/** A scene costs more to build than a handful of examples is worth, so a tiny network gets fewer in all. */
const MOST_SCENES = 200

export interface Training {
  graph: Graph
  split: Split
  vectors: Vectors
  preset: Preset
  sizes: Sizes
  weights: Float32Array[]
  random: Random
}

function* batchesOf(items: Int32Array, most: number): Generator<Int32Array> {
  const size = Math.ceil(items.length / Math.ceil(items.length / most))
  for (let from = 0; from < items.length; from += size) yield items.subarray(from, from + size)
}

export async function pretrain(
  { graph, split, vectors, preset, sizes, weights, random }: Training,
  onProgress: (done: number) => void
): Promise<void> {
  const inputs = new Inputs(graph, split.training, vectors, preset)
  const { degree } = inputs.survey.scene
  const entities = shuffle(
    indicesWhere(degree.length, (entity) => degree[entity] > 0),
    random
  ).subarray(0, preset.mostMasked)
  const descent = new Descent(weights, sizes, preset.learningRate)
  let done = 0
  for (const picked of batchesOf(entities, preset.batch / 2)) {
    const batch = inputs.maskedEntities(picked, random)
    await descent.step((tensors) => maskedLoss(tensors, sizes, batch), done / entities.length)
    onProgress((done += picked.length) / entities.length)
  }
}

/** Round after round, each link is hidden once. */
export function* foldsOf(links: Int32Array, random: Random): Generator<{ hidden: Int32Array; shown: Int32Array }> {
  while (links.length) {
    for (const hidden of batchesOf(shuffle(links.slice(), random), Math.ceil(HIDDEN * links.length))) {
      const isHidden = new Uint8Array(links.at(-1)! + 1)
      for (const link of hidden) isHidden[link] = 1
      yield { hidden, shown: links.filter((link) => !isHidden[link]) }
    }
  }
}

/** `effort` is the share of a whole training. Gives the scaling that was used. */
export async function fineTune(
  { graph, split, vectors, preset, sizes, weights, random }: Training,
  { negatives, effort, scaling }: Pick<SliceSettings, 'negatives'> & { effort: number; scaling?: Scaling },
  onProgress: (done: number) => void
): Promise<Scaling | undefined> {
  const links = split.training.length
  const wanted = Math.min(Math.max(2 * links * preset.epochs, preset.leastExamples), preset.mostExamples)
  const examples = effort * Math.min(wanted, MOST_SCENES * 2 * Math.ceil(HIDDEN * links))
  const descent = new Descent(weights, sizes, preset.learningRate * Math.sqrt(effort))
  let done = 0
  for (const { hidden, shown } of foldsOf(split.training, random)) {
    const inputs = new Inputs(graph, shown, vectors, preset)
    const real = hidden.subarray(0, Math.ceil((examples - done) / 2))
    const pairs = withNegatives(graph, pickPairs(graph.links, real), negatives, random)
    const walked = Uint8Array.from(pairs.source, (_, pair) => split.walked[real[pair % real.length]])
    const features = inputs.featuresOf(pairs)
    scaling ??= scalingOf(features)
    for (const picked of batchesOf(shuffle(range(walked.length), random), preset.batch)) {
      const batch = inputs.ofPairs(pairs, features, scaling, picked, walked)
      const signs = Float32Array.from(picked, (pair) => (pair < real.length ? 1 : -1))
      await descent.step((tensors) => linkLoss(tensors, sizes, batch, signs), done / examples)
      onProgress(Math.min(1, (done += picked.length) / examples))
    }
    if (done >= examples) break
  }
  return scaling
}
