import { openAsBlob, readFileSync, statSync } from 'node:fs'
import { InputError } from '#shared/errors.ts'
import { counted } from '#shared/format.ts'
import { labelInWords } from '#shared/packages.ts'
import type { Inspection } from '#shared/verification.ts'
import { isPackage, verifyPackage } from '../../exchange/package.ts'
import { linkCount } from '../../network/network.ts'

const HEAD_BYTES = 64

/** By its name too, since it may be the opening that was altered. */
const looksLikePackage = async (path: string): Promise<boolean> =>
  statSync(path).isFile() &&
  (/\.plpkg$/i.test(path) || isPackage(await (await openAsBlob(path)).slice(0, HEAD_BYTES).bytes()))

export async function inspectPackage(path: string): Promise<Inspection> {
  if (!(await looksLikePackage(path)))
    throw new InputError({
      file: path,
      cause: 'This file is not signed: it is no vendor package and no manifest of a report.',
      remedy: "Choose a report's folder, a vendor package or a workspace."
    })
  try {
    const { signer, network } = verifyPackage(readFileSync(path), path)
    return {
      kind: 'package',
      checked: [`${counted(linkCount(network), 'link')}, signed ${new Date(signer.signedAt).toISOString()}.`],
      altered: [],
      signer: { name: labelInWords(signer), fingerprint: signer.fingerprint }
    }
  } catch (error) {
    if (!(error instanceof InputError && error.problem.cause.includes('altered'))) throw error
    return { kind: 'package', checked: [], altered: [error.problem.cause], signer: null }
  }
}
