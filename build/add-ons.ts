// Gets the native back ends for their tests, with no graphics card and from the package registries alone.
import { existsSync, mkdirSync, symlinkSync, writeFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import manifest from '../package.json' with { type: 'json' }
import { isInstalled, run, SetUpError } from './commands.ts'

const FOLDER = join(import.meta.dirname, '../.runtime/add-ons')
const TENSORFLOW = join(FOLDER, 'tensorflow')
const NODE_PACKAGE = join(FOLDER, 'node_modules/@tensorflow/tfjs-node')
const BINDING = join(NODE_PACKAGE, 'lib/napi-v8/tfjs_binding.node')

function install(): void {
  if (process.platform !== 'linux' || process.arch !== 'x64' || !['micromamba', 'g++'].every(isInstalled))
    throw new SetUpError('Testing the native back ends needs Linux on x64, with micromamba and g++ on the PATH.')
  console.error('Installing tfjs-node and WebGPU...')
  rmSync(FOLDER, { recursive: true, force: true })
  mkdirSync(FOLDER, { recursive: true })
  const { '@tensorflow/tfjs-node-gpu': _, ...addOns } = manifest.peerDependencies
  const dependencies = { ...addOns, 'node-api-headers': '1.5.0' }
  writeFileSync(join(FOLDER, 'package.json'), JSON.stringify({ private: true, dependencies }))
  run('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--prefix', FOLDER])
  // In place of tfjs-node's install script, which downloads TensorFlow from its makers.
  run('micromamba', [
    'create',
    '-y',
    '-p',
    TENSORFLOW,
    '-c',
    'conda-forge',
    '--override-channels',
    'libtensorflow=2.19.1=cpu*'
  ])
  symlinkSync(TENSORFLOW, join(NODE_PACKAGE, 'deps'))
  mkdirSync(dirname(BINDING), { recursive: true })
  const headers = [join(FOLDER, 'node_modules/node-api-headers/include'), 'deps/include'].map((path) => `-I${path}`)
  const sources = ['binding/tfjs_backend.cc', 'binding/tfjs_binding.cc']
  const libraries = ['-Ldeps/lib', `-Wl,-rpath,${TENSORFLOW}/lib`, '-ltensorflow', '-ltensorflow_framework']
  run('g++', ['-shared', '-fPIC', '-O2', '-DNAPI_VERSION=8', ...headers, ...sources, ...libraries, '-o', BINDING], {
    cwd: NODE_PACKAGE
  })
}

/** The variables under which both load. WebGPU runs on SwiftShader, the software renderer beside `electron`. */
export function addOnEnvironment(electron: string): Record<string, string> {
  if (!existsSync(BINDING)) install()
  return {
    PLUMBLINE_ADD_ONS: FOLDER,
    LD_PRELOAD: join(TENSORFLOW, 'lib/libstdc++.so.6'),
    LD_LIBRARY_PATH: dirname(electron),
    VK_ICD_FILENAMES: join(dirname(electron), 'vk_swiftshader_icd.json')
  }
}
