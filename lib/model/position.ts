/** A run's place in its stack's history: the plan's own time, and then the order of arrival. */
export interface Position {
  at: number;
  seq: number;
}

export const comparePositions = (a: Position, b: Position): number => a.at - b.at || a.seq - b.seq;
export const isBefore = (a: Position, b: Position): boolean => comparePositions(a, b) < 0;
