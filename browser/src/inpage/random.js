/**
 * Makes `Math.random` give the same numbers on each load of an address at one width. `crypto` stays as it is, since
 * pages make real ids with it.
 *
 * The timers of each delay draw from a sequence of their own. What a timer picks, such as the tip of the day, then does not
 * depend on how many numbers were drawn for replies that may or may not have come before it.
 * @param {{skipsTime: boolean}} options
 */
export function seedRandom({ skipsTime }) {
  /** @type {Map<number | undefined, number>} */
  const states = new Map();
  /** The delay of the timer that is running. @type {number | undefined} */
  let timer;
  const place = `${location.pathname} ${innerWidth}`;
  const seed = () => [...`${timer} ${place}`].reduce((hash, character) => Math.imul(hash, 31) + character.charCodeAt(0), 1);
  // A counter that steps by the golden ratio, scrambled by MurmurHash3's finaliser.
  const next = () => {
    let bits = ((states.get(timer) ?? seed()) + 0x9e3779b9) | 0;
    states.set(timer, bits);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (bits ^ (bits >>> 16)) >>> 0;
  };
  if (skipsTime) Math.random = () => (next() * 2 ** 21 + (next() >>> 11)) / 2 ** 53;

  return {
    /** @type {(delay: number, run: () => void) => void} */
    within(delay, run) {
      timer = delay;
      try {
        run();
      } finally {
        timer = undefined;
      }
    },
  };
}
