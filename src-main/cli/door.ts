import type { Method, Replies, Request } from '#shared/api.ts'
import { onProgress } from './terminal.ts'

export type Call = <M extends Method>(method: M, request: Request<M>) => Promise<Replies[M]>

/** Gives `work` the handlers that the window uses. Ctrl-C cancels, and a second one ends the program at once. */
export async function withApp(dataFolder: string, work: (call: Call) => Promise<void>): Promise<void> {
  const { createApp } = await import('../app/app.ts')
  const app = createApp({ door: 'command line', dataFolder })
  const stop = new AbortController()
  const cancel = (): void => stop.abort()
  process.once('SIGINT', cancel).once('SIGTERM', cancel)
  try {
    await work((method, request) => app.call(method, request, { onProgress, signal: stop.signal }))
  } finally {
    process.off('SIGINT', cancel).off('SIGTERM', cancel)
    await app.close()
  }
}
