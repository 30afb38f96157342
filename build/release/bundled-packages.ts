// A Vite plug-in that notes which packages went into a bundle, for the list of components.
import { relative, resolve } from 'node:path'
import type { Plugin } from 'vite'

export const BUNDLED_LIST = 'bundled-packages.json'

export function listBundledPackages(): Plugin {
  let root: string
  return {
    name: 'list-bundled-packages',
    configResolved: (config) => void (root = config.root),
    generateBundle(_, bundle) {
      const assets = Object.values(bundle).flatMap((file) => (file.type === 'asset' ? file.originalFileNames : []))
      const folders = [...this.getModuleIds(), ...assets.map((name) => resolve(root, name))].flatMap(
        (id) => id.replaceAll('\\', '/').match(/[^\0]*\/node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []
      )
      const source = JSON.stringify([...new Set(folders.map((folder) => relative('.', folder)))].sort())
      this.emitFile({ type: 'asset', fileName: BUNDLED_LIST, source })
    }
  }
}
