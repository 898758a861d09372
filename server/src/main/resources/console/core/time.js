// Waiting and repeating.

export const sleep = (millis) => new Promise((resolve) => setTimeout(resolve, millis));

/** Runs `job` after each pause until `signal` aborts, but not while the tab is hidden. */
export async function repeat(millis, signal, job) {
  for (await sleep(millis); !signal?.aborted; await sleep(millis)) {
    if (!document.hidden) await job();
  }
}
