// Switches that are set in Electron's program itself, so that no argument or variable undoes them.
import { flipFuses, FuseV1Options, FuseVersion } from '@electron/fuses'

export const FUSES = {
  [FuseV1Options.RunAsNode]: false,
  [FuseV1Options.EnableNodeOptionsEnvironmentVariable]: false,
  [FuseV1Options.EnableNodeCliInspectArguments]: false,
  [FuseV1Options.GrantFileProtocolExtraPrivileges]: false,
  // There are no cookies, and the key for them would be asked of the desktop's keyring at each start.
  [FuseV1Options.EnableCookieEncryption]: false,
  // The app is plain files, since the command line's Node reads the same ones and cannot open an archive.
  [FuseV1Options.OnlyLoadAppFromAsar]: false,
  [FuseV1Options.EnableEmbeddedAsarIntegrityValidation]: false
}

export async function setFuses(program: string): Promise<void> {
  await flipFuses(program, { version: FuseVersion.V1, ...FUSES })
}
