import type { Command } from 'commander'
import type { WorkspaceStatus } from '#shared/workspace.ts'
import { withApp, type Call } from './door.ts'
import { once } from './options.ts'

export const PERSON = '--person <name>'
export const REASON = '--reason <text>'

export const workspaceCommand = (parent: Command, usage: string, description: string): Command =>
  parent.command(usage).description(description).requiredOption('--workspace <folder>', "the site's workspace", once)

export interface InWorkspace {
  workspace: string
}

export interface Signed extends InWorkspace {
  person: string
  reason: string
}

export const inWorkspace = (
  { workspace }: InWorkspace,
  work: (call: Call, status: WorkspaceStatus) => Promise<void> | void
): Promise<void> => withApp(workspace, async (call) => work(call, await call('workspace.open', { path: workspace })))
