import { readFile } from 'node:fs/promises'
import { InputError } from '#shared/errors.ts'
import type { KnowledgePack } from '../../detect/knowledge.ts'
import { decodePack, MOST_PACK_BYTES } from '../../exchange/knowledge-pack.ts'
import { headText } from '../../readers/text.ts'
import type { InputFile } from './open.ts'

export async function readPack({ path, shownAs, bytes }: InputFile): Promise<KnowledgePack> {
  if (bytes > MOST_PACK_BYTES)
    throw new InputError({
      file: shownAs,
      cause: 'A knowledge pack has 4 MB at most.',
      remedy: 'Check that this is the right file.'
    })
  return decodePack(headText(await readFile(path)), shownAs)
}
