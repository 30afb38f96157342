// The outcome of checking a report, a package or a workspace, in the same words in the window and the terminal.
import { formatFingerprint } from './fingerprint.ts'

/** How the signer's key is known: its fingerprint was given, it is this site's, or an approver trusts or has revoked it. */
export type Standing = 'given' | 'site key' | 'trusted' | 'revoked' | 'unknown'

export interface Signer {
  /** What the signed file says of its signer. Only the fingerprint is proof. */
  name: string
  fingerprint: string
}

export interface Inspection {
  kind: 'report' | 'package' | 'workspace'
  /** What was found to be in order, a sentence each. */
  checked: string[]
  /** What is not as it was written, a sentence each. */
  altered: string[]
  /** Null without a valid signature. A workspace's is that of its newest report. */
  signer: Signer | null
}

export interface Verification extends Inspection {
  standing: Standing
  /** The fingerprint that was given, if the signer's is another or there is no signer. */
  expected: string | null
}

export interface SiteKey {
  fingerprint: string
  createdBy: string
  createdAt: number
}

export const DEFAULT_BANNER = 'SENSITIVE · Describes a control system. Share only with those who need to know.'

const STANDING_WORDS: Record<Standing, string> = {
  given: 'intact, signed with the key whose fingerprint was given',
  'site key': "intact, signed with the open workspace's site key",
  trusted: 'intact, signed with a trusted key',
  revoked: 'intact, but signed with a key that has been revoked',
  unknown: 'intact, signer unknown'
}

export const hasPassed = ({ altered, expected, standing }: Verification): boolean =>
  !altered.length && !expected && standing !== 'revoked'

export function outcomeInWords({ kind, altered, expected, standing, signer }: Verification): string {
  if (altered.length) return `The ${kind} has been altered.`
  if (expected) return `The ${kind} is not signed with the key whose fingerprint was given.`
  return `The ${kind} is ${signer ? STANDING_WORDS[standing] : 'intact, signer unknown: nothing in it is signed'}.`
}

export function signatureInWords({ signer, standing, expected }: Verification): string[] {
  return [
    ...(signer ? [`Signed as: ${signer.name}`, `Fingerprint: ${formatFingerprint(signer.fingerprint)}`] : []),
    ...(expected ? [`Expected: ${formatFingerprint(expected)}`] : []),
    ...(signer && standing === 'unknown' && !expected
      ? ['Anyone can sign under any name. Compare the fingerprint with one that you got from the signer another way.']
      : [])
  ]
}
