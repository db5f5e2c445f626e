import type { Agent } from "@/testing/agent";

const CALLERS = 12;

interface WriteLoad {
  /** The text of each message that was answered with success. */
  answered: string[];
  /** Resolves with the errors that were answered, once the server has gone or `stop` is called. */
  ended: Promise<string[]>;
  stop(): void;
}

/** Sends Slack messages without a pause, so that the server is always writing history. */
export function startWriteLoad(agent: Agent): WriteLoad {
  const answered: string[] = [];
  const errors: string[] = [];
  let isStopped = false;

  async function keepCalling(caller: number): Promise<void> {
    for (let count = 0; !isStopped; count++) {
      const text = `Message ${count} from caller ${caller}`;
      const { error } = await agent.call("slack_send_message", { channel: "C1", text });
      if (error) errors.push(error);
      else answered.push(text);
    }
  }

  const callers = Array.from({ length: CALLERS }, (_, caller) => keepCalling(caller));
  return {
    answered,
    ended: Promise.allSettled(callers).then(() => errors),
    stop() {
      isStopped = true;
    },
  };
}

/** Which of these messages history does not hold as sent. */
export async function missingFromHistory(agent: Agent, texts: string[]): Promise<string[]> {
  const missing = new Set(texts);
  let query = "limit=200";
  while (query) {
    const { items, nextCursor } = (await agent.rest("GET", `/executions?${query}`)).body;
    for (const row of items) {
      if (row.status === "succeeded") missing.delete(row.arguments.text);
    }
    query = nextCursor ? `limit=200&cursor=${nextCursor}` : "";
  }
  return [...missing];
}
