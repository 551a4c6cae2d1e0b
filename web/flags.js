/** @import {Recipe} from './mapgen.mjs' */

/** A recipe as the flags of its command line, which the address holds too: #preset=board&seed=7&promos. */
export class Flags {
  /** @type {URLSearchParams} */
  #values;

  /** @param {string} address what follows the # */
  constructor(address = '') {
    // In a query a + would be a space, but here it joins presets and signs a modifier's step.
    this.#values = new URLSearchParams(address.replaceAll('+', '%2B'));
  }

  /** Each flag with its value, in order. @returns {[string, string][]} */
  get entries() { return [...this.#values]; }

  /** A copy with one more flag. @param {string} flag @param {string} value */
  plus(flag, value) {
    const copy = new Flags(this.address);
    copy.#values.append(flag, value);
    return copy;
  }

  /** Whether both give the same flags, in any order. @param {Flags} other */
  equals(other) {
    return `${this.address.split('&').sort()}` === `${other.address.split('&').sort()}`;
  }

  /** @param {string} flag */
  get(flag) { return this.#values.get(flag); }

  /** Null removes the flag, and '' makes it a switch. @param {string} flag @param {string | null} value */
  set(flag, value) {
    if (value === null) this.#values.delete(flag);
    else this.#values.set(flag, value);
  }

  /** For a flag that is given once for each NAME=VALUE. @param {string} flag @param {string} name @param {string} value */
  assign(flag, name, value) {
    const others = this.#values.getAll(flag).filter(given => !given.startsWith(`${name}=`));
    this.#values.delete(flag);
    for (const given of value ? [...others, `${name}=${value}`] : others) this.#values.append(flag, given);
  }

  get address() {
    /** @param {string} text */
    const escaped = text => encodeURIComponent(text).replace(/%(3D|2C|2B)/g, decodeURIComponent);
    return [...this.#values].map(([flag, value]) => encodeURIComponent(flag) + (value && `=${escaped(value)}`)).join('&');
  }

  /** For a POSIX shell. */
  get commandLine() {
    /** @param {string} word */
    const quoted = word => /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
    return ['mapgen', ...[...this.#values].flatMap(([flag, value]) => value ? [`--${flag}`, value] : [`--${flag}`])]
      .map(quoted).join(' ');
  }

  /** @returns {Recipe} */
  get recipe() {
    return Object.fromEntries([...this.#values.keys()].map(flag => {
      const values = this.#values.getAll(flag);
      return [flag, values.length > 1 ? values : values[0] || true];
    }));
  }
}
