import { SkillpressError } from "@skillpress/model/error";

type Status = 400 | 401 | 403 | 404 | 405 | 409 | 413;

/** A fault of the request, which the client is told about. Any other error is the server's, and only logged. */
export class Refusal extends SkillpressError {
  readonly status: Status;

  constructor(status: Status, code: string, message: string, hint?: string) {
    super(code, message, { hint });
    this.status = status;
  }
}
