import type { Socket } from "node:net";
import { Duplex } from "node:stream";
import { MAX_RESPONSE_BYTES, responseTooLarge } from "@/lib/nodes";

/**
 * Stands between pg and a socket that is already open. pg alone would buffer a message of any
 * size, and would throw out of the event loop on one that it does not know.
 */
export class Wire extends Duplex {
  private received = 0;

  constructor(readonly socket: Socket) {
    super();
    socket.on("data", (chunk) => this.deliver(chunk));
    socket.on("error", (error) => this.destroy(error));
    socket.on("close", () => this.destroy());
  }

  /** Starts the count toward the size limit again. */
  resetCount(): void {
    this.received = 0;
  }

  // pg calls these two on what it takes for a new socket.
  setNoDelay(): void {}
  connect(): void {
    process.nextTick(() => this.emit("connect"));
  }

  override _read(): void {}

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    // Statements that are sent together leave in one packet.
    this.socket.cork();
    this.socket.write(chunk);
    process.nextTick(() => this.socket.uncork());
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.socket.destroy();
    done(error);
  }

  private deliver(chunk: Buffer): void {
    try {
      this.received += chunk.length;
      if (this.received > MAX_RESPONSE_BYTES) throw responseTooLarge();
      this.emit("data", chunk);
    } catch (error) {
      this.destroy(error as Error);
    }
  }
}
