// People, their roles and their passphrases.
import { Argument, type Command } from 'commander'
import { ROLES, type Person, type Role } from '#shared/people.ts'
import { withApp } from './door.ts'
import { askNewSecret, askSecret } from './passphrase.ts'
import { print, printTable } from './terminal.ts'
import { inWorkspace, PASSPHRASE_VARIABLE, personOf, workspaceCommand, type InWorkspace } from './workspace-command.ts'

export const printRecoveryCode = (code: string): void =>
  print(
    `Recovery code: ${code}`,
    "It is shown only now. Write it down and lock it away: it can replace any approver's passphrase, once."
  )

const printPeople = (...people: Person[]): void =>
  printTable(people.map(({ name, role, disabled }) => [name, role, disabled ? 'disabled' : '']))

const newPassphraseOf = (name: string): Promise<string> =>
  askNewSecret(`new passphrase of ${name}`, 'PLUMBLINE_NEW_PASSPHRASE')

export function addPeopleCommands(program: Command): void {
  const people = program.command('people').description('list and add people, and change roles and passphrases')
  const roleArgument = new Argument('<role>').choices(ROLES)

  workspaceCommand(people, 'list', 'list the people and their roles').action((options: InWorkspace) =>
    inWorkspace(options, async (call) => printPeople(...(await call('people.list', {}))))
  )
  workspaceCommand(people, 'add <name>', 'add a person')
    .addArgument(roleArgument)
    .action((name: string, role: Role, options: InWorkspace) =>
      inWorkspace(options, async (call) =>
        printPeople(await call('people.add', { name, role, passphrase: await newPassphraseOf(name) }))
      )
    )
  workspaceCommand(people, 'role <name>', "change a person's role")
    .addArgument(roleArgument)
    .action((name: string, role: Role, options: InWorkspace) =>
      inWorkspace(options, async (call) => printPeople(await call('people.change', { name, role })))
    )
  for (const [verb, disabled] of [
    ['disable', true],
    ['enable', false]
  ] as const)
    workspaceCommand(people, `${verb} <name>`, `${verb} a person's sign-in`).action(
      (name: string, options: InWorkspace) =>
        inWorkspace(options, async (call) => printPeople(await call('people.change', { name, disabled })))
    )
  workspaceCommand(people, 'passphrase', 'change your own passphrase').action((options: InWorkspace) =>
    withApp(options.workspace, async (call) => {
      const name = personOf(options)
      await call('workspace.open', { path: options.workspace })
      const current = await askSecret(`passphrase of ${name}`, PASSPHRASE_VARIABLE)
      await call('people.signIn', { name, passphrase: current })
      await call('people.changePassphrase', { current, passphrase: await newPassphraseOf(name) })
      print('Your passphrase is changed.')
    })
  )
  workspaceCommand(people, 'reset <name>', "replace someone else's lost passphrase").action(
    (name: string, options: InWorkspace) =>
      inWorkspace(options, async (call) => {
        await call('people.resetPassphrase', { name, passphrase: await newPassphraseOf(name) })
        print(`The passphrase of ${name} is reset.`)
      })
  )
  workspaceCommand(people, 'recover', "replace an approver's lost passphrase, by the recovery code").action(
    (options: InWorkspace) =>
      withApp(options.workspace, async (call) => {
        const name = personOf(options)
        await call('workspace.open', { path: options.workspace })
        const code = await askSecret('recovery code', 'PLUMBLINE_RECOVERY_CODE')
        const { recoveryCode } = await call('people.recover', { name, code, passphrase: await newPassphraseOf(name) })
        print(`The passphrase of ${name} is replaced, and that code is used up.`)
        printRecoveryCode(recoveryCode)
      })
  )
  workspaceCommand(people, 'new-code', 'replace the recovery code').action((options: InWorkspace) =>
    inWorkspace(options, async (call) => printRecoveryCode((await call('people.renewRecoveryCode', {})).recoveryCode))
  )
}
