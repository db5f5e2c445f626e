import type { Credential, Database } from "@/lib/infra/database/database";
import type { Log } from "@/lib/infra/log";

export interface Finding {
  status: "working" | "failing";
  statusMessage: string | null;
}

/** Saves what calls show of their credentials, in order, and without holding a call up. */
export class StatusWriter {
  private lastWrite: Promise<void> = Promise.resolve();

  constructor(
    private readonly database: Database,
    private readonly log: Log,
    private readonly afterWrite: (organizationId: string) => Promise<void>,
  ) {}

  /** It changes `row` at once, so that the calls which share a cached row make one write. */
  write(row: Credential, finding: Finding): void {
    Object.assign(row, finding);
    this.lastWrite = this.lastWrite.then(() => this.save(row, finding));
  }

  /** Resolves once everything written so far is saved. */
  saved(): Promise<void> {
    return this.lastWrite;
  }

  private async save({ id, organizationId, sealed }: Credential, data: Finding): Promise<void> {
    try {
      // A call that began with the old secret says nothing about its replacement.
      await this.database.credential.updateMany({ where: { id, sealed }, data });
      await this.afterWrite(organizationId);
    } catch (error) {
      this.log.warn({ err: error, id }, "A credential's status was not saved");
    }
  }
}
