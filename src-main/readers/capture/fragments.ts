// Only a datagram's first fragment names its ports. The others go where it went, even if they come before it.
import { Pending, type Link, type Route } from './outbox.ts'

const MOST_DATAGRAMS = 4096

export class Datagram extends Pending {
  route: Route | undefined
  readonly #otherwise: Link

  constructor(otherwise: Link) {
    super()
    this.#otherwise = otherwise
  }

  settled(): Link | undefined {
    return this.route instanceof Pending ? this.route.settled() : this.route
  }

  guess(isAtEnd: boolean): Link {
    return this.route instanceof Pending ? this.route.guess(isAtEnd) : this.#otherwise
  }
}

export class Fragments {
  #recent = new Map<string, Datagram>()
  #older = new Map<string, Datagram>()

  /** `between` is the link of its addresses and protocol, which serves if the first fragment never comes. */
  datagram(between: Link, id: number): Datagram {
    const key = `${between.source} ${between.relation} ${between.target} ${id}`
    let datagram = this.#recent.get(key) ?? this.#older.get(key)
    if (!datagram) {
      if (this.#recent.size === MOST_DATAGRAMS)
        [this.#older, this.#recent] = [this.#recent, new Map<string, Datagram>()]
      this.#recent.set(key, (datagram = new Datagram(between)))
    }
    return datagram
  }
}
