"""The services on NATS JetStream: what is sent where, and the runner that works it off."""
