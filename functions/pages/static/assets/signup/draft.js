// What has been typed, kept on the phone with the key that it was sent under, so that it becomes one sign-up.

import { Refused, newKey } from "../shared/api.js";
import { keepSignup } from "../shared/own-signups.js";
import { recall, remember } from "../shared/storage.js";

export class Draft {
  /** The form's text, by field. */
  fields;
  /** The last `{body, key, isUnanswered}`, or null. */
  #sent;
  #api;
  #tournament;

  constructor(api, tournament) {
    [this.#api, this.#tournament] = [api, tournament];
    const { fields = {}, sent = null } = recall(this.#keptAs) ?? {};
    [this.fields, this.#sent] = [fields, sent];
  }

  /** It may have arrived. Until the server says, it must not change: that could be a second sign-up. */
  get isUnanswered() {
    return Boolean(this.#sent?.isUnanswered);
  }

  type(fields) {
    this.#keep(fields, this.#sent);
  }

  /** The same words keep their key after a refusal too, since a try before it may have got through. */
  submit(body) {
    if (this.isUnanswered) return;
    const isSame = JSON.stringify(body) === JSON.stringify(this.#sent?.body);
    this.#keep(this.fields, { body, key: isSame ? this.#sent.key : newKey(), isUnanswered: true });
  }

  /** One try at what was submitted. Gives the sign-up, with its token. */
  async send() {
    const { body, key } = this.#sent;
    try {
      const signup = await this.#api.send("POST", "/signups", body, { key, tries: 1 });
      keepSignup(this.#tournament, signup);
      this.#keep({}, null);
      return signup;
    } catch (error) {
      if (error instanceof Refused) this.#keep(this.fields, { body, key, isUnanswered: false });
      throw error;
    }
  }

  #keep(fields, sent) {
    [this.fields, this.#sent] = [fields, sent];
    remember(this.#keptAs, { fields, sent });
  }

  get #keptAs() {
    return `spadeboard-signup-draft-${this.#tournament}`;
  }
}
