// Each baseline's SLiCE model, as bytes, with how it was trained.
import type { Training } from '#shared/training.ts'
import type { Sql } from './sql.ts'

export interface PackedModel {
  training: Training
  bytes: Uint8Array
}

export function addModel(db: Sql, baseline: number, { training, bytes }: PackedModel): void {
  db.run('INSERT INTO models VALUES (?, ?, ?)', baseline, JSON.stringify(training), bytes)
}

export const modelBytes = (db: Sql, baseline: number): Uint8Array =>
  db.value('SELECT model FROM models WHERE baseline = ?', baseline)!
