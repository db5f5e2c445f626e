import { EventEmitter } from "node:events";

export interface PubSub {
  publish(topic: string, message: string): Promise<void>;
  subscribe(topic: string, listener: (message: string) => void): void;
}

export function createLocalPubSub(): PubSub {
  const emitter = new EventEmitter();
  return {
    async publish(topic, message) {
      emitter.emit(topic, message);
    },
    subscribe(topic, listener) {
      emitter.on(topic, listener);
    },
  };
}
