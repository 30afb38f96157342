// A SLiCE model as bytes: JSON, with each array of floats in base64. It is data, and is checked against its network.
import * as z from 'zod'
import { InputError } from '#shared/errors.ts'
import { NEGATIVES, SLICE_METHODS, SLICE_PRESETS } from '#shared/slice.ts'
import { entityCount, type Network } from '../network/network.ts'
import { graphOf } from '../slice/graph.ts'
import { scalingOf } from '../slice/inputs.ts'
import { shapesOf } from '../slice/model.ts'
import { sizesOf, type SliceModel } from '../slice/scoring.ts'

const MODEL_VERSION = 1
/** Scoring takes memory by the square of the words, so a file may not bring more than training can. */
const MOST_WORDS = 255
const MOST_DIMENSIONS = 1024
/** Far beyond any trained value. */
const LARGEST_VALUE = 1e6

const floats = z
  .string()
  .transform((text) => Buffer.from(text, 'base64'))
  .refine((bytes) => bytes.length % Float32Array.BYTES_PER_ELEMENT === 0)
  .transform((bytes) => new Float32Array(new Uint8Array(bytes).buffer))
  .refine((values) => values.every((value) => Math.abs(value) <= LARGEST_VALUE))
const words = z.array(z.string()).max(MOST_WORDS)

const schema = z.object({
  version: z.literal(MODEL_VERSION),
  settings: z.object({
    method: z.enum(SLICE_METHODS),
    preset: z.enum(SLICE_PRESETS),
    negatives: z.enum(NEGATIVES),
    seed: z.int32().nonnegative()
  }),
  vocabulary: z.object({ kinds: words, relations: words }),
  vectors: z.object({ dimensions: z.int().min(0).max(MOST_DIMENSIONS), values: floats }),
  scaling: z.object({ mean: floats, factor: floats }),
  weights: z.array(floats),
  auc: z.number().min(0).max(1).nullable()
})

export const encodeModel = (model: SliceModel): Uint8Array =>
  Buffer.from(
    JSON.stringify({ version: MODEL_VERSION, ...model }, (_, value: unknown) =>
      value instanceof Float32Array
        ? Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64')
        : value
    )
  )

function fits(model: SliceModel, network: Network): boolean {
  const { vocabulary, vectors, scaling, weights } = model
  const features = scalingOf(new Float32Array()).mean.length
  const lengths = shapesOf(sizesOf(graphOf(network, vocabulary), model)).map(({ shape }) =>
    shape.reduce((size, side) => size * side)
  )
  return (
    vectors.values.length === entityCount(network) * vectors.dimensions &&
    scaling.mean.length === features &&
    scaling.factor.length === features &&
    (!weights.length || weights.map(({ length }) => length).join() === lengths.join())
  )
}

export function decodeModel(bytes: Uint8Array, network: Network, file: string): SliceModel {
  const damaged = (how: string, path: PropertyKey[] = []): InputError =>
    new InputError({
      file,
      place: `field ${['model', ...path].join('.')}`,
      cause: `The network's model is damaged, or is from another version of Plumbline: ${how}.`,
      remedy: 'Copy or export the baseline again, or approve a new one.'
    })
  let document: unknown
  try {
    document = JSON.parse(new TextDecoder().decode(bytes))
  } catch {
    throw damaged('it is cut off or was altered')
  }
  const parsed = schema.safeParse(document)
  if (!parsed.success) throw damaged('a field is missing or not valid', parsed.error.issues[0].path)
  const { version, ...model } = parsed.data
  if (!fits(model, network)) throw damaged('its sizes do not fit the network')
  return model
}
