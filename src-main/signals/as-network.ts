// Signals as entities and invariants as links, so that baselines, exports, the graph and reports serve both kinds.
import type { LinkEnds } from '#shared/events.ts'
import { SIGNAL } from '#shared/signals.ts'
import { NetworkBuilder } from '../network/builder.ts'
import { linkCount, OBSERVED, TRANSFERRED, typeOf, type Network } from '../network/network.ts'
import { narrowed } from '../network/subset.ts'
import type { Invariant, SignalModel } from './model.ts'

/** From each input to the signal that it explains. A formula without inputs links its signal to itself. */
export function linksOfInvariant(
  { signals }: SignalModel,
  { signal, terms }: Pick<Invariant, 'signal' | 'terms'>
): LinkEnds[] {
  const inputs = [...new Set(terms.map((term) => term.signal))].filter((input) => input !== signal)
  return (inputs.length ? inputs : [signal]).map((input) => ({
    source: signals[input].name,
    sourceType: SIGNAL,
    relation: input === signal ? 'holds' : 'explains',
    target: signals[signal].name,
    targetType: SIGNAL
  }))
}

/** The network of events alone. */
export function withoutSignals(network: Network): Network {
  const { signals, ...rest } = network
  return signals ? narrowed(rest, (link) => typeOf(network, network.links.target[link]) !== SIGNAL) : network
}

export function withSignals(events: Network, model: SignalModel | undefined): Network {
  if (!model) return events
  const network = withoutSignals(events)
  const builder = NetworkBuilder.from(network)
  const own = { count: model.rows, first: model.period.from, last: model.period.until - 1 }
  const bare = model.signals.map((_, signal) => ({ signal, terms: [], from: undefined }))
  const served = new Set(model.invariants.map(({ signal }) => signal))
  // The site's own come last, and so have the last word on a link that both give.
  const all = [
    ...model.invariants.filter(({ from }) => from),
    ...model.invariants.filter(({ from }) => !from),
    ...bare.filter(({ signal }) => !served.has(signal))
  ]
  for (const invariant of all) {
    const { from = '' } = invariant
    const reason = from && "The source's signals keep to this relation. It was fitted again on this site's rows."
    for (const ends of linksOfInvariant(model, invariant))
      builder.set(builder.linkByEnds(ends), {
        ...own,
        origin: from ? TRANSFERRED : OBSERVED,
        from: builder.note(from),
        reason: builder.note(reason)
      })
  }
  const exposure = linkCount(network) ? network.exposure : { ...network.exposure, period: model.period }
  return { ...builder.build(exposure), signals: model }
}
