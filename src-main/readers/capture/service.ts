import { joinSocket } from '../../network/addresses.ts'
import { linkTo, type Link } from './outbox.ts'
import { DRAWN_PORT } from './ports.ts'
import type { Operation, Protocol } from './protocols/protocols.ts'

/** One client's use of one server's port, over any number of connections. It makes each of their links once. */
export class Service {
  readonly protocol: Protocol | undefined
  readonly connect: Link
  readonly refused: Link
  /** The link of its first exchange, on which packets go that a capture's start or end has cut off from their own. */
  usual: Link | undefined
  readonly #server: string
  #operations: Map<Operation, Link> | undefined

  constructor(client: string, server: string, port: string, protocol: Protocol | undefined) {
    const socket = joinSocket(server, port)
    this.protocol = protocol
    this.connect = linkTo(client, 'connect', socket, 'socket')
    this.refused = linkTo(client, 'refused', socket, 'socket')
    this.#server = server
  }

  /** The connection's link, where its content shows that the port was drawn. */
  get drawn(): Link {
    return linkTo(this.connect.source, 'connect', joinSocket(this.#server, DRAWN_PORT), 'socket')
  }

  linkOf(operation: Operation): Link {
    let link = (this.#operations ??= new Map()).get(operation)
    if (!link) {
      const client = this.connect.source
      const [source, target] = operation.fromServer ? [this.#server, client] : [client, this.#server]
      this.#operations.set(operation, (link = linkTo(source, operation.relation, target, 'host', operation.note)))
      this.usual ??= link
    }
    return link
  }
}
