/** A run's place in its stack's history: the plan's own time, and then the order of arrival. */
export interface Position {
  at: number;
  seq: number;
}

export const isBefore = (a: Position, b: Position): boolean => a.at < b.at || (a.at === b.at && a.seq < b.seq);
