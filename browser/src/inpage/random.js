/**
 * Makes `Math.random` give the same numbers on each load of an address at one width. `crypto` stays as it is, since
 * pages make real ids with it.
 */
export function seedRandom() {
  let state = [...`${location.pathname} ${innerWidth}`].reduce((hash, character) => Math.imul(hash, 31) + character.charCodeAt(0), 1);
  // A counter that steps by the golden ratio, scrambled by MurmurHash3's finaliser.
  const next = () => {
    let bits = (state = (state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (bits ^ (bits >>> 16)) >>> 0;
  };
  Math.random = () => (next() * 2 ** 21 + (next() >>> 11)) / 2 ** 53;
}
