// The simulated vendor, who signs the simulated plant's source.
import { createPrivateKey, hash, type KeyObject } from 'node:crypto'
import type { Label } from '#shared/packages.ts'

export const SIMULATED_LABEL: Label = {
  vendor: 'Simulated vendor',
  product: 'SimWater',
  version: '7.4',
  notes: 'Simulated. The key is part of Plumbline, so anyone can sign with it: never trust it at a real site.'
}

const ED25519_PKCS8_OPENING = '302e020100300506032b657004220420'

/** The same on every run, so that the made-up names are. */
export const simulatedKey = (): KeyObject =>
  createPrivateKey({
    key: Buffer.from(ED25519_PKCS8_OPENING + hash('sha256', SIMULATED_LABEL.vendor), 'hex'),
    format: 'der',
    type: 'pkcs8'
  })
