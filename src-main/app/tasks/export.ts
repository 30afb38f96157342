import { resolve } from 'node:path'
import type { Request } from '#shared/api.ts'
import { appendAudit } from '../../store/audit.ts'
import { baselineNetworkId } from '../../store/baselines.ts'
import { modelBytes } from '../../store/models.ts'
import { loadNetwork } from '../../store/networks.ts'
import { checkNetworkOutput, writeNetwork } from '../files/write-network.ts'
import { store, type Task } from './task.ts'

export async function exportBaseline({ number, path }: Request<'baselines.export'>, task: Task): Promise<null> {
  const { workspace } = task
  await checkNetworkOutput(path, [])
  task.onProgress({ stage: 'Writing the network', fraction: 0 })
  const network = loadNetwork(workspace, baselineNetworkId(workspace, number))
  task.commit()
  await writeNetwork(path, network, modelBytes(workspace, number))
  await store(task, () =>
    appendAudit(workspace, { category: 'baseline', type: 'exported', subject: number, detail: resolve(path) })
  )
  return null
}
