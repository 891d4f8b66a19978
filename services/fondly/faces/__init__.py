"""The faces service: one decoding of a picture gives its preview, quality, fingerprint and faces."""
