// Secrets come from the environment or from a prompt, never from an argument, which others on the computer can see.
import { createInterface } from 'node:readline/promises'
import { Writable } from 'node:stream'
import { InputError } from '#shared/errors.ts'

async function prompt(label: string, variable: string): Promise<string> {
  if (!process.stdin.isTTY)
    throw new InputError({
      cause: `There is no terminal on which to ask for the ${label}.`,
      remedy: `Run the command in a terminal, or set ${variable}.`
    })
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() })
  const lines = createInterface({ input: process.stdin, output: unseen, terminal: true, historySize: 0 })
  const closed = new AbortController()
  lines.once('close', () => closed.abort())
  process.stderr.write(`Type the ${label}: `)
  try {
    return await lines.question('', { signal: closed.signal })
  } finally {
    lines.close()
    process.stderr.write('\n')
  }
}

export const askSecret = async (label: string, variable: string): Promise<string> =>
  process.env[variable] || prompt(label, variable)

/** A typed one is asked for twice. */
export async function askNewSecret(label: string, variable: string): Promise<string> {
  const secret = await askSecret(label, variable)
  if (secret !== (await askSecret(`${label} again`, variable)))
    throw new InputError({ cause: 'The two passphrases differ.', remedy: 'Nothing was changed. Try again.' })
  return secret
}
