// The small subgraphs in which an entity or a pair is judged: by shortest path, by star and by random walk.
import { randomBelow, seededRandom, type Random } from '../compute/random.ts'
import type { Scene } from './scene.ts'

/** A search for a path gives up after this many steps, so that no hub makes it slow. */
const MOST_STEPS = 200
const TRIES_A_PLACE = 3

export const EMPTY = -1
/** How an entity came into a pair's context. */
export const PARTS = ['source', 'target', 'path', 'near source', 'near target'] as const
const [SOURCE, TARGET, PATH, NEAR_SOURCE] = PARTS.keys()

export type Filling = 'star' | 'walk'

/** Holds one context at a time. */
export class Contexts {
  readonly entities: Int32Array
  readonly parts: Uint8Array
  #length = 0
  readonly #scene: Scene
  /** For the search: the number of the search and side that reached each entity, and from where. */
  readonly #reachedBy: Int32Array
  readonly #cameFrom: Int32Array
  readonly #queues = [0, 1].map(() => new Int32Array(MOST_STEPS + 1))
  #search = 0

  constructor(scene: Scene, size: number) {
    this.#scene = scene
    this.entities = new Int32Array(size)
    this.parts = new Uint8Array(size)
    this.#reachedBy = new Int32Array(scene.size)
    this.#cameFrom = new Int32Array(scene.size)
  }

  ofEntity(entity: number, filling: Filling, random: Random): void {
    this.#begin(entity)
    this.#fill(0, this.entities.length, filling, random)
  }

  /** The two ends, a shortest path between them, and then the surroundings of each. It depends on the pair alone. */
  ofPair(source: number, target: number, filling: Filling): void {
    this.#begin(source)
    this.#put(target, TARGET)
    if (source !== target) this.#addShortestPath(source, target)
    const { degree } = this.#scene
    // The number of an unseen entity depends on what else is asked.
    const random = seededRandom(Math.imul(degree[source] && source, 0x9e3779b1) ^ (degree[target] && target))
    const size = this.entities.length
    // The less connected end goes first and may take more: each of its neighbours says more of it.
    const first = Number(degree[target] <= degree[source])
    this.#fill(first, size - ((size - this.#length) >> 2), filling, random)
    this.#fill(1 - first, size, filling, random)
  }

  /** The context that `target` would have in pre-training, had its walk begun with a step to `source`. */
  through(target: number, source: number): void {
    this.#begin(target)
    this.#put(source, TARGET)
    this.#fill(1, this.entities.length, 'walk', seededRandom(source))
  }

  #begin(entity: number): void {
    this.entities.fill(EMPTY)
    this.#length = 0
    this.#put(entity, SOURCE)
  }

  #put(entity: number, part: number): void {
    this.entities[this.#length] = entity
    this.parts[this.#length++] = part
  }

  #add(entity: number, part: number): void {
    if (this.#length === this.entities.length) return
    for (let i = 0; i < this.#length; i++) if (this.entities[i] === entity) return
    this.#put(entity, part)
  }

  #fill(end: number, until: number, filling: Filling, random: Random): void {
    const { neighbours, degree } = this.#scene
    const centre = this.entities[end]
    if (filling === 'star') {
      const first = randomBelow(random, degree[centre])
      for (let i = 0; i < degree[centre] && this.#length < until; i++)
        this.#add(neighbours.items[neighbours.start[centre] + ((first + i) % degree[centre])], NEAR_SOURCE + end)
      return
    }
    for (let at = centre, tries = TRIES_A_PLACE * until; degree[at] && tries && this.#length < until; tries--) {
      at = neighbours.items[neighbours.start[at] + randomBelow(random, degree[at])]
      this.#add(at, NEAR_SOURCE + end)
    }
  }

  /** Breadth first from both ends, a whole level at a time, on whichever side has the smaller next level. */
  #addShortestPath(source: number, target: number): void {
    const { neighbours, degree } = this.#scene
    const [reachedBy, cameFrom] = [this.#reachedBy, this.#cameFrom]
    const search = (this.#search += 2)
    const sides = [source, target].map((end, side) => {
      reachedBy[end] = search + side
      this.#queues[side][0] = end
      return { head: 0, tail: 1, cost: degree[end] }
    })
    for (let steps = 0, hops = 1; hops < this.entities.length; hops++) {
      const side = Number(sides[1].cost < sides[0].cost)
      const [state, queue] = [sides[side], this.#queues[side]]
      if (!state.cost) return
      state.cost = 0
      for (const levelEnd = state.tail; state.head < levelEnd; state.head++) {
        const entity = queue[state.head]
        for (let i = neighbours.start[entity]; i < neighbours.start[entity + 1]; i++) {
          const next = neighbours.items[i]
          if (reachedBy[next] === search + 1 - side) {
            for (const end of [entity, next])
              for (let at = end; at !== source && at !== target; at = cameFrom[at]) this.#add(at, PATH)
            return
          }
          if (++steps > MOST_STEPS) return
          if (reachedBy[next] === search + side) continue
          reachedBy[next] = search + side
          cameFrom[next] = entity
          queue[state.tail++] = next
          state.cost += degree[next]
        }
      }
    }
  }
}
