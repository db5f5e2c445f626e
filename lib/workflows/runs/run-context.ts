import type { Caller } from "@/lib/access/caller";
import type { Callers } from "@/lib/access/callers";
import type { Pauses } from "@/lib/access/pauses";
import type { ApprovalStore } from "@/lib/calls/approvals/approval-store";
import type { Vault } from "@/lib/credentials/vault";
import type { Config } from "@/lib/infra/config";
import type { PubSub } from "@/lib/infra/coordination/pubsub";
import type { Database } from "@/lib/infra/database/database";
import type { Log } from "@/lib/infra/log";
import type { Queues } from "@/lib/infra/queue/queue";
import type { Telemetry } from "@/lib/infra/telemetry/telemetry";
import type { ModelServices } from "@/lib/workflows/language/ask-model";
import type { Versions } from "@/lib/workflows/versions";
import type { Decisions } from "./decisions";
import type { Journal } from "./journal";
import type { JournalMeter } from "./journal-meter";
import type { RunChanges } from "./run-changes";
import type { WaitingRoom } from "./waiting-room";

export interface RunServices extends ModelServices, Telemetry {
  config: Config;
  log: Log;
  database: Database;
  vault: Vault;
  pubsub: PubSub;
  queues: Queues;
  callers: Callers;
  pauses: Pauses;
  approvals: ApprovalStore;
  versions: Versions;
  changes: RunChanges;
}

/** What the steps of a run share while a process holds it. */
export interface RunContext {
  id: string;
  services: RunServices;
  journal: Journal;
  meter: JournalMeter;
  room: WaitingRoom;
  decisions: Decisions;
  /** Aborts when no further item may start. Writes under way go on, and are stored. */
  signal: AbortSignal;
  /** As they stand now. Rejects once the starter or the author has lost access. */
  caller(): Promise<Caller>;
}
