"""The back ends of the ports, chosen in `fondly.wiring`."""
