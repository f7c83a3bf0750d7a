import type { Part } from "./parts";

/** The desk can wait until the first game has begun. */
const DESK_DELAY_MS = 10_000;

let registration: Promise<ServiceWorkerRegistration> | undefined;

/** A browser allows it only on HTTPS and on localhost. */
export function workOffline(): void {
  if (import.meta.env.DEV || !("serviceWorker" in navigator)) return;
  const register = async () => {
    await navigator.serviceWorker.register("service-worker.js");
    return navigator.serviceWorker.ready;
  };
  registration = register();
  registration.catch(() => undefined);
  setTimeout(() => void keepOffline("desk"), DESK_DELAY_MS);
}

/** Says whether that part of the site is now on the device. */
export async function keepOffline(part: Part): Promise<boolean> {
  const worker = (await registration?.catch(() => undefined))?.active;
  if (!worker) return false;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(part, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }: MessageEvent<boolean>) => resolve(data);
  });
}
