/** Prisma's own 2 s and 5 s would fail, on a busy machine, a write that only has to wait its turn. */
export const TRANSACTION_LIMITS = { maxWait: 30_000, timeout: 60_000 };
