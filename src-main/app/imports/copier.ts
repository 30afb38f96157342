import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { copyInput, type Copy } from '../../store/inputs.ts'
import type { PlainFile } from '../../readers/archives/unpack.ts'

/** Makes the copies to keep, one at a time and while the files are being read: packing runs on another core. */
export class Copier {
  readonly #scratch: string
  readonly #copies = new Map<string, Promise<Copy>>()
  readonly #stop = new AbortController()
  #latest: Promise<unknown> = Promise.resolve()

  constructor(scratch: string) {
    this.#scratch = scratch
  }

  copyOf(file: PlainFile): Promise<Copy> {
    let copy = this.#copies.get(file.path)
    if (!copy) {
      const { signal } = this.#stop
      copy = this.#latest.then(() => copyInput(file, join(this.#scratch, `${randomUUID()}.gz`), { signal }))
      this.#copies.set(file.path, copy)
      this.#latest = copy.catch(() => undefined)
    }
    return copy
  }

  async stop(): Promise<void> {
    this.#stop.abort()
    await this.#latest
  }
}
