import type { KeyObject } from 'node:crypto'
import { InputError } from '#shared/errors.ts'
import { SHORTEST_PASSPHRASE } from '#shared/people.ts'
import type { SiteKey } from '#shared/verification.ts'
import { KEY_COST, makeKeyPair, unlockKey, type KeyPair } from '../../exchange/signing.ts'
import { appendAudit } from '../../store/audit.ts'
import { addSiteKey, listSiteKeys, lockedSiteKey } from '../../store/site-keys.ts'
import type { Workspace } from '../../store/workspace.ts'
import { store, type Task } from './task.ts'

export interface KeyOrder {
  keyPassphrase?: string
  /** The app's cost for a guess at a passphrase, of which a key file can take only so much. */
  cost: number
}

/** No secret: the simulated plant's reports are evidence of nothing. */
const SIMULATED = { keyPassphrase: 'simulated plant', cost: 16 }

const orderFor = ({ site }: Workspace, order: KeyOrder): KeyOrder => (site.simulated ? SIMULATED : order)

function newPair({ keyPassphrase = '', cost }: KeyOrder): KeyPair {
  if (keyPassphrase.length >= SHORTEST_PASSPHRASE) return makeKeyPair(keyPassphrase, Math.min(cost, KEY_COST))
  throw new InputError({
    cause: `A new site key needs a passphrase of at least ${SHORTEST_PASSPHRASE} characters.`,
    remedy: 'Choose one, and keep it safe: every report is signed with this key.'
  })
}

export function replaceSiteKey(order: KeyOrder, task: Task): Promise<SiteKey> {
  const pair = newPair(orderFor(task.workspace, order))
  return store(task, () => addSiteKey(task.workspace, pair))
}

/** The key in force. The first report makes it. */
export async function openSiteKey(workspace: Workspace, asked: KeyOrder): Promise<{ key: SiteKey; secret: KeyObject }> {
  const order = orderFor(workspace, asked)
  if (!listSiteKeys(workspace).length) {
    const pair = newPair(order)
    await workspace.write(() => listSiteKeys(workspace).length || addSiteKey(workspace, pair))
  }
  const [key] = listSiteKeys(workspace)
  const secret = unlockKey(lockedSiteKey(workspace, key.fingerprint), order.keyPassphrase ?? '')
  if (secret) return { key, secret }
  await workspace.write(() =>
    appendAudit(workspace, { category: 'site key', type: 'unlocked', result: 'failed', detail: 'Wrong passphrase' })
  )
  throw new InputError({
    cause: "This is not the site key's passphrase.",
    remedy: 'Try again. If it is lost, an approver can replace the key, and earlier reports stay valid.'
  })
}
