import pg, { type QueryResultBase } from "pg";
import { type CallContext, PatchbayError } from "@/lib/nodes";
import { statementFailure } from "./errors";
import { FirstRows, type Row } from "./rows";
import { type Session, withSession } from "./session";
import { findKeyword, type Statement } from "./statement";

/** Each would succeed, and then be forgotten with the call's session. */
const SESSION_COMMAND =
  /^(?:BEGIN|START|COMMIT|END|ROLLBACK|ABORT|SAVEPOINT|RELEASE|SET|RESET|PREPARE|DECLARE|LISTEN|LOCK)$/;
/** These may commit as they go, which they cannot do inside a transaction. */
const ROUTINES = ["DO", "CALL"];
const NOT_IN_A_TRANSACTION = "25001";

interface Written {
  command: string;
  rowCount?: number;
  rows?: Row[];
  cut?: string;
}

type Run = () => Promise<QueryResultBase>;

/** Runs one statement and commits it. */
export async function write(
  context: CallContext,
  { sql, parameters }: Statement,
): Promise<Written> {
  const { keyword, start } = findKeyword(sql);
  refuseUseless(keyword, sql);
  const isRoutine = ROUTINES.includes(keyword);
  const returned = new FirstRows();

  const attempt = (commit: typeof inTransaction): Promise<QueryResultBase> =>
    withSession(context, (session) =>
      commit(context, session, () =>
        session.stream({ sql: sql.slice(start), parameters }, returned.add),
      ),
    );

  const { command, rowCount, fields } = await attempt(isRoutine ? onItsOwn : inTransaction)
    .catch((error) => {
      // VACUUM and its like say so before they do anything.
      const mustRunAlone = error instanceof pg.DatabaseError && error.code === NOT_IN_A_TRANSACTION;
      if (mustRunAlone && !isRoutine && !context.writes.inDoubt) return attempt(onItsOwn);
      throw error;
    })
    .catch((error) => {
      const note = isRoutine ? "If the routine ran COMMIT before this, that part stays." : "";
      throw statementFailure(error, context, [...sql.slice(0, start)].length, note);
    });

  return {
    command,
    ...(rowCount !== null && { rowCount }),
    ...(fields.length > 0 && returned.summary()),
  };
}

function refuseUseless(keyword: string, sql: string): void {
  if (SESSION_COMMAND.test(keyword)) {
    throw new PatchbayError(
      "invalid_arguments",
      `${keyword} was not run: each call is one statement in a transaction of its own, and ` +
        "nothing carries over to the next. To run several steps as one, put them in a DO block.",
    );
  }
  if (keyword === "COPY" && /\bstd(?:in|out)\b/i.test(sql)) {
    throw new PatchbayError(
      "invalid_arguments",
      "COPY has no STDIN or STDOUT here. Use INSERT, or SELECT with postgres_query.",
    );
  }
}

/** Until COMMIT is sent, any failure leaves the database as it was. */
async function inTransaction(context: CallContext, session: Session, run: Run): ReturnType<Run> {
  await session.begin();
  const result = await run().catch(async (error) => {
    await session.rollBack();
    throw error;
  });
  await commitWith(context, session, () => session.send({ sql: "COMMIT" }));
  return result;
}

async function onItsOwn(context: CallContext, session: Session, run: Run): ReturnType<Run> {
  await session.configure();
  return commitWith(context, session, run);
}

async function commitWith({ writes }: CallContext, session: Session, run: Run): ReturnType<Run> {
  writes.sent();
  const outcome = run();
  const [{ status }] = await Promise.allSettled([outcome, session.reset()]);
  if (status === "fulfilled") writes.accepted();
  // An error is a refusal only if the session outlived it. A shutdown can come after the commit.
  else if (session.isReset) writes.refused();
  return outcome;
}
