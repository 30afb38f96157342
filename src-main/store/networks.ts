// Networks, as .plnet bytes. An id is never used again and a row never changes, so a decoded one can be cached by id.
import { InputError } from '#shared/errors.ts'
import type { NetworkSummary } from '#shared/network.ts'
import { decodeNetwork, encodeNetwork } from '../exchange/plnet.ts'
import { summarise } from '../network/describe.ts'
import type { Network } from '../network/network.ts'
import type { Sql } from './sql.ts'

export interface PackedNetwork {
  summary: NetworkSummary
  plnet: Uint8Array
}

/** The slow half of storing a network, to be done before taking the lock. */
export const packNetwork = (network: Network): PackedNetwork => ({
  summary: summarise(network),
  plnet: encodeNetwork(network)
})

export const addNetwork = (db: Sql, { summary, plnet }: PackedNetwork): number =>
  db.run('INSERT INTO networks VALUES (NULL, ?, ?)', JSON.stringify(summary), plnet)

export function loadNetwork(db: Sql, id: number): Network {
  const plnet = db.value<Uint8Array>('SELECT plnet FROM networks WHERE id = ?', id)
  if (!plnet) throw new InputError({ cause: 'This network has just been removed.', remedy: 'Look at the list again.' })
  return decodeNetwork(plnet, db.folder)
}

export function removeNetwork(db: Sql, id: number): void {
  db.run('DELETE FROM networks WHERE id = ?', id)
}
