"""Running the stages of `fondly.flow`: in-process, or as services on NATS."""
