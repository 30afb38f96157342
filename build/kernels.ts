// Compiles each AssemblyScript file in src-main/compute/kernels to a module of the same name in compute/compiled.
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import assemblyScript from 'assemblyscript/package.json' with { type: 'json' }
import writeFileAtomic from 'write-file-atomic'
import { SetUpError } from './commands.ts'

const COMPUTE = join(import.meta.dirname, '../src-main/compute')

// The memory is the loader's, shared between threads, and of any size up to WebAssembly's 4 GiB.
const OPTIONS = `-O3 --noAssert --runtime stub --enable simd,threads
  --importMemory --sharedMemory --initialMemory 1 --maximumMemory 65536`.split(/\s+/)
// tensors.ts works in the memory of TensorFlow.js, which is not shared.
const optionsFor = (name: string): string[] =>
  OPTIONS.filter((option) => name !== 'tensors.ts' || option !== '--sharedMemory')

const scriptsIn = (folder: string, recursive = false): string[] =>
  readdirSync(folder, { recursive, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .sort()

async function compile(folder: string, name: string): Promise<Buffer> {
  // Loading the compiler takes a second, and mostly nothing is stale.
  const { main } = await import('assemblyscript/asc')
  let binary = Buffer.alloc(0)
  const { error, stderr } = await main([name, '--baseDir', folder, '--outFile', 'kernel.wasm', ...optionsFor(name)], {
    writeFile: (_, contents) => void (binary = Buffer.from(contents))
  })
  if (error) throw new SetUpError(`The kernel ${name} does not compile.\n${stderr.toString()}`)
  return binary
}

/** Gives the names of those that were stale. Files in subfolders are only there to be imported. */
export async function compileKernels(compute = COMPUTE): Promise<string[]> {
  const [sources, compiled] = [join(compute, 'kernels'), join(compute, 'compiled')]
  const hash = createHash('sha256').update(readFileSync(import.meta.filename) + assemblyScript.version)
  for (const name of scriptsIn(sources, true)) hash.update(name).update(readFileSync(join(sources, name)))
  const heading = `// Made by build/kernels.ts from sources ${hash.digest('hex')}.\n`

  mkdirSync(compiled, { recursive: true })
  const kernels = scriptsIn(sources)
  for (const name of scriptsIn(compiled)) if (!kernels.includes(name)) rmSync(join(compiled, name))
  const stale = kernels.filter(
    (name) => !existsSync(join(compiled, name)) || !readFileSync(join(compiled, name), 'utf8').startsWith(heading)
  )
  for (const name of stale) {
    const base64 = (await compile(sources, name)).toString('base64')
    await writeFileAtomic(join(compiled, name), `${heading}export default '${base64}'\n`)
  }
  return stale
}

/** Vitest's global set-up. */
export async function setup(): Promise<void> {
  await compileKernels()
}
