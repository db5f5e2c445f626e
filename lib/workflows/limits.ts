import { MIB } from "@/lib/infra/sizes";

export const MAX_STEPS = 100;
export const MAX_EDGES = 300;
export const MAX_DEFINITION_BYTES = MIB / 2;
/** Older ones are kept only while a run has them. */
export const VERSIONS_KEPT = 200;

/** Both the items that a step receives and those that it yields. */
export const MAX_ITEMS_PER_STEP = 50_000;
/** What references may put into one item's arguments. */
export const MAX_ARGUMENT_BYTES = 16 * MIB;
/** The outputs and errors of all of a run's steps, which it holds in memory while it works. */
export const MAX_RUN_BYTES = 64 * MIB;
export const MAX_SLEEP_DAYS = 366;

/**
 * Of one organization in one process, whose memory it guards. Further runs are queued, and a
 * sleeping run does not count. What reaches vendors is bounded by the slots, which processes share.
 */
export const MAX_ACTIVE_RUNS = 16;
/** Of one organization. */
export const MAX_QUEUED_RUNS = 10_000;
/** Queued or waiting. With as many, a key or an app starts no more. */
export const MAX_OPEN_RUNS = 10_000;

/** What the runs of one trigger, and those that one key or app starts, may store in a day. */
export const RUN_BYTES_A_DAY = 1024 * MIB;

/** What a model is given beside its instruction, as JSON. */
export const MAX_MODEL_DATA_BYTES = MIB / 4;
/** A model that reasons, or runs on a small machine, outlasts a call's usual timeout. */
export const MODEL_TIMEOUT_MS = 180_000;
