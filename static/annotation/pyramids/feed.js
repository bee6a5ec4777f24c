// The page's half of annotation/pyramids/suggesting/background.py: has the last suggestions, and asks for newer ones.
import { flush } from "../../core/outbox.js";

const LULL_MS = 1000;
const [SHORTEST_WAIT_MS, LONGEST_WAIT_MS] = [250, 8000];

export class Feed {
  found = {};
  keys = [];
  #timer;

  /** query() names what is wanted now, and onNews() hears of each answer. Without a state, suggestions are off. */
  constructor(state, query, onNews) {
    Object.assign(this, state, { query, onNews });
  }

  /** What to say while there is nothing for this key, if anything is to come. */
  excuse(key) {
    if (!this.keys.includes(key) || key in this.found) return "";
    return this.hasFailed ? "Suggestions are not available for now. Go on without them." : "Suggestions are on their way. You can begin without them.";
  }

  askSoon = () => this.ask(LULL_MS);

  ask(wait = 0) {
    clearTimeout(this.#timer);
    if (!this.url) return;
    const timer = (this.#timer = setTimeout(async () => {
      await flush(); // so that they learn from the latest work
      if (timer !== this.#timer) return;
      const answer = await fetch(`${this.url}?${new URLSearchParams(this.query())}`)
        .then((response) => response.json())
        .catch(() => null); // no connection
      if (timer !== this.#timer) return;
      if (answer?.isPending ?? true) this.ask(Math.min(Math.max(1.5 * wait, SHORTEST_WAIT_MS), LONGEST_WAIT_MS));
      if (!answer) return;
      Object.assign(this.found, answer.found);
      Object.assign(this, { keys: answer.keys, hasFailed: answer.hasFailed });
      this.onNews();
    }, wait));
  }
}
