name: "@testing"
version: 1.0.0
pins:
  api-service:
    - http-intercept
    - database-reset
    - unit-testing/references/time.md#time-fake-timers
