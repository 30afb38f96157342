// The packages behind the native back ends. None is needed, so each is looked for when it is wanted.
import { findPackageJSON } from 'node:module'
import { pathToFileURL } from 'node:url'
import type { Backend } from '#shared/backends.ts'

export type NativeBackend = Exclude<Backend, 'wasm'>

export const ADD_ONS = {
  node: '@tensorflow/tfjs-node',
  'node-gpu': '@tensorflow/tfjs-node-gpu',
  webgpu: 'webgpu'
} satisfies Record<NativeBackend, string>

/** A file of a package: in the folder that PLUMBLINE_ADD_ONS names, or else among Plumbline's own packages. */
export function fileOfPackage(name: string, file: string): URL | undefined {
  const folder = process.env.PLUMBLINE_ADD_ONS
  for (const base of [...(folder ? [pathToFileURL(`${folder}/package.json`)] : []), import.meta.url]) {
    try {
      return new URL(file, pathToFileURL(findPackageJSON(name, base)!))
    } catch {
      continue
    }
  }
  return undefined
}

export async function importAddOn<Module>(name: string, entry: string): Promise<Module> {
  const url = fileOfPackage(name, entry)
  if (!url) throw new Error(`The package ${name} is not installed.`)
  return (await import(/* @vite-ignore */ url.href)) as Module
}
