"""The names of the selection methods. Light, so that `--help` can list them."""

METHODS = ("best", "redes", "redes-emotion", "max-emotion", "time")
