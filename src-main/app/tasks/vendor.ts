// Making a package of one of this workspace's baselines.
import { resolve } from 'node:path'
import type { Replies, Request } from '#shared/api.ts'
import { labelInWords } from '#shared/packages.ts'
import type { Network } from '../../network/network.ts'
import { appendAudit } from '../../store/audit.ts'
import { baselineNetworkId } from '../../store/baselines.ts'
import { loadNetwork } from '../../store/networks.ts'
import {
  checkPackageOutput,
  fingerprintOfKey,
  readVendorKey,
  whatLeaves,
  writePackage,
  writeVendorKey
} from '../files/package.ts'
import { store, type Task } from './task.ts'

const networkOf = ({ workspace }: Task, baseline: number): Network =>
  loadNetwork(workspace, baselineNetworkId(workspace, baseline))

export async function makeVendorKey({ path, passphrase }: Request<'vendor.makeKey'>, task: Task): Promise<string> {
  task.commit()
  const fingerprint = await writeVendorKey(path, passphrase)
  const detail = `Vendor key ${fingerprint}, in ${resolve(path)}`
  await store(task, () => appendAudit(task.workspace, { category: 'key', type: 'made', detail }))
  return fingerprint
}

export async function previewPackage(
  request: Request<'vendor.preview'>,
  task: Task
): Promise<Replies['vendor.preview']> {
  const key = await readVendorKey(request.keyPath, request.passphrase)
  return { ...whatLeaves(networkOf(task, request.baseline), key, request).leaving, fingerprint: fingerprintOfKey(key) }
}

export async function packBaseline(request: Request<'vendor.pack'>, task: Task): Promise<null> {
  const { path, keyPath, baseline } = request
  const key = await readVendorKey(keyPath, request.passphrase)
  await checkPackageOutput(path, [keyPath])
  const network = networkOf(task, baseline)
  task.commit()
  await writePackage(path, network, key, request)
  const detail = `${labelInWords(request)}, ${request.anonymise ? '' : 'not '}anonymised, key ${fingerprintOfKey(key)}: ${resolve(path)}`
  await store(task, () =>
    appendAudit(task.workspace, { category: 'baseline', type: 'packaged', subject: baseline, detail })
  )
  return null
}
