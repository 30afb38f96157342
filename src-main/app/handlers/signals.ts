import type { SiteSignal } from '#shared/workspace.ts'
import type { SignalModel } from '../../signals/model.ts'
import { baselineInForce, baselineNetworkId } from '../../store/baselines.ts'
import { listSignals, rowsIn } from '../../store/signals.ts'
import type { Session } from '../session.ts'
import { modelAround, plotSignal } from '../signals/plot.ts'
import type { Feature } from './handler.ts'
import { pageOf, searchFor } from './paging.ts'

/** So few rows are plotted sooner than a worker starts. */
const QUICK_ROWS = 100_000

const modelOf = async (session: Session, baseline: number | null): Promise<SignalModel | undefined> =>
  baseline === null ? undefined : (await session.network(baselineNetworkId(session.workspace, baseline))).signals

function learnedOf(model: SignalModel | undefined, name: string): SiteSignal['learned'] {
  const around = modelAround(model, name)
  if (!model || !around) return null
  const [facts, ...inputs] = around.signals
  const { least, most, mean, isDiscrete } = facts
  const invariants = model.invariants.filter(({ signal }) => model.signals[signal] === facts)
  return {
    ...{ least, most, mean, isDiscrete },
    inputs: inputs.map((input) => input.name),
    invariants: invariants.length,
    transferred: invariants.filter(({ from }) => from).length
  }
}

export const signalHandlers: Feature<'signals'> = {
  async 'signals.list'({ baseline, search, ...range }, session) {
    const model = await modelOf(session, baseline ?? baselineInForce(session.workspace))
    const matches = searchFor(search)
    const { items, total } = pageOf(
      listSignals(session.workspace).filter(({ name }) => matches(name)),
      range
    )
    return { total, items: items.map((signal) => ({ ...signal, learned: learnedOf(model, signal.name) })) }
  },
  async 'signals.plot'({ baseline, ...asked }, session, options) {
    const order = { ...asked, around: modelAround(await modelOf(session, baseline), asked.signal) }
    return rowsIn(session.workspace, asked.period) <= QUICK_ROWS
      ? plotSignal(order, session)
      : session.run('plot', order, options)
  }
}
