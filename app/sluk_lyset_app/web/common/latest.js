/** Questions of which only the newest matters, so a late answer never overwrites a newer one. */
export class Latest {
  #asking = null;

  get waiting() {
    return this.#asking !== null;
  }

  /** Like `ask(signal)`, but it never settles if it is cancelled or another is asked meanwhile. */
  of(ask) {
    this.cancel();
    const { signal } = (this.#asking = new AbortController());
    return new Promise((resolve, reject) => {
      const ifStillWanted = (settle) => (outcome) => {
        if (signal.aborted) return;
        this.#asking = null;
        settle(outcome);
      };
      ask(signal).then(ifStillWanted(resolve), ifStillWanted(reject));
    });
  }

  cancel() {
    this.#asking?.abort();
    this.#asking = null;
  }
}
