// What `service-worker.js` uses of a worker's scope. TypeScript's own library for it cannot be
// loaded beside the one for pages.

declare const SITE: { version: string; page: string; list: string };

interface WorkerEvent {
  waitUntil(work: Promise<unknown> | undefined): void;
  /** Of a message. */
  data: string;
  /** Of a fetch. */
  request: Request;
  preloadResponse?: Promise<Response | undefined>;
  respondWith(response: Promise<Response>): void;
}

interface WorkerScope {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
}
