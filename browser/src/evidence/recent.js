/**
 * A map that forgets its oldest entries, so that memory does not grow with the number of shots.
 * @template Value
 * @extends {Map<string, Value>}
 */
export class Recent extends Map {
  /** @param {number} limit */
  constructor(limit) {
    super();
    this.limit = limit;
  }

  /**
   * @override
   * @param {string} key
   * @param {Value} value
   */
  set(key, value) {
    if (this.size >= this.limit) this.delete(this.keys().next().value ?? key);
    return super.set(key, value);
  }
}
