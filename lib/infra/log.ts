import pino, { type DestinationStream, type LevelWithSilent, type Logger } from "pino";

export type Log = Logger;

/** Logs JSON lines to standard error, which leaves standard output to the commands. */
export function createLog(
  level: LevelWithSilent,
  destination: DestinationStream = process.stderr,
): Log {
  return pino({ level, base: null, timestamp: pino.stdTimeFunctions.isoTime }, destination);
}
